package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestHiddenNestedLayer(t *testing.T) {
	card := func(kind string) *sketch.Layer {
		return sketch.Shape(kind, "Card", 16, 100, 200, 80).Add(sketch.Frame("Badge", 16, 100, 40, 20).ID("2:1").Hide().Add(sketch.Text("New", 16, 100, 40, 20).Hide()))
	}
	checkFixtures(t, hiddenNestedLayer, map[string]fixture{
		"only the topmost": finds(sketch.Screen(card("FRAME")), `2:1: "Badge" is hidden, but is still handed over. Delete it, or show that state on a screen of its own.`),
		"in an instance":   clean(sketch.Screen(card("INSTANCE"))),
		"in a component":   clean(sketch.Screen(card("COMPONENT"))),
	})
}
