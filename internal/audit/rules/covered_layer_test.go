package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestCoveredLayer(t *testing.T) {
	note := func(y float64) *sketch.Layer { return sketch.Text("Free returns", 40, y, 100, 20).ID("2:1") }
	card := func() *sketch.Layer { return sketch.Rect("Card", 24, 280, 200, 80, "#eeeeee") }
	checkFixtures(t, coveredLayer, map[string]fixture{
		"under a hero that is no bar": finds(sketch.Screen(note(300), sketch.Rect("Hero", 0, 0, 375, 400, "#eeeeee")),
			`2:1: "Free returns" is hidden under "Hero". Move it clear, bring it forward or delete it.`),
		"in a main component": finds(sketch.Screen(sketch.Shape("COMPONENT", "Tile", 24, 280, 200, 80).Add(note(300), card())),
			`2:1: "Free returns" is hidden under "Card". Move it clear, bring it forward or delete it.`),
		"a component's stacked states": clean(sketch.Screen(sketch.Shape("COMPONENT", "Tile", 24, 280, 200, 80).Add(sketch.Frame("Hover", 24, 280, 200, 80).Add(note(300)), card()))),
		"under the header":             clean(sketch.Screen(note(80), sketch.Rect("Header", 0, 44, 375, 64, "#ffffff"))),
		"under a card":                 finds(sketch.Screen(note(300), card()), `2:1: "Free returns" is hidden under "Card". Move it clear, bring it forward or delete it.`),
		"half under a badge": finds(sketch.Screen(note(300), sketch.Rect("Badge", 90, 290, 80, 40, "#eeeeee")),
			`2:1: "Free returns" is 50% hidden under "Badge". Move it clear, bring it forward or delete it.`),
		"on the card":         clean(sketch.Screen(card(), note(300))),
		"under a wash":        clean(sketch.Screen(note(300), card().Set("opacity", 0.5))),
		"under the tab bar":   clean(sketch.Screen(note(760), sketch.Rect("Tab bar", 0, 740, 375, 72, "#ffffff"))),
		"within one instance": clean(sketch.Screen(sketch.Shape("INSTANCE", "Tile", 24, 280, 200, 80).Add(note(300), card()))),
		"under a dialog":      clean(sketch.Screen(note(300), sketch.Rect("Scrim", 0, 0, 375, 812, "#000000").Set("opacity", 0.4), card())),
	})
}
