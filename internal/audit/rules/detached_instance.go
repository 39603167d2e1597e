package rules

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

var detachedInstance = &audit.Rule{
	ID: "detached-instance", Tool: "reuse", Severity: finding.Medium,
	Finds: "A frame that has the name and the structure of a component in the file, or of an instance of one.",
	Why:   "The engineer builds it anew instead of using the component, and it misses the component's next change.",
	Mend:  "Replace it with an instance. If it must differ, add a variant.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Shown {
			if l := l; isDetached(p, l) {
				p.Report(l, l.Name, func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%q has the name and structure of a component, but is a plain frame.", l.Title()),
						Fix:     "Replace it with an instance.",
					}
				})
			}
		}
	},
}

type likeness struct {
	name  string
	shape uint64
}

func isDetached(p *audit.Pass, l *scene.Layer) bool {
	if l.Type != figma.TypeFrame || l.Instance != nil || len(l.Kids) == 0 {
		return false
	}
	components := p.Shared("components", func() interface{} { return componentLikenesses(p.Scene) }).(map[likeness]*scene.Layer)
	original := components[likeness{l.Name, l.Shape}]
	// All drawings have one shape, so there the size must agree too.
	return original != nil && !original.Holds(l) && !l.Holds(original) &&
		(!l.Art || geom.Near(l.Box.W, original.Box.W, 1) && len(l.Kids) == len(original.Kids))
}

func componentLikenesses(s *scene.Scene) map[likeness]*scene.Layer {
	known := map[likeness]*scene.Layer{}
	s.EachShown(func(l *scene.Layer) {
		name := l.Name
		switch {
		case l.Type == figma.TypeInstance:
			// A variant whose set the file leaves out is named for its properties.
			if main := s.ComponentName(l); main != "" && !strings.Contains(main, "=") {
				name = main
			}
		case l.Type != figma.TypeComponent:
			return
		case !isMainComponent(l):
			name = l.Parent.Name
		}
		if key := (likeness{name, l.Shape}); known[key] == nil && !isDefaultName(name) {
			known[key] = l
		}
	})
	return known
}
