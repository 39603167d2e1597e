package rules

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var missingState = &audit.Rule{
	ID: "missing-state", Tool: "a11y", Severity: finding.Medium,
	Finds: "A component set without a focus or a disabled variant, if it is named as a control (button, input, checkbox, tab and the like) or has a hover or pressed variant.",
	Why:   "The engineer invents the state, or keyboard users get none.",
	Mend:  "Add the missing variants.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Shown {
			l := l
			if l.Type != figma.TypeComponentSet || !isInteractive(l) {
				continue
			}
			var missing []string
			if !hasVariant(l, "focus") {
				missing = append(missing, "focus")
			}
			if !hasVariant(l, "disable", "inactive", "enabled=false", "enabled=no") {
				missing = append(missing, "disabled")
			}
			if len(missing) > 0 {
				p.Report(l, l.ID, func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%q has no %s variant.", l.Title(), strings.Join(missing, " or ")),
						Fix:     "Show how it looks then.", Expected: strings.Join(missing, ", "),
					}
				})
			}
		}
	},
}

func isInteractive(set *scene.Layer) bool {
	for _, variant := range set.Kids {
		if name := strings.ToLower(variant.Name); strings.Contains(name, "hover") || strings.Contains(name, "=pressed") {
			return true
		}
	}
	return len(set.Kids) > 0 && set.Named.Is(scene.KindControl) && !set.Named.Is(scene.KindGroup)
}

// hasVariant also looks at the layers in each variant, where a boolean property switches a focus ring on.
func hasVariant(set *scene.Layer, signs ...string) bool {
	inside := set.Subtree()
	for i := range inside {
		name := strings.ToLower(inside[i].Name)
		for _, sign := range signs {
			if strings.Contains(name, sign) {
				return true
			}
		}
	}
	return false
}
