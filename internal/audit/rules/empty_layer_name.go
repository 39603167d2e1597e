package rules

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

var emptyLayerName = &audit.Rule{
	ID: "empty-layer-name", Tool: "naming", Severity: finding.Medium,
	Finds: "A layer whose name is blank.",
	Why:   "Names become classes, components and asset files. A blank one leaves the engineer, or the code generator, to invent it.",
	Mend:  "Name the layer for what it is.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Shown {
			// Figma names a text after its copy, so an empty text has an empty name.
			if strings.IndexFunc(l.Name, leavesMark) < 0 && (l.Text == nil || l.HasText()) && l.Owns("name") {
				p.Report(l, p.Habit(), func() audit.Detail {
					return audit.Detail{Message: "This layer has a blank name.", Fix: "Name it for what it is."}
				})
			}
		}
	},
}

// leavesMark is false for spaces and for characters of no width, which people paste to get a blank name past Figma.
func leavesMark(c rune) bool { return unicode.IsGraphic(c) && !unicode.IsSpace(c) }
