package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestHiddenTopLevelLayer(t *testing.T) {
	banner := func() *sketch.Layer {
		return sketch.Frame("Banner", 16, 100, 200, 40).ID("2:1").Add(sketch.Text("Sale", 16, 100, 40, 20).Hide())
	}
	const remedy = " Delete it, or show that state on a screen of its own."
	checkFixtures(t, hiddenTopLevelLayer, map[string]fixture{
		"on a screen":    finds(sketch.Screen(banner().Hide()), `2:1: "Banner" is hidden, but is still handed over.`+remedy),
		"a whole screen": finds(sketch.Page("App", sketch.Screen(), banner().Hide()), `2:1: "Banner" is hidden, but is still handed over.`+remedy),
		"no opacity":     finds(sketch.Screen(banner().Set("opacity", 0)), `2:1: "Banner" has no opacity, but is still handed over.`+remedy),
		"a hotspot":      clean(sketch.Screen(banner().Set("opacity", 0).Set("transitionNodeID", "5:1"))),
		"deeper":         clean(sketch.Screen(banner())),
	})
}
