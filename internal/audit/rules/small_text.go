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
		eachReadRun(p.Screen, func(l *scene.Layer, run *scene.Run) {
			if size := run.Style.Size; size > 0 && size < minTextSize-gridSlack {
				p.Report(l, audit.Number(size), func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%q is %s; text needs at least 11px.", l.Says(), audit.Px(size)),
						Fix:     "Enlarge it.", Actual: audit.Px(size), Expected: "11px",
					}
				})
			}
		})
	},
}

// eachReadRun visits the runs that a person reads: no icons, and no superscript or other short mark inside a longer text.
func eachReadRun(screen *scene.Screen, visit func(*scene.Layer, *scene.Run)) {
	for _, l := range screen.Texts {
		l := l
		l.EachRun(func(run *scene.Run) {
			mark := len(run.Text) < len(l.Text.Characters) && utf8.RuneCountInString(run.Text) <= 2
			if !mark && run.Legible() && !l.Unseen() {
				visit(l, run)
			}
		})
	}
}
