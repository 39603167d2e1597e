package factcheck

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

const clippingTopic = "clipping"

// checkClipping looks for what the claim describes: a cut, a collision or a spill. Auto layout is where models
// imagine these most, so there a claim moves to the layer that is harmed, or is dropped.
func (cl *claim) checkClipping() verdict {
	subjects, surroundings := cl.clippingSubjects()
	named := scene.Edge(cl.Edge())
	for _, edge := range []scene.Edge{named, ""} {
		for kind := textCut; kind < harms; kind++ {
			for _, subject := range subjects {
				if d := cl.damagesIn(subject).first(kind, edge); d != nil && cl.describes(kind) {
					return cl.keepOn(d, kind < textMayBeCut && edge == named)
				}
			}
		}
	}
	// A real cut close by may be what the model saw and put badly.
	for _, kind := range []harm{textCut, shapeCut, textCutAway, shapeCutAway} {
		for _, near := range surroundings {
			if d := cl.damagesIn(near).first(kind, ""); d != nil {
				return cl.keepOn(d, false)
			}
		}
	}
	whole := cl.wholeness(subjects[0], named)
	switch untestable := cl.PointsAway() || cl.Has(wording.Hypothetical) || cl.Has(wording.Crowded) && !cl.Has(wording.Cut|wording.Overlap|wording.Spill); {
	case cl.cited.Layout != nil:
		return drop(AutoLayout, "%s has auto layout, and %s", called(cl.cited), whole)
	case untestable, subjects[0].Text == nil && !cl.aboutText() && (cl.Has(wording.Overlap|wording.Spill|wording.Picture) || cl.paletteOf(subjects[0]).pictureArea > 0):
		return leaveOpen(cl.cited, "", "The file cannot settle this: %s", whole)
	}
	return drop(Disproved, "Not clipped: %s", whole)
}

// aboutText is true if the claim says that words are cut, and not only a card or a picture.
func (cl *claim) aboutText() bool {
	for _, q := range cl.Subjects() {
		if q.Role == wording.Text {
			return true
		}
	}
	return cl.Has(wording.TextNoun) && !cl.Has(wording.Part)
}

// clippingSubjects lists what the claim says is harmed, and around that, where a cut would give it the benefit of the doubt.
func (cl *claim) clippingSubjects() (subjects, surroundings []*scene.Layer) {
	if cl.cited.Text != nil {
		subjects = append(subjects, cl.cited)
	}
	for _, q := range cl.Subjects() {
		for _, text := range cl.allMeant([]wording.Quote{q}) {
			if cl.cited.Text != nil && (cl.Has(wording.Overlap) || cl.cited != text && wording.Holds(cl.copy().said[cl.cited], q.Folded)) {
				continue
			}
			subjects = append(subjects, text)
			if q.Role == wording.Item {
				subjects = append(subjects, cl.boxesOf(text)...)
			} else if cl.cited.Text == nil {
				surroundings = append(surroundings, cl.boxesOf(text)...)
			}
		}
	}
	switch {
	case cl.cited.Text != nil && !cl.aboutText() && cl.Has(wording.ItemNoun):
		surroundings = cl.boxesOf(cl.cited)
	case cl.cited.Text != nil:
	case len(subjects) == 0 && cl.cited.TextCount == 0 && cl.aboutText():
		// The model cited the rectangle behind the words.
		subjects = append(subjects, cl.cited)
		cl.eachAround(cl.cited.Box, func(l *scene.Layer) {
			if l.Text != nil && cl.backing(l) == cl.cited {
				subjects = append(subjects, l)
			}
		})
		fallthrough
	case !cl.cited.IsRoot() || cl.cited.Layout != nil && len(subjects) == 0:
		surroundings = append(surroundings, cl.cited)
	}
	if len(subjects) == 0 {
		subjects = append(subjects, cl.cited)
	}
	return subjects, surroundings
}

func (cl *claim) boxesOf(text *scene.Layer) []*scene.Layer {
	boxes := []*scene.Layer{itemOf(text)}
	if backing := cl.backing(text); backing != nil && backing.Box.Area() < cl.root.Box.Area()/4 {
		boxes = append(boxes, backing)
	}
	return boxes
}

// describes reports whether the claim could be about a harm of the kind.
func (cl *claim) describes(kind harm) bool {
	autoLayout := cl.cited.Layout != nil
	switch kind {
	case shapeCut, shapeCutAway, boxCut:
		return !cl.aboutText() || cl.Has(wording.ItemNoun) && !cl.cited.IsRoot()
	case pictureCropped:
		return !cl.aboutText() && (!autoLayout || cl.Has(wording.Part))
	case shapeCovered:
		return !cl.aboutText() && (!autoLayout || cl.Has(wording.Overlap))
	case textCollides:
		return !autoLayout || cl.Has(wording.Overlap)
	case textSpills:
		return !autoLayout || cl.Has(wording.Spill)
	case textTouched:
		return cl.Has(wording.Collision) || cl.Has(wording.Overlap) && !autoLayout
	case textOnPicture:
		return cl.Has(wording.Overlap) && len(cl.Quotes) < 2 && cl.Has(wording.Part|wording.Picture|wording.Backdrop)
	case textMayBeCut:
		return !cl.Has(wording.Part) || cl.Has(wording.TextNoun)
	}
	return true
}

// keepOn moves the claim to the harmed layer. If that is the cited auto layout itself, it goes to the layer that harms it.
func (cl *claim) keepOn(d *damage, confirmed bool) verdict {
	v := verdict{layer: d.layer, confirmed: confirmed, evidence: d.evidence, topic: clippingTopic}
	if d.by != nil && d.by.Text != nil {
		v.about = []*scene.Layer{d.by}
	}
	if v.layer == cl.cited && cl.cited.Layout != nil {
		v.layer = d.by
	}
	return v
}

// wholeness says how far the layer is from being cut.
func (cl *claim) wholeness(l *scene.Layer, named scene.Edge) string {
	if l.Text != nil {
		edge, room := tightestEdge(l.Glyphs(), l.Clip, named)
		holder := l.ClipperAt(edge)
		if backing := cl.backing(l); backing != nil {
			if backingEdge, backingRoom := tightestEdge(l.Glyphs(), backing.Box, named); backingRoom >= 0 && backingRoom < room {
				holder, edge, room = backing, backingEdge, backingRoom
			}
		}
		if holder == nil {
			return "no frame clips " + called(l)
		}
		return fmt.Sprintf("%s is whole and ends %s inside the %s edge of %s", called(l), audit.Px(geom.Max(0, room)), edge, called(holder))
	}
	texts := textsIn(l)
	if len(texts) == 0 || !l.HasBox {
		return "no frame or mask cuts what the claim describes"
	}
	glyphs := texts[0].Glyphs()
	for _, text := range texts {
		glyphs = glyphs.Union(text.Glyphs())
	}
	edge, room := tightestEdge(glyphs, l.Box, named)
	return fmt.Sprintf("its text is whole and ends %s inside the %s edge of %s", audit.Px(geom.Max(0, room)), edge, called(l))
}
