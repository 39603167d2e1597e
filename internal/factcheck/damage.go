package factcheck

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// harm is a way in which a layer is not seen whole, the most telling first.
type harm int

const (
	textCut harm = iota
	textCovered
	shapeCut
	textCutAway
	shapeCutAway
	textCollides
	textSpills
	// The file leaves these in doubt.
	textMayBeCut
	boxCut
	pictureCropped
	shapeCovered
	textTouched
	textOnPicture
	harms
)

// damage is one harm on one layer.
type damage struct {
	layer, by *scene.Layer
	edge      scene.Edge
	evidence  string
}

// damages is the innermost, then the first, damage of each kind in a layer and all that it holds.
// Cuts are told apart by their edge, in the order of edges; the rest stand first.
type damages [harms][len(edges)]*damage

var edges = [...]scene.Edge{scene.Right, scene.Bottom, scene.Left, scene.Top}

// first returns a damage of the kind: at the edge, if one is named and the kind has edges.
func (d *damages) first(kind harm, edge scene.Edge) *damage {
	for _, found := range d[kind] {
		if found != nil && (edge == "" || found.edge == "" || found.edge == edge) {
			return found
		}
	}
	return nil
}

// slack is the least distance, in pixels, that shows.
const slack = 1

func (s *screen) damagesIn(l *scene.Layer) *damages {
	if known := s.damages[l]; known != nil {
		return known
	}
	found := new(damages)
	if !l.Concealed && !l.IsMask {
		if !l.Art {
			for _, kid := range l.Kids {
				found.adopt(s.damagesIn(kid))
			}
		}
		found.adopt(s.ownDamages(l))
	}
	s.damages[l] = found
	return found
}

func (d *damages) adopt(other *damages) {
	for kind := range d {
		for i := range edges {
			if d[kind][i] == nil {
				d[kind][i] = other[kind][i]
			}
		}
	}
}

func (d *damages) note(kind harm, l, by *scene.Layer, format string, values ...interface{}) {
	if d[kind][0] == nil {
		d[kind][0] = &damage{layer: l, by: by, evidence: called(l) + " " + fmt.Sprintf(format, values...)}
	}
}

func (d *damages) noteCut(l *scene.Layer, cut scene.Cut) {
	evidence := fmt.Sprintf("%s reaches %s past the %s edge of %s, which clips it", called(l), audit.Px(cut.Lost), cut.Edge, called(cut.By))
	for i, edge := range edges {
		if edge == cut.Edge {
			d[kindOfCut(l, cut)][i] = &damage{l, cut.By, edge, evidence}
		}
	}
}

func (s *screen) ownDamages(l *scene.Layer) *damages {
	found := new(damages)
	if l.Text != nil && !s.showsAnything(l) {
		return found
	}
	if cut, isCut := l.Cut(); isCut {
		found.noteCut(l, cut)
	}
	if l.Text != nil {
		found.noteDoubts(l)
		s.textDamages(l, found)
	} else if l.Paints() && !l.IsRoot() {
		for _, over := range l.Sight().Over {
			if shared := over.Box.Intersect(l.Ink()); !l.Box.Holds(over.Box, slack) && shows(shared) && !over.IsScrim() {
				found.note(shapeCovered, l, over, "lies partly under %s", called(over))
			}
		}
	}
	return found
}

func kindOfCut(l *scene.Layer, cut scene.Cut) harm {
	switch {
	case l.Text != nil && cut.Whole:
		return textCutAway
	case l.Text != nil:
		return textCut
	case !l.Paints() && !l.Art:
		return boxCut
	case cut.By.IsMask || cut.By.TextCount == 0:
		return pictureCropped
	case cut.Whole:
		return shapeCutAway
	}
	return shapeCut
}

func shows(overlap geom.Rect) bool { return overlap.W > slack && overlap.H > slack }

