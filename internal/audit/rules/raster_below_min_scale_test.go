package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestRasterBelowMinScale(t *testing.T) {
	wide := func(pixels float64) *sketch.Layer {
		return sketch.Screen(exported("PNG").Set("exportSettings", []sketch.Fields{{"format": "JPG", "constraint": sketch.Fields{"type": "WIDTH", "value": pixels}}}))
	}
	line := func() *sketch.Layer { return sketch.Text("Line", 16, 100, 40, 20) }
	checkFixtures(t, rasterBelowMinScale, map[string]fixture{
		"an asset among drawings": finds(sketch.Screen(sketch.Frame("Assets", 0, 90, 300, 80).Add(exported("PNG", 1).Add(stroke()))),
			`2:1: "Mark" is exported at 1x at most; sharp screens need 2x. Add a 2x export.`),
		"1x alone":       finds(sketch.Screen(exported("PNG", 1)), `2:1: "Mark" is exported at 1x at most; sharp screens need 2x. Add a 2x export.`),
		"a narrow width": finds(wide(60), `2:1: "Mark" is exported at 1.5x at most; sharp screens need 2x. Add a 2x export.`),
		"a full set":     clean(sketch.Screen(exported("PNG", 1, 2, 3))),
		"a wide width":   clean(wide(80)),
		"a whole screen": clean(exported("PNG", 1).Add(line(), line(), line())),
	})
}
