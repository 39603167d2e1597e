package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestRawTextStyle(t *testing.T) {
	styled := func() *sketch.Layer {
		return sketch.Text("Body", 16, 100, 40, 20).Set("styles", sketch.Fields{"text": "8:1"})
	}
	plain := func() *sketch.Layer { return sketch.Text("More", 16, 130, 40, 20).ID("2:1") }
	checkFixtures(t, rawTextStyle, map[string]fixture{
		"a match":        finds(sketch.Screen(styled(), plain()), `2:1: The font setting Inter 16px 400 is typed in, and is the same as the style used on "Body". Apply that instead.`),
		"all styled":     clean(sketch.Screen(styled())),
		"no text styles": clean(sketch.Screen(plain())),
	})
}
