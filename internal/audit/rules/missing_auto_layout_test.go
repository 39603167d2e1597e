package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/sketch"
)

func TestMissingAutoLayout(t *testing.T) {
	list := func() *sketch.Layer {
		return sketch.Frame("Basket", 16, 100, 343, 100).ID("2:1").Add(sketch.Text("Tea", 16, 100, 30, 20), sketch.Text("Bread", 16, 140, 50, 20), sketch.Text("Jam", 16, 180, 30, 20))
	}
	checkFixtures(t, missingAutoLayout, map[string]fixture{
		"under a well-named root": finds(sketch.Screen(list()), `2:1: "Basket" is a column laid out by hand, so it will not adapt to other content or sizes. Add auto layout (Shift+A).`),
		"a screen's habit is one finding": finds(sketch.Screen(sketch.Text("Basket", 16, 70, 60, 20), list()),
			`1:1 2:1: "Checkout" is a column laid out by hand, so it will not adapt to other content or sizes. Add auto layout (Shift+A).`),
		"on a sheet": finds(sketch.Screen(sketch.Rect("Sheet", 0, 60, 375, 500, "#eeeeee"), sketch.Text("Basket", 16, 70, 60, 20), list().Column(20)),
			`1:1: "Checkout" is a column laid out by hand, so it will not adapt to other content or sizes. Add auto layout (Shift+A).`),
		"with auto layout": clean(sketch.Screen(list().Column(20))),
		"an instance":      clean(sketch.Screen(list().Set("type", "INSTANCE"))),
		"a badge on a picture": clean(sketch.Screen(sketch.Frame("Avatar", 16, 100, 80, 80).Add(
			sketch.Rect("Photo", 16, 100, 64, 64, "#888888"), sketch.Text("3", 70, 150, 26, 30)))),
	})

	design := func() *sketch.Layer { return sketch.Screen(sketch.Text("Basket", 16, 70, 60, 20), list()) }
	for profile, want := range map[string][2]finding.Severity{
		audit.FixedSize: {finding.Low, ""}, audit.SeparateScreens: {finding.Medium, finding.Low}, audit.FlexibleLayout: {finding.High, finding.Medium},
	} {
		profile := profile
		var got [2]finding.Severity
		for i, screen := range []*sketch.Layer{design(), design().Column(10)} {
			for _, f := range lint(t, missingAutoLayout, screen, func(o *audit.Options) { o.Profile = profile }).Findings {
				got[i] = f.Severity
			}
		}
		assert.Equal(t, want, got, profile)
	}
}
