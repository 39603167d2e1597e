package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestCompetingPrimaryActions(t *testing.T) {
	button := func(says string, x, y float64, hex string) *sketch.Layer {
		return sketch.Frame(says, x, y, 160, 48).Fill(hex).Add(sketch.Text(says, x+40, y+14, 80, 20).Fill("#ffffff"))
	}
	card := func(says string, x float64) *sketch.Layer {
		return sketch.Frame("Plan", x, 100, 170, 120).Add(sketch.Text("Plan", x, 100, 40, 20), button(says, x, 160, "#0044cc"))
	}
	checkFixtures(t, competingPrimaryActions, map[string]fixture{
		"side by side": finds(sketch.Screen(button("Save", 16, 100, "#0044cc").ID("2:2"), button("Discard", 192, 100, "#0044cc").ID("2:1")),
			`2:1 2:2: "Save" and "Discard" are both filled buttons of equal weight. Keep the main one filled, and make the rest outlined or plain.`),
		"a stack": finds(sketch.Screen(button("Save", 16, 100, "#0044cc").ID("2:1"), button("Send", 16, 160, "#0044cc").ID("2:2"), button("Print", 16, 220, "#0044cc").ID("2:3")),
			`2:2 2:1 2:3: "Save" and "Send" are both filled buttons of equal weight. Keep the main one filled, and make the rest outlined or plain.`),
		"one is quiet":      clean(sketch.Screen(button("Save", 16, 100, "#0044cc"), button("Discard", 192, 100, "#eeeeee"))),
		"one to a card":     clean(sketch.Screen(card("Try", 16), card("Buy", 192))),
		"far apart":         clean(sketch.Screen(button("Save", 16, 100, "#0044cc"), button("Discard", 16, 600, "#0044cc"))),
		"sign-in providers": clean(sketch.Screen(button("Go with mail", 16, 100, "#0044cc"), button("Go with phone", 16, 160, "#000000"))),
	})
}
