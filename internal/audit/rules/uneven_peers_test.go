package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestUnevenPeers(t *testing.T) {
	tile := func(x, y, w, h float64) *sketch.Layer { return sketch.Rect("Tile", x, y, w, h, "#dddddd").Radius(8) }
	row := func(last *sketch.Layer) *sketch.Layer {
		return sketch.Screen(tile(16, 100, 64, 64), tile(96, 100, 64, 64), tile(176, 100, 64, 64), last.ID("2:1"))
	}
	button := func(labelX float64) *sketch.Layer {
		return sketch.Screen(sketch.Frame("Pay", 16, 100, 200, 48).Fill("#0044cc").Add(sketch.Text("Pay now", labelX, 114, 60, 20).ID("2:1")))
	}
	divider := func(kind string, rise float64) *sketch.Layer {
		return sketch.Screen(sketch.Shape(kind, "Divider", 16, 100, 343, rise).ID("2:1").Stroke("#cccccc", 1))
	}
	list := func(lastX, lastWidth float64) *sketch.Layer {
		item := func(x, y, w float64) *sketch.Layer {
			return sketch.Frame("Item", x, y, w, 40).Add(sketch.Text("Orders", x, y+10, 60, 20))
		}
		return sketch.Screen(item(16, 100, 300), item(16, 156, 300), item(lastX, 212, lastWidth).ID("2:1"))
	}
	checkFixtures(t, unevenPeers, map[string]fixture{
		"a single pixel":   finds(row(tile(256, 101, 64, 64)), `2:1: "Tile" is 1px out of line with its peers. Align it with them.`),
		"an unpainted row": finds(list(19, 300), `2:1: "Item" is 3px out of line with its peers. Align it with them.`),
		"a drawn slope": finds(sketch.Screen(sketch.Shape("VECTOR", "Divider", 16, 100, 343, 2).ID("2:1").Stroke("#cccccc", 1)),
			`2:1: The divider "Divider" slopes by 2px over 343px. Straighten it.`),
		"height":    finds(row(tile(256, 100, 64, 60)), `2:1: The height of "Tile" is 60px; its peers have 64px. Make it 64px.`),
		"radius":    finds(row(tile(256, 100, 64, 64).Radius(12)), `2:1: The corner radius of "Tile" is 12px; its peers have 8px. Make it 8px.`),
		"gap":       finds(row(tile(259, 100, 64, 64)), `2:1: The gap before "Tile" is 19px; its peers have 16px. Make it 16px.`),
		"alignment": finds(row(tile(256, 102, 64, 64)), `2:1: "Tile" is 2px out of line with its peers. Align it with them.`),
		"each in its own colour": finds(sketch.Screen(tile(16, 100, 64, 64).Fill("#cc0000"), tile(96, 100, 64, 64).Fill("#00cc00"), tile(176, 103, 64, 64).ID("2:1")),
			`2:1: "Tile" is 3px out of line with its peers. Align it with them.`),
		"a label": finds(button(90), `2:1: "Pay now" is 4px off its button's centre, horizontally. Centre it, or give the button auto layout.`),
		"a slope": finds(divider("LINE", 2), `2:1: The divider "Divider" slopes by 2px over 343px. Straighten it.`),

		"a row shared out in whole pixels": clean(row(tile(256, 100, 63, 64))),
		"an unpainted row's width":         clean(list(16, 296)),
		"even":                             clean(row(tile(256.2, 100, 64, 64))),
		"plainly different":                clean(row(tile(256, 100, 100, 64))),
		"the selected one":                 clean(row(tile(256, 98, 68, 68).Fill("#0044cc"))),
		"a centred label":                  clean(button(86)),
		"a cut label":                      clean(sketch.Screen(sketch.Frame("Pay", 16, 100, 100, 48).Fill("#0044cc").Clip().Add(sketch.Text("Pay for it all", 24, 114, 130, 20).Ink(24, 114, 92, 20)))),
		"a label set flush left":           clean(button(32)),
		"a level line":                     clean(divider("LINE", 0)),
		"an imported level line":           clean(sketch.Screen(sketch.Shape("VECTOR", "Divider", 16, 100, 343, 2).Stroke("#cccccc", 1).Ink(16, 100.5, 343, 1))),
	})
}
