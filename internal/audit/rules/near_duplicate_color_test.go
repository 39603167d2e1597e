package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestNearDuplicateColor(t *testing.T) {
	tile := func(hex string) *sketch.Layer { return sketch.Rect("Tile", 16, 100, 80, 80, hex) }
	checkFixtures(t, nearDuplicateColor, map[string]fixture{
		"the rarer one": finds(sketch.Screen(tile("#3365cd").ID("2:1"), tile("#3366cc"), tile("#3366cc")), "2:1: #3365cd cannot be told from #3366cc, which the design also uses. Use #3366cc."),
		"white is the original": finds(sketch.Screen(tile("#fefefe").ID("2:1"), tile("#fefefe").ID("2:2")),
			"2:1 2:2: #fefefe cannot be told from #ffffff, which the design also uses. Use #ffffff."),
		"an off-white page": clean(sketch.Screen(tile("#ffffff")).Fill("#fcfcfc")),
		"a step of a scale": clean(sketch.Screen(tile("#f7f7f7"))),
	})
}
