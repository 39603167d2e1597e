package rules

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var duplicateName = &audit.Rule{
	ID: "duplicate-name", Tool: "naming", Severity: finding.Low,
	Finds: "Two screens of one name on the same page or section, two components of one name in the file, or two variants of one name in a set.",
	Why:   "A ticket that names one could mean either, and generated files overwrite each other.",
	Mend:  `Add what tells them apart, as in "Cart / Empty".`,
	Run: func(p *audit.Pass) {
		counts := p.Shared("names", func() interface{} { return countNames(p.Scene) }).(map[namesake]int)
		for _, l := range p.Screen.Shown {
			l := l
			if name, ok := namesakeOf(l); ok && counts[name] > 1 {
				p.Report(l, name.kind+" "+name.scope+" "+name.name, func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%d %s are named %q.", counts[name], name.kind, l.Title()),
						Fix:     "Add what tells them apart.", Actual: l.Title(),
					}
				})
			}
		}
	},
}

type namesake struct{ kind, scope, name string }

func namesakeOf(l *scene.Layer) (n namesake, ok bool) {
	switch {
	case isMainComponent(l):
		n.kind = "components"
	case l.Type == figma.TypeComponent:
		n.kind, n.scope = "variants", l.Parent.ID
	case l.IsRoot() && l.Type == figma.TypeFrame:
		if n.kind = "screens"; l.Parent != nil {
			n.scope = l.Parent.ID
		}
	default:
		return n, false
	}
	n.name = strings.ToLower(strings.TrimSpace(l.Name))
	return n, n.name != ""
}

// isMainComponent leaves out variants, which go by their set's name.
func isMainComponent(l *scene.Layer) bool {
	return l.Type == figma.TypeComponentSet ||
		l.Type == figma.TypeComponent && (l.Parent == nil || l.Parent.Type != figma.TypeComponentSet)
}

func countNames(s *scene.Scene) map[namesake]int {
	counts := map[namesake]int{}
	s.EachShown(func(l *scene.Layer) {
		if name, ok := namesakeOf(l); ok {
			counts[name]++
		}
	})
	return counts
}
