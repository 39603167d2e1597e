package rules

import (
	"fmt"
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

// minTextSize is the least that Apple's guidelines allow, and the smallest size in Material's scale.
const minTextSize = 11

var smallText = &audit.Rule{
	ID: "small-text", Tool: "a11y", Severity: finding.Medium,
	Finds: "Text under 11px. A superscript or other short mark inside larger text is left alone.",
	Why:   "It is hard to read on a phone, and below the platforms' own smallest styles.",
	Mend:  "Set it at 11px or more.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Texts {
			l := l
			l.EachRun(func(run *scene.Run) {
				size := run.Style.Size
				mark := len(run.Text) < len(l.Text.Characters) && utf8.RuneCountInString(run.Text) <= 2
				if size > 0 && size < minTextSize-gridSlack && !mark && run.Legible() && !l.Unseen() {
					p.Report(l, audit.Number(size), func() audit.Detail {
						return audit.Detail{
							Message: fmt.Sprintf("%q is %s; text needs at least 11px.", l.Says(), audit.Px(size)),
							Fix:     "Enlarge it.", Actual: audit.Px(size), Expected: "11px",
						}
					})
				}
			})
		}
	},
}
