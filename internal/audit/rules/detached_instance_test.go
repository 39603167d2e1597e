package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestDetachedInstance(t *testing.T) {
	chip := func(kind, name string) *sketch.Layer {
		return sketch.Shape(kind, name, 16, 100, 80, 32).Add(sketch.Text("New", 24, 106, 40, 20))
	}
	checkFixtures(t, detachedInstance, map[string]fixture{
		"name and shape": finds(sketch.Screen(chip("INSTANCE", "Tag"), chip("FRAME", "Tag").ID("2:1")),
			`2:1: "Tag" has the name and structure of a component, but is a plain frame. Replace it with an instance.`),
		"another name":  clean(sketch.Screen(chip("COMPONENT", "Tag"), chip("FRAME", "Note"))),
		"another shape": clean(sketch.Screen(chip("COMPONENT", "Tag"), chip("FRAME", "Tag").Add(sketch.Text("2", 70, 106, 10, 20)))),
	})
}
