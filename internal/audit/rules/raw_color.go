package rules

import (
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

var rawColor = &audit.Rule{
	ID: "raw-color", Tool: "tokens", Severity: finding.Low,
	Finds: "A fill or stroke without a style or variable, in a file that has them for colours. The finding names any token of the same value. " +
		"A file with no tokens of any kind is told so once.",
	Why:  "The engineer copies a hex value in place of a token, and the layer misses the next theme change.",
	Mend: "Apply the style or variable.",
	Run: func(p *audit.Pass) {
		t := tokensOf(p)
		if len(t.colors) == 0 {
			if len(t.texts) == 0 && len(t.effects) == 0 && len(t.palette) > 0 && len(p.Screen.Shown) > 0 {
				p.Report(p.Screen.Root, "no tokens", func() audit.Detail {
					return audit.Detail{
						Message: "The design uses no styles or variables: every colour, text style and effect is typed in.",
						Fix:     "Start with styles for the commonest colours and type sizes.",
					}
				})
			}
			return
		}
		for _, l := range p.Screen.Shown {
			l := l
			eachColor(l, func(use colorUse) {
				if value := colorValueOf(use.color); !use.tokened && l.Owns(use.field) {
					reportRaw(p, l, "colour", value, t.colors[value])
				}
			})
		}
	},
}
