package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestSmallTarget(t *testing.T) {
	dot := func(name string, x float64) *sketch.Layer { return sketch.Frame(name, x, 100, 16, 16).Fill("#222222") }
	checkFixtures(t, smallTarget, map[string]fixture{
		"a stepper the size of an icon": finds(sketch.Screen(sketch.Frame("Stepper", 16, 100, 34, 16).Add(dot("Less button", 16).ID("2:1"), dot("More button", 34).ID("2:2"))),
			`2:1 2:2: "Less button" is 16×16px and close to "More button"; a target needs 24×24px, or that much room. Pad it to 24×24px.`),
		"two crowded buttons, and a picture that is no target": finds(sketch.Screen(dot("Edit button", 16).ID("2:1"), dot("Delete button", 34).ID("2:2"), dot("Portrait", 52)),
			`2:1 2:2: "Edit button" is 16×16px and close to "Delete button"; a target needs 24×24px, or that much room. Pad it to 24×24px.`),
		"room around each": clean(sketch.Screen(dot("Edit button", 16), dot("Delete button", 40))),
		"only the outermost counts": clean(sketch.Screen(sketch.Frame("Menu button", 0, 90, 120, 44).Add(
			dot("Edit button", 16), dot("Delete button", 34), sketch.Text("Menu", 60, 100, 40, 20)))),
	})
}
