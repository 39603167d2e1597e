package rules

import (
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var rawEffect = &audit.Rule{
	ID: "raw-effect", Tool: "tokens", Severity: finding.Low,
	Finds: "A shadow or blur without a style or variable, in a file that has them for effects. The finding names any token of the same value.",
	Why:   "Shadows that differ by a pixel multiply in code where one elevation token would do.",
	Mend:  "Apply the effect style.",
	Run: func(p *audit.Pass) {
		known := tokensOf(p).effects
		for _, l := range p.Screen.Shown {
			if len(known) > 0 && len(l.Effects) > 0 && !hasEffectToken(l) && l.Owns("effects") {
				value := effectValueOf(l)
				reportRaw(p, l, "effect", effectText(value), known[value])
			}
		}
	},
}

type effectText string

func (t effectText) String() string { return scene.Excerpt(string(t), 120) }
