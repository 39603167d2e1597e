package rules

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var emptyContainer = &audit.Rule{
	ID: "empty-container", Tool: "layout", Severity: finding.Low,
	Finds: "A frame or group with no children, fill, stroke or effect, unless it is a spacer, a slot or a prototype hotspot.",
	Why:   "It becomes an empty element in code, or makes the engineer ask what is missing.",
	Mend:  "Delete it, or name it as the spacer or slot that it is.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Shown {
			l := l
			if l.Type != figma.TypeFrame && l.Type != figma.TypeGroup || len(l.Kids) > 0 || l.Paints() || len(l.Effects) > 0 {
				continue
			}
			spaces := !l.IsRoot() && l.Parent.Layout != nil && (l.SizingX == figma.SizingFill || l.SizingY == figma.SizingFill)
			if !spaces && !l.Named.Is(scene.KindSpacer) && !l.Tappable && !l.IsMask && l.Instance == nil {
				p.Report(l, p.Habit(), func() audit.Detail {
					return audit.Detail{Message: fmt.Sprintf("%q holds and paints nothing.", l.Title()), Fix: "Delete it."}
				})
			}
		}
	},
}
