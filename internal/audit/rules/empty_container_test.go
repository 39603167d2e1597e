package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestEmptyContainer(t *testing.T) {
	empty := func(name string) *sketch.Layer { return sketch.Frame(name, 16, 100, 80, 80).ID("2:1") }
	checkFixtures(t, emptyContainer, map[string]fixture{
		"nothing at all": finds(sketch.Screen(empty("Promo")), `2:1: "Promo" holds and paints nothing. Delete it.`),
		"painted":        clean(sketch.Screen(empty("Promo").Fill("#eeeeee"))),
		"a spacer":       clean(sketch.Screen(empty("Spacer"))),
		"a hotspot":      clean(sketch.Screen(empty("Back").Set("transitionNodeID", "5:1"))),
	})
}
