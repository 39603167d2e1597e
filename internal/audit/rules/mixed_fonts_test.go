package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func TestMixedFonts(t *testing.T) {
	with := func(says, family string, size float64) *sketch.Layer {
		screen := sketch.Screen(sketch.Text(says, 16, 300, 80, 20).ID("2:1").Style("fontFamily", family).Font(size, 400))
		for y := 100.0; y < 190; y += 30 {
			screen.Add(sketch.Text("Body", 16, y, 40, 20))
		}
		return screen
	}
	checkFixtures(t, mixedFonts, map[string]fixture{
		"a stray": finds(with("Pasted", "Arial", 16), `2:1: "Pasted" is set in Arial, while 3 other texts on its screen are in Inter. Use Inter.`),
		"a wordmark": clean(with("Body", "Inter", 16).Add(sketch.Frame("Header", 16, 70, 120, 24).Add(
			sketch.Rect("Logo", 16, 70, 24, 24, "#000000"), sketch.Text("Acme", 48, 72, 40, 20).Style("fontFamily", "Georgia")))),
		"a heading":      clean(with("Welcome", "Georgia", 28)),
		"code":           clean(with("git push", "Roboto Mono", 14)),
		"another script": clean(with("設定", "Noto Sans JP", 16)),
		"a sibling cut":  clean(with("Label", "Inter Display", 16)),
	})
}
