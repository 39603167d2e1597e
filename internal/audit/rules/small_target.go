package rules

import (
	"fmt"
	"math"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// minTarget is WCAG 2.5.8's least side, and the diameter of the room that excuses a smaller target.
const minTarget = 24

var smallTarget = &audit.Rule{
	ID: "small-target", Tool: "a11y", Severity: finding.Medium,
	Finds: "The outermost control, known by its name or prototype link, under 24px and with another target too close (WCAG 2.5.8).",
	Why:   "People miss it, or hit its neighbour.",
	Mend:  "Give it a frame of at least 24×24px, or move its neighbours away.",
	Run: func(p *audit.Pass) {
		targets := targetsOf(p.Screen)
		index := scene.NewSpatialIndex(targets, func(l *scene.Layer) geom.Rect { return l.Box })
		for _, l := range targets {
			l := l
			// A link in a sentence is as tall as its line.
			if !undersized(l) || l.Text != nil || l.Instance != nil && l.Instance != l {
				continue
			}
			x, y := l.Box.CenterX(), l.Box.CenterY()
			index.Each(geom.Rect{X: x, Y: y}.Grow(minTarget), func(other *scene.Layer) bool {
				crowds := other != l && !other.Box.Holds(l.Box, 0) && (other.Box.Distance(x, y) < minTarget/2-gridSlack ||
					undersized(other) && math.Hypot(other.Box.CenterX()-x, other.Box.CenterY()-y) < minTarget-gridSlack)
				if crowds {
					size := audit.Number(l.Box.W) + "×" + audit.Px(l.Box.H)
					p.Report(l, size, func() audit.Detail {
						return audit.Detail{
							Message: fmt.Sprintf("%q is %s and close to %q; a target needs 24×24px, or that much room.", l.Title(), size, other.Title()),
							Fix:     "Pad it to 24×24px.", Actual: size, Expected: "24×24px",
						}
					})
				}
				return !crowds
			})
		}
	},
}

func undersized(l *scene.Layer) bool { return geom.Min(l.Box.W, l.Box.H) < minTarget-gridSlack }

// targetsOf lists the outermost controls that can be seen.
func targetsOf(screen *scene.Screen) (targets []*scene.Layer) {
	var outer *scene.Layer
	for _, l := range screen.Shown {
		if (outer == nil || !outer.Holds(l)) && l.Type != figma.TypeComponentSet && l.IsControl() {
			if outer = l; !l.Box.Empty() && !l.Unseen() {
				targets = append(targets, l)
			}
		}
	}
	return targets
}
