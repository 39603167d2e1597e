package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestAbsolutePositionedSVGChild(t *testing.T) {
	held := func(horizontal string) *sketch.Layer {
		return sketch.Screen(exported("SVG", 1).Add(stroke().Set("constraints", sketch.Fields{"horizontal": horizontal, "vertical": "SCALE"})))
	}
	checkFixtures(t, absolutePositionedSVGChild, map[string]fixture{
		"pinned":  finds(held("LEFT"), `2:1 2:2: "Mark" is exported as SVG, but "Swoosh" in it is pinned and would not scale. Set its constraints to Scale.`),
		"scaling": clean(held("SCALE")),
	})
}
