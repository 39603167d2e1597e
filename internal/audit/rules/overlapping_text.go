package rules

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// maxRivals bounds the work on one text in a pile of them.
const maxRivals = 32

var overlappingText = &audit.Rule{
	ID: "overlapping-text", Tool: "layout", Severity: finding.High, Visual: finding.TypographyAnomaly,
	Finds: "Two texts whose glyphs collide. Boxes that overlap only where one is blank are left alone.",
	Why:   "Neither can be read, and it usually means that one grew after the other was placed by hand.",
	Mend:  "Put both in an auto layout, so that one pushes the other.",
	Run: func(p *audit.Pass) {
		var texts []*scene.Layer
		for _, l := range p.Screen.Texts {
			// Faint text is a watermark, and a tilted one's box is mostly empty.
			if !l.Tilted && l.Alpha > 0.25 && !l.Unseen() {
				texts = append(texts, l)
			}
		}
		inkOf := func(l *scene.Layer) geom.Rect { return l.Sight().Ink }
		index := scene.NewSpatialIndex(texts, inkOf)
		for _, upper := range texts {
			upper, rivals := upper, 0
			index.Each(inkOf(upper), func(lower *scene.Layer) bool {
				shared := inkOf(upper).Intersect(inkOf(lower))
				if rivals++; lower.Order >= upper.Order || !collide(lower, upper, shared) {
					return rivals < maxRivals
				}
				p.Report(upper, upper.Says()+"\n"+lower.Says(), func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%q collides with %q over %.0f×%.0fpx.", upper.Says(), lower.Says(), shared.W, shared.H),
						Fix:     "Move one, or put both in an auto layout.",
					}
				})
				return false
			})
		}
	},
}

func collide(lower, upper *scene.Layer, shared geom.Rect) bool {
	size := geom.Min(lower.Text.Style.Size, upper.Text.Style.Size)
	// A copy in the same place is a shadow or an outline.
	echo := lower.Text.Characters == upper.Text.Characters && lower.Box.Grow(3).Holds(upper.Box, 0)
	if echo || shared.W < 0.3*size || shared.H < 0.3*size || mayBeBlank(lower, shared) || mayBeBlank(upper, shared) {
		return false
	}
	for _, between := range lower.Sight().Over {
		if between.Order < upper.Order && between.Box.Holds(shared, 1) {
			return false
		}
	}
	return true
}

// mayBeBlank reports whether the text could have no glyphs in a part of its ink: a gap left on purpose, or the end of a short line.
func mayBeBlank(l *scene.Layer, part geom.Rect) bool {
	ink, characters := l.Sight().Ink, l.Text.Characters
	if !l.Legible() || strings.Contains(characters, "   ") || strings.Contains(characters, "\n\n") || strings.Contains(characters, "\t") {
		return true
	}
	if ink.H < 1.5*l.LineHeight() {
		return false
	}
	anchor := ink.X + ink.W*l.AlignX()
	lastLine := part.Y >= ink.Bottom()-1.25*l.LineHeight()
	return (lastLine || strings.ContainsAny(characters, "\n\u2028")) && part.Distance(anchor, part.Y) > l.Text.Style.Size
}
