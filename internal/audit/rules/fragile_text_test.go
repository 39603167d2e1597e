package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestFragileText(t *testing.T) {
	says := func(text string) *sketch.Layer { return sketch.Text(text, 16, 100, 60, 20).ID("2:1") }
	fixed := func(text string) *sketch.Layer { return says(text).Style("textAutoResize", "NONE") }
	checkFixtures(t, fragileText, map[string]fixture{
		"a price with words": finds(sketch.Screen(fixed("From $9/month")), `2:1: "From $9/month" is a changing value in a box of fixed size. Set the text to auto width.`),
		"a break":            finds(sketch.Screen(says("We will send\nyou a code")), `2:1: "We will send you a code" has a line break typed in mid-sentence. Delete the break and let the box's width wrap the text.`),
		"spaces":             finds(sketch.Screen(says("Total     $12")), `2:1: "Total $12" is padded with spaces. Use separate layers with a gap or padding.`),
		"a fixed price":      finds(sketch.Screen(fixed("$12.50")), `2:1: "$12.50" is a changing value in a box of fixed size. Set the text to auto width.`),
		"a fixed date":       finds(sketch.Screen(fixed("3 March 2021")), `2:1: "3 March 2021" is a changing value in a box of fixed size. Set the text to auto width.`),
		"two sentences":      clean(sketch.Screen(says("Check your mail.\nWe sent a code"))),
		"an address":         clean(sketch.Screen(says("Ada King\nada@example.com"))),
		"a free price":       clean(sketch.Screen(says("$12.50"))),
		"a roomy box":        clean(sketch.Screen(fixed("$2").Ink(16, 103, 18, 14))),
	})
}