// noteDoubts records what a text's own settings may do to it.
func (d *damages) noteDoubts(l *scene.Layer) {
	// One or two words before an ellipsis are a prompt, such as "Search…".
	if words := strings.TrimSpace(l.Text.Characters); strings.Count(words, " ") > 1 && (strings.HasSuffix(words, "…") || strings.HasSuffix(words, "...")) {
		d.note(textMayBeCut, l, nil, "ends in a typed ellipsis")
	}
	if mayTruncate(l) {
		d.note(textMayBeCut, l, nil, "is set to end in an ellipsis, and may not fit its %s box", audit.Px(l.Box.W))
	}
	if style := &l.Text.Style; l.LineHeight() < style.Size && l.Box.H > 1.5*l.LineHeight() || style.LetterSpacing < -style.Size/20 {
		d.note(textTouched, l, nil, "is set at %s on lines of %s, with letters %s apart", audit.Px(style.Size), audit.Px(l.LineHeight()), audit.Px(style.LetterSpacing))
	}
	if !l.HasRender && !l.Clip.Holds(l.Box, slack) {
		d.note(textMayBeCut, l, nil, "has a box that is clipped, and the file does not say where its letters end")
	}
}

func (s *screen) textDamages(l *scene.Layer, found *damages) {
	if cover, share := l.Cover(); cover != nil {
		found.note(textCovered, l, cover, "has %.0f%% of its letters under %s", 100*share, called(cover))
	}
	ink := l.Ink()
	s.eachAround(ink, func(other *scene.Layer) {
		shared := other.Ink().Intersect(ink)
		switch {
		case other == l || other.Holds(l) || !shows(shared) || !s.showsAnything(other) || other.IsScrim():
		case other.Text != nil && l.Collides(other):
			found.note(textCollides, l, other, "and %s overlap by %s × %s", called(other), audit.Px(shared.W), audit.Px(shared.H))
		case other.Order > l.Order && other.Hides(shared.Grow(-slack/2.0)):
			// Too little for Cover, but it may be the letter that the model missed.
			found.note(textMayBeCut, l, other, "has %s × %s of its box under %s", audit.Px(shared.W), audit.Px(shared.H), called(other))
		case other.Text != nil || other.Order > l.Order || !other.Box.Holds(ink, slack):
			found.note(textTouched, l, other, "shares %s × %s with the box of %s", audit.Px(shared.W), audit.Px(shared.H), called(other))
		case other.Art || other.HasPicture():
			found.note(textOnPicture, l, other, "lies on %s", called(other))
		}
	})
	holder := s.backing(l)
	if holder == nil && !l.IsRoot() && l.Parent.Layout != nil {
		holder = l.Parent
	}
	if holder != nil && holder.HasBox && (holder.IsContainer() || holder.LikelyBox()) && !ink.Empty() {
		if edge, room := tightestEdge(ink, holder.Box, ""); room < -2*slack {
			found.note(textSpills, l, holder, "reaches %s past the %s edge of %s", audit.Px(-room), edge, called(holder))
		}
	}
}

// mayTruncate is false of a text that is set to end in an ellipsis but surely fits: a wide letter is about 0.6 em.
func mayTruncate(l *scene.Layer) bool {
	style := &l.Text.Style
	lines := math.Max(1, math.Round(l.Box.H/l.LineHeight()))
	if !style.Truncates || lines == 1 && l.HasRender && l.Render.W < l.Box.W-2*style.Size {
		return false
	}
	return strings.Contains(l.Text.Characters, "\n") || 0.6*style.Size*float64(utf8.RuneCountInString(l.Text.Characters)) > lines*l.Box.W
}

// tightestEdge is the named edge of outer, or else the one that inner comes nearest to, and the room left there.
func tightestEdge(inner, outer geom.Rect, named scene.Edge) (tightest scene.Edge, room float64) {
	room = math.Inf(1)
	for _, edge := range edges {
		if left := -edge.Past(inner, outer); left < room && (named == "" || edge == named) {
			tightest, room = edge, left
		}
	}
	return tightest, room
}
