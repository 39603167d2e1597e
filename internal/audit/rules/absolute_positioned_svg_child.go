package rules

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var absolutePositionedSVGChild = &audit.Rule{
	ID: "absolute-positioned-svg-child", Tool: "svg", Severity: finding.Low,
	Finds: "A drawing in a frame exported as SVG whose shapes are pinned to a side, or positioned absolutely, instead of scaling.",
	Why:   "Resized in Figma, the shapes keep their size while the exported file scales, so the design and the app disagree.",
	Mend:  "Set the shapes' constraints to Scale in both directions.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Exported {
			l := l
			if l.Type == figma.TypeGroup || !l.IsContainer() || !exportsSVG(l) || l.IsRoot() && l.TextCount > 0 {
				continue
			}
			eachPinned(l, func(pinned *scene.Layer) {
				p.ReportPair(l, pinned, p.Habit(), func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%q is exported as SVG, but %q in it is pinned and would not scale.", l.Title(), pinned.Title()),
						Fix:     "Set its constraints to Scale.",
					}
				})
			})
		}
	},
}

// eachPinned looks through groups, which take their constraints from what they hold.
func eachPinned(holder *scene.Layer, visit func(*scene.Layer)) {
	for _, kid := range holder.VisibleKids() {
		switch {
		case kid.Absolute:
			visit(kid)
		case holder.Layout != nil:
		case kid.Type == figma.TypeGroup:
			eachPinned(kid, visit)
		case kid.Pinned:
			visit(kid)
		}
	}
}
