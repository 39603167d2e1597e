package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestAFieldIsKnownByItsUsualNames(t *testing.T) {
	for _, name := range []string{"Search bar", "SearchBox", "Text area", "Check box", "Input container"} {
		design := sketch.Screen(sketch.Frame(name, 16, 100, 32, 32).Stroke("#dddddd", 1))
		assert.Len(t, lint(t, nonTextContrast, design).Findings, 1, name)
	}
}

func TestNonTextContrast(t *testing.T) {
	field := func(name, hex string) *sketch.Layer {
		return sketch.Frame(name, 16, 16, 300, 44).ID("2:1").Stroke(hex, 1)
	}
	checkFixtures(t, nonTextContrast, map[string]fixture{
		"a pale field": finds(sketch.Screen(field("Email input", "#dddddd")), "2:1: #dddddd on #ffffff is 1.35:1; the outline of a control needs 3:1. Use #949494."),
		"a pale box in a checkbox": finds(sketch.Screen(sketch.Frame("Checkbox", 16, 16, 120, 20).Add(sketch.Frame("Box", 16, 16, 20, 20).ID("2:2").Stroke("#dddddd", 1), sketch.Text("Remember me", 40, 16, 90, 20))),
			"2:2: #dddddd on #ffffff is 1.35:1; the outline of a control needs 3:1. Use #949494."),
		"a dark outline":        clean(sketch.Screen(field("Email input", "#777777"))),
		"a fill that shows it":  clean(sketch.Screen(field("Email input", "#dddddd").Fill("#333333"))),
		"a card is not a field": clean(sketch.Screen(field("Card", "#dddddd"))),
	})
}
