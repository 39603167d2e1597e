package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestEmptyLayerName(t *testing.T) {
	unknown := sketch.Shape("WIDGET_OF_TOMORROW", "Poll", 0, 0, 0, 0).Set("absoluteBoundingBox", nil).
		Set("absoluteRenderBounds", sketch.Fields{"x": nil, "y": nil, "width": nil, "height": nil})
	checkFixtures(t, emptyLayerName, map[string]fixture{
		"a space of no width": finds(sketch.Screen(sketch.Frame("\u200b", 0, 100, 80, 80).ID("2:1")), "2:1: This layer has a blank name. Name it for what it is."),
		"blank, beside an unknown type without bounds": finds(sketch.Screen(unknown, sketch.Shape("COMPONENT", " ", 0, 100, 80, 80).ID("2:1")),
			"2:1: This layer has a blank name. Name it for what it is."),
		"an empty text": clean(sketch.Screen(sketch.Text("", 16, 100, 0, 20))),
	})
}
