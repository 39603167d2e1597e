package rules

import (
	"fmt"
	"math"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// screenMargin is how far inside a screen's edge a carousel's own frame may end.
const screenMargin = 32

var clippedText = &audit.Rule{
	ID: "clipped-text", Tool: "layout", Severity: finding.High, Visual: finding.VisualClipping,
	Finds: "Text that loses part of its letters at the edge of a frame or a mask. Content that scrolls, such as a carousel or the page below the fold, does not count.",
	Why:   "The reader loses part of the label, and the engineer cannot tell whether it should wrap, truncate or get more room.",
	Mend:  "Let the frame hug its contents, let the text wrap, or truncate it with an ellipsis.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Texts {
			l := l
			cut, ok := l.Cut()
			if !ok || cut.Whole || l.Scrolls(cut.Edge) || runsOffScreen(l, cut) || l.Unseen() {
				continue
			}
			p.Report(l, string(cut.Edge)+" "+l.Says(), func() audit.Detail {
				return audit.Detail{
					Message: fmt.Sprintf("%q is cut: it runs %s past the %s edge of %q.", l.Says(), audit.Px(math.Round(cut.Lost)), cut.Edge, cut.By.Title()),
					Fix:     "Give it more room, let it wrap, or truncate it with an ellipsis.", Actual: audit.Px(math.Round(cut.Lost)) + " cut", Expected: "whole",
				}
			})
		}
	},
}

// runsOffScreen reports whether the cut is how a still picture shows that content goes on.
func runsOffScreen(l *scene.Layer, cut scene.Cut) bool {
	screen := l.Screen.Root.Box
	if !cut.Edge.Sideways() {
		// A page, or a region of it that is as wide and as tall as a list would be. A painted box with margins is a card.
		card := cut.By.Paints() && cut.By.Box.W < screen.W-1
		return !card && cut.By.Box.W >= screen.W-2*screenMargin && cut.By.Box.H >= geom.Min(screen.H, screen.W)/2 && cut.By.Box.H > 8*l.LineHeight() ||
			cut.By != l.Screen.Root && cut.Edge.Past(cut.By.Box, screen) >= -1
	}
	if cut.Edge.Past(cut.By.Box, screen) < -screenMargin {
		return false
	}
	for item := l; !item.IsRoot() && item != cut.By; item = item.Parent {
		for _, other := range item.Neighbors(8) {
			beside := other.Box.Right() <= item.Box.X+1 || other.Box.X >= item.Box.Right()-1
			alike := other.Shape == item.Shape || other.IsContainer() && item.IsContainer()
			if beside && alike && geom.Near(other.Box.CenterY(), item.Box.CenterY(), item.Box.H/4) && geom.Near(other.Box.H, item.Box.H, item.Box.H/4) &&
				(item.IsContainer() || cut.Edge.Past(cut.By.Box, screen) >= -1) {
				return true
			}
		}
	}
	return false
}
