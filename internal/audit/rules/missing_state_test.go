package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestMissingState(t *testing.T) {
	set := func(name string, states ...string) *sketch.Layer {
		s := sketch.Shape("COMPONENT_SET", name, 0, 0, 400, 200).ID("2:1")
		for _, state := range states {
			s.Add(sketch.Shape("COMPONENT", "State="+state, 0, 0, 120, 40))
		}
		return s
	}
	checkFixtures(t, missingState, map[string]fixture{
		"neither":            finds(set("Button", "Default", "Hover"), `2:1: "Button" has no focus or disabled variant. Show how it looks then.`),
		"no focus":           finds(set("TextField", "Default", "Disabled"), `2:1: "TextField" has no focus variant. Show how it looks then.`),
		"known by its hover": finds(set("Song", "Default", "Hover", "Disabled"), `2:1: "Song" has no focus variant. Show how it looks then.`),
		"both":               clean(set("Button", "Default", "Focused", "Disabled")),
		"not a control":      clean(set("Card", "Default")),
	})
}
