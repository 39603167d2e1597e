package rules

import (
	"fmt"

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
				if rivals++; lower.Order >= upper.Order || !upper.Collides(lower) {
					return rivals < maxRivals
				}
				p.ReportPair(upper, lower, upper.Says()+"\n"+lower.Says(), func() audit.Detail {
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
