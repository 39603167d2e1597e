package rules

import (
	"fmt"
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestRepeatedStructure(t *testing.T) {
	rows := func(kind string, count int) *sketch.Layer {
		screen := sketch.Screen()
		for i := 0; i < count; i++ {
			y := 100 + 80*float64(i)
			screen.Add(sketch.Shape(kind, "Order", 16, y, 343, 64+float64(i)).ID(fmt.Sprint("2:", i)).Fill("#f4f4f4").Add(
				sketch.Rect("Photo", 24, y, 48, 48, "#cccccc"), sketch.Text("Teapot", 80, y, 60, 20), sketch.Text("$20", 300, y, 40, 20)))
		}
		return screen
	}
	buttons := func(names ...string) *sketch.Layer {
		screen := sketch.Screen()
		for i, name := range names {
			y := 100 + 80*float64(i)
			screen.Add(sketch.Frame(name, 16, y, 160, 48).ID(fmt.Sprint("2:", i)).Fill("#f4f4f4").Add(sketch.Text("Add", 80, y+14, 32, 20)))
		}
		return screen
	}
	checkFixtures(t, repeatedStructure, map[string]fixture{
		"three buttons":        finds(buttons("Add", "Add", "Add"), `2:0 2:1 2:2: "Add" is one of 3 hand-made copies of the same 2 layers. Make one a component, and the rest its instances.`),
		"three labelled boxes": clean(buttons("Search", "Add", "Banner")),
		"three copies":         finds(rows("FRAME", 3), `2:0 2:1 2:2: "Order" is one of 3 hand-made copies of the same 4 layers. Make one a component, and the rest its instances.`),
		"two":                  clean(rows("FRAME", 2)),
		"instances":            clean(rows("INSTANCE", 3)),
	})
}
