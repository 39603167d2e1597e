package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestRawEffect(t *testing.T) {
	card := func(visible bool) *sketch.Layer {
		return sketch.Rect("Card", 16, 100, 80, 80, "#ffffff").Set("effects", []sketch.Fields{{
			"type": "DROP_SHADOW", "visible": visible, "radius": 8, "offset": sketch.Fields{"x": 0, "y": 2}, "color": sketch.Color("#000000", 0.2),
		}})
	}
	styled := func() *sketch.Layer { return card(true).Set("styles", sketch.Fields{"effect": "8:1"}) }
	checkFixtures(t, rawEffect, map[string]fixture{
		"a match":      finds(sketch.Screen(styled(), card(true).ID("2:1")), `2:1: The effect drop shadow 0 2 8 0 #000000 at 20% is typed in, and is the same as the style used on "Card". Apply that instead.`),
		"switched off": clean(sketch.Screen(styled(), card(false))),
	})
}
