package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestSmallText(t *testing.T) {
	terms := func() *sketch.Layer { return sketch.Text("Terms apply1", 16, 100, 80, 12).ID("2:1") }
	checkFixtures(t, smallText, map[string]fixture{
		"10px": finds(sketch.Screen(terms().Font(10, 400)), `2:1: "Terms apply1" is 10px; text needs at least 11px. Enlarge it.`),
		"11px": clean(sketch.Screen(terms().Font(10.9999, 400))),
		"a footnote mark": clean(sketch.Screen(terms().Set("characterStyleOverrides", []int{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}).
			Set("styleOverrideTable", sketch.Fields{"1": sketch.Fields{"fontSize": 8}}))),
	})
}
