package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestRawColor(t *testing.T) {
	swatch := func(hex string) *sketch.Layer { return sketch.Rect("Swatch", 16, 100, 80, 80, hex).ID("2:1") }
	styled := func(children ...*sketch.Layer) *sketch.Layer {
		return sketch.Screen(sketch.Rect("Footer", 0, 700, 375, 40, "#2244ee").Set("styles", sketch.Fields{"fill": "8:1"})).Add(children...).Set("styles", sketch.Fields{"fills": "8:2"})
	}
	alias, bound := sketch.Fields{"type": "VARIABLE_ALIAS", "id": "VariableID:3:1"}, sketch.Solid("#2244ee", 1)
	bound["boundVariables"] = sketch.Fields{"color": alias}
	offStroke := sketch.Solid("#ff0000", 1)
	offStroke["visible"] = false
	checkFixtures(t, rawColor, map[string]fixture{
		"a typed-in fill over a bound one": finds(styled(swatch("#000000").Paints(bound, sketch.Solid("#aa0000", 0.5)).Set("boundVariables", sketch.Fields{"fills": []sketch.Fields{alias}})),
			"2:1: Some colours are typed in and match no style or variable in use, such as #aa0000 at 50%. Apply an existing one, or add these to the library."),
		"the only style is on an icon": finds(sketch.Screen(swatch("#2244ee"), sketch.Shape("VECTOR", "Tick", 200, 100, 20, 20).Fill("#2244ee").Set("styles", sketch.Fields{"fill": "8:1"})).Paints(),
			`2:1: The colour #2244ee is typed in, and is the same as the style used on "Tick". Apply that instead.`),
		"a match": finds(styled(swatch("#2244ee")), `2:1: The colour #2244ee is typed in, and is the same as the style used on "Footer". Apply that instead.`),
		"no match": finds(styled(swatch("#00aa00"), swatch("#aa0000").ID("2:2")),
			"2:1 2:2: Some colours are typed in and match no style or variable in use, such as #00aa00. Apply an existing one, or add these to the library."),
		"no tokens at all": finds(sketch.Screen(swatch("#00aa00")),
			"1:1: The design uses no styles or variables: every colour, text style and effect is typed in. Start with styles for the commonest colours and type sizes."),
		"a variable":          clean(styled(swatch("#2244ee").Set("boundVariables", sketch.Fields{"fills": []sketch.Fields{{"id": "VariableID:3:1"}}}))),
		"an invisible stroke": clean(styled(swatch("#2244ee").Set("styles", sketch.Fields{"fill": "8:1"}).Set("strokes", []sketch.Fields{offStroke}).Set("strokeWeight", 1))),
		"a video":             clean(styled(swatch("#000000").Paints(sketch.Fields{"type": "VIDEO"}).Set("styles", nil))),
	})
}
