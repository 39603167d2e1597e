package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/sketch"
)

func TestOffGridSpacing(t *testing.T) {
	row := func(gap float64) *sketch.Layer {
		return sketch.Frame("Actions", 16, 100, 200, 20).ID("2:1").Row(gap).Add(sketch.Text("Back", 16, 100, 40, 20), sketch.Text("Next", 70, 100, 40, 20))
	}
	overridden := []sketch.Fields{{"id": "2:1", "overriddenFields": []string{"itemSpacing"}}}
	checkFixtures(t, offGridSpacing, map[string]fixture{
		"a gap":          finds(sketch.Screen(row(13)), "2:1: A gap of 13px is off the 4px grid. Use 12px."),
		"padding":        finds(sketch.Screen(row(8).Pad(0, 15, 0, 15)), "2:1: A right padding of 15px is off the 4px grid. Use 16px."),
		"an override":    finds(sketch.Screen(row(13).Set("type", "INSTANCE").Set("overrides", overridden)), "2:1: A gap of 13px is off the 4px grid. Use 12px."),
		"an instance":    clean(sketch.Screen(row(13).Set("type", "INSTANCE"))),
		"float noise":    clean(sketch.Screen(row(11.999999))),
		"an unused gap":  clean(sketch.Screen(row(13).Set("primaryAxisAlignItems", "SPACE_BETWEEN"))),
		"unused padding": clean(sketch.Screen(row(8).Pad(0, 15, 0, 15).Set("primaryAxisSizingMode", "FIXED").Set("primaryAxisAlignItems", "CENTER"))),
		"a variable":     clean(sketch.Screen(row(13).Set("boundVariables", sketch.Fields{"itemSpacing": sketch.Fields{"id": "VariableID:3:1"}}))),
	})
	checkFixtures(t, offGridSpacing, map[string]fixture{"a grid of 2.5": clean(sketch.Screen(row(7.5)))}, func(o *audit.Options) { o.GridBase = 2.5 })
}
