package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestClippedText(t *testing.T) {
	button := func() *sketch.Layer { return sketch.Frame("Order button", 16, 16, 120, 40).Row(0).Clip() }
	long := func() *sketch.Layer {
		return sketch.Text("Review and place order", 24, 24, 180, 20).ID("2:1").Ink(24, 27, 112, 14)
	}
	card := func(x float64) *sketch.Layer {
		return sketch.Frame("Card", x, 100, 160, 80).Add(sketch.Text("Weekend offers", x+8, 108, 140, 20))
	}
	const remedy = " Give it more room, let it wrap, or truncate it with an ellipsis."
	checkFixtures(t, clippedText, map[string]fixture{
		"the last line of a wide card": finds(sketch.Screen(sketch.Frame("Offer", 16, 100, 343, 200).Fill("#eeeeee").Clip().Add(sketch.Text("Terms apply", 24, 290, 100, 20).ID("2:2"))),
			`2:2: "Terms apply" is cut: it runs 10px past the bottom edge of "Offer".`+remedy),
		"a list in a region of the page": clean(sketch.Screen(sketch.Frame("List", 16, 100, 343, 400).Clip().Add(sketch.Text("More below", 24, 490, 100, 20)))),
		"a fixed button":                 finds(sketch.Screen(button().Add(long())), `2:1: "Review and place order" is cut: it runs 68px past the right edge of "Order button".`+remedy),
		"a mask": finds(sketch.Screen(sketch.Frame("Banner", 0, 0, 375, 80).Add(sketch.Rect("Window", 16, 16, 120, 40, "#000000").Set("isMask", true), long().Ink(24, 27, 178, 14))),
			`2:1: "Review and place order" is cut: it runs 66px past the right edge of "Window".`+remedy),
		"a title off the screen": finds(sketch.Screen(sketch.Text("A title too long", 300, 100, 120, 20).ID("2:2").Ink(300, 103, 75, 14)),
			`2:2: "A title too long" is cut: it runs 45px past the right edge of "Checkout".`+remedy),
		"only the empty box is cut":        clean(sketch.Screen(button().Add(long().Ink(24, 27, 90, 14)))),
		"a tall box without render bounds": clean(sketch.Screen(button().Add(sketch.Text("Pay", 24, 28, 60, 44).Style("textAutoResize", "HEIGHT").Without("absoluteRenderBounds")))),
		"a scrolling frame":                clean(sketch.Screen(button().Set("overflowDirection", "HORIZONTAL_SCROLLING").Add(long()))),
		"a carousel":                       clean(sketch.Screen(card(110), card(286))),
		"the fold":                         clean(sketch.Screen(sketch.Text("More below", 16, 802, 100, 20))),
	})
}
