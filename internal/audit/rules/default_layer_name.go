package rules

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

var defaultLayerName = &audit.Rule{
	ID: "default-layer-name", Tool: "naming", Severity: finding.Low,
	Finds: `A frame, group, component, picture or export that is still called what Figma called it, such as "Frame 7" or "Mask group". Plain shapes need no name.`,
	Why:   "These names end up in class names and asset files, and tell the engineer nothing about what the layer is for.",
	Mend:  "Name each layer for its role. Figma renames many at once with Ctrl+R or Cmd+R.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Shown {
			l := l
			becomesCode := l.IsContainer() || l.HasPicture() || len(l.Exports) > 0
			if becomesCode && l.Text == nil && isDefaultName(l.Name) && l.Owns("name") {
				p.Report(l, p.Habit(), func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("Layers that become code still have Figma's default names, such as %q.", l.Title()),
						Fix:     "Name them for their roles.", Actual: l.Title(),
					}
				})
			}
		}
	},
}

func isDefaultName(name string) bool {
	if len(name) > len("auto layout horizontal 1000000000 copy 10 copy 10") {
		return false
	}
	name = strings.TrimSpace(name)
	// Figma writes a pasted picture's name in lower case and numbers it; "Image" is a person's choice.
	pasted := strings.HasPrefix(name, "image ")
	name = strings.ToLower(name)
	for shorter := ""; shorter != name; {
		shorter = name
		name = strings.TrimSuffix(strings.TrimRight(name, "0123456789 "), " copy")
	}
	switch name {
	case "frame", "group", "mask group", "clip path group", "component", "rectangle", "ellipse", "vector", "polygon",
		"union", "subtract", "intersect", "exclude", "auto layout horizontal", "auto layout vertical":
		return true
	}
	return pasted && name == "image"
}
