package rules

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

var hiddenTopLevelLayer = &audit.Rule{
	ID: "hidden-top-level-layer", Tool: "hidden", Severity: finding.Medium, OnPages: true,
	Finds: "A screen, or a layer directly on a screen or page, that is switched off or has no opacity. Components and instances are left alone.",
	Why:   "The engineer cannot tell a state to build from a leftover, and generators emit both.",
	Mend:  "Delete it, or show the state on a screen of its own.",
	Run:   func(p *audit.Pass) { reportHidden(p, true) },
}

// reportHidden reports the topmost hidden layers of one level.
func reportHidden(p *audit.Pass, topLevel bool) {
	all := p.Screen.All
	for i := 0; i < len(all); i++ {
		l := &all[i]
		if !l.Concealed && !l.Art && !l.Chrome && !l.InComponent && l.Instance == nil {
			continue
		}
		i = int(l.End) - 1
		// Only a component's own switch shows and hides its parts; a see-through layer with a link is a hotspot.
		topmost := l.Off() && (l.Parent == nil || !l.Parent.Concealed)
		if !topmost || l.InComponent || l.Tappable && !l.Hidden || topLevel != (l.IsRoot() || l.Parent.IsRoot()) {
			continue
		}
		p.Report(l, p.Habit(), func() audit.Detail {
			state := "is hidden"
			if !l.Hidden {
				state = "has no opacity"
			}
			return audit.Detail{
				Message: fmt.Sprintf("%q %s, but is still handed over.", l.Title(), state),
				Fix:     "Delete it, or show that state on a screen of its own.",
			}
		})
	}
}
