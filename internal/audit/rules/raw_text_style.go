package rules

import (
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

var rawTextStyle = &audit.Rule{
	ID: "raw-text-style", Tool: "tokens", Severity: finding.Low,
	Finds: "Text without a style or font variable, in a file that has them. The finding names any token of the same value.",
	Why:   "Each one-off setting becomes a one-off rule in the style sheet.",
	Mend:  "Apply the text style.",
	Run: func(p *audit.Pass) {
		known := tokensOf(p).texts
		for _, l := range p.Screen.Texts {
			if len(known) > 0 && !hasTextToken(l) && l.Owns("fontSize", "fontFamily", "fontWeight", "inheritTextStyleId", "textStyleId") && l.Legible() {
				reportRaw(p, l, "font setting", textValueOf(l), known[textValueOf(l)])
			}
		}
	},
}
