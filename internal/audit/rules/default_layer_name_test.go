package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestDefaultLayerName(t *testing.T) {
	named := func(name string) *sketch.Layer {
		return sketch.Frame(name, 16, 100, 200, 80).ID("2:1").Add(sketch.Text("Hi", 16, 100, 20, 20))
	}
	checkFixtures(t, defaultLayerName, map[string]fixture{
		"a screen's habit": finds(sketch.Screen(named("Frame 12 copy 2"), named("Group").ID("2:2"), sketch.Rect("image 3", 16, 200, 80, 80, "#000000").Paints(sketch.Photo()).ID("2:3")),
			`2:1 2:2 2:3: Layers that become code still have Figma's default names, such as "Frame 12 copy 2". Name them for their roles.`),
		"chosen names":       clean(sketch.Screen(named("Frame picker"), named("Image"), named("Group chat 2"))),
		"a plain shape":      clean(sketch.Screen(sketch.Rect("Rectangle 4", 16, 100, 80, 80, "#000000"))),
		"inside an instance": clean(sketch.Screen(sketch.Shape("INSTANCE", "Card", 16, 100, 200, 80).Add(named("Frame 1")))),
	})
}

func TestNothingIsReportedInsideAnIconOrOnChrome(t *testing.T) {
	icon := sketch.Frame("Cart icon", 16, 100, 24, 24)
	for i := 0.0; i < 4; i++ {
		icon.Add(sketch.Shape("GROUP", "Group 2", 17+5*i, 101.3, 4, 4+i).Add(sketch.Shape("VECTOR", "", 17+5*i, 101.3, 4, 4+i).Fill("#fefefe")))
	}
	icon.Add(sketch.Rect("Guide", 16, 100, 24, 24, "#ff0000").Hide())
	clock := sketch.Frame("Frame 9", 0, 0, 375, 44).Add(sketch.Text("9:41", 20, 14, 30, 12).Font(9, 400).Fill("#eeeeee"))
	design := sketch.Screen(icon, clock).Set("styles", sketch.Fields{"fill": "8:1"})
	for _, rule := range All() {
		assert.Empty(t, lint(t, rule, design).Findings, rule.ID)
	}
}
