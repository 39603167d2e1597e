package rules

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/spell"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var misspelling = &audit.Rule{
	ID: "misspelling", Tool: "copy", Severity: finding.Medium, Visual: finding.TypographyAnomaly,
	Finds: "A misspelt English word, in British or American spelling. What looks like a name, an address, code, filler or another language is passed over.",
	Why:   "Engineers and code generators copy text as it stands, so a typo in the design reaches the product.",
	Mend:  "Correct the word. If it is right, add it to `words` or to the dictionary in the settings.",
	Run: func(p *audit.Pass) {
		texts := make([]string, len(p.Screen.Texts))
		for i, l := range p.Screen.Texts {
			texts[i] = prose(l)
		}
		// The screens share a checker, so that each word is judged once.
		type sharedChecker struct {
			sync.Mutex
			*spell.Checker
		}
		checker := p.Shared("spelling", func() interface{} { return &sharedChecker{Checker: spell.NewChecker(p.Options.Words)} }).(*sharedChecker)
		checker.Lock()
		typos, exhausted := checker.Check(texts), checker.Exhausted()
		checker.Unlock()

		if exhausted && len(texts) > 0 {
			p.Unmeasured(p.Screen.Root, "The design's text, or its unknown words, passed the limit of the spelling check, so typos here may be missed.")
		}
		for _, typo := range typos {
			typo := typo
			p.Report(p.Screen.Texts[typo.Text], strings.ToLower(typo.Word), func() audit.Detail {
				return audit.Detail{
					Message: fmt.Sprintf("%q looks misspelt.", typo.Word), Fix: fmt.Sprintf("Write %q.", typo.Correction),
					Actual: typo.Word, Expected: typo.Correction,
				}
			})
		}
	},
}

// prose is what a text layer says, without the names that an icon font draws as pictures. It is empty for a listing of code.
func prose(l *scene.Layer) string {
	text, family := l.Text.Characters, l.Text.Style.Family
	if isMonospace(family) && strings.ContainsAny(text, "{};=") {
		return ""
	}
	var kept []byte
	l.EachRun(func(run *scene.Run) {
		if strings.IndexFunc(run.Text, unicode.IsLetter) < 0 || run.Legible() {
			return
		}
		if kept == nil {
			kept = []byte(text)
		}
		copy(kept[run.Start:], strings.Repeat(" ", len(run.Text)))
	})
	if kept != nil {
		return string(kept)
	}
	return text
}
