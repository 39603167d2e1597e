package rules

import (
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

var rawTextStyle = &audit.Rule{
	ID: "raw-text-style", Tool: "tokens", Severity: finding.Low,
	Finds: "Text with its font set by hand where the file uses text styles or font variables, naming the match if there is one.",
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
