package rules

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var coveredLayer = &audit.Rule{
	ID: "covered-layer", Tool: "layout", Severity: finding.Medium, Visual: finding.VisualClipping,
	Finds: "Text that a solid layer in front of it hides, wholly or in part. Fixed bars, dialogs, menus and states stacked in one instance or component do not count.",
	Why:   "Nobody sees it in the design, but it is in the layer list and in generated code, so the engineer cannot tell whether it belongs.",
	Mend:  "Move it clear or bring it forward if it should show; delete it if not.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Texts {
			l := l
			cover, share := l.Cover()
			if cover == nil || cover.Chrome || cover.InBarOver(l) || stackedStates(cover, l) || floats(cover, l) {
				continue
			}
			p.Report(l, cover.ID, func() audit.Detail {
				extent := "hidden"
				if share < 1 {
					extent = fmt.Sprintf("%.0f%% hidden", 100*share)
				}
				return audit.Detail{
					Message: fmt.Sprintf("%q is %s under %q.", l.Says(), extent, cover.Title()),
					Fix:     "Move it clear, bring it forward or delete it.",
				}
			})
		}
	},
}

// stackedStates reports whether both are in one instance, or in different parts of a component that lie one on the other.
func stackedStates(cover, text *scene.Layer) bool {
	if text.Instance != nil && text.Instance == cover.Instance {
		return true
	}
	return text.InComponent && cover.InComponent && text.Unseen() && (text.Parent != cover.Parent || cover.TextCount > 0)
}

// floats reports whether the cover is meant to lie over the page: it follows a scrim, or casts a shadow and has words of its own.
func floats(cover, text *scene.Layer) bool {
	for _, above := range text.Sight().Over {
		if above.IsScrim() {
			return true
		}
	}
	shadow, words := false, false
	for at := cover; !at.Holds(text); at = at.Parent {
		shadow, words = shadow || len(at.Effects) > 0, words || at.TextCount > 0
	}
	return shadow && words
}
