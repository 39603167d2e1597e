package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/sketch"
)

func TestIgnoringEitherTextSilencesACollision(t *testing.T) {
	design := sketch.Screen(sketch.Text("Subtotal", 16, 100, 80, 20).ID("2:1"), sketch.Text("Shipping", 40, 100, 80, 20).ID("2:2"))
	for _, id := range []string{"2:1", "2:2"} {
		ignores := []audit.Ignore{{Layer: id, Reason: "A collage"}}
		report := lint(t, overlappingText, design, func(o *audit.Options) { o.Ignores = ignores })
		assert.Empty(t, report.Findings, id)
		assert.Equal(t, 1, report.Ignored, id)
	}
}

func TestOverlappingText(t *testing.T) {
	name := func() *sketch.Layer { return sketch.Text("Noise-cancelling headphones", 16, 100, 220, 20).ID("2:2") }
	price := func() *sketch.Layer { return sketch.Text("$249", 210, 100, 40, 20).ID("2:1") }
	checkFixtures(t, overlappingText, map[string]fixture{
		"a name runs into a price": finds(sketch.Screen(name(), price()),
			`2:1 2:2: "$249" collides with "Noise-cancelling headphones" over 26×20px. Move one, or put both in an auto layout.`),
		"only the boxes overlap":               clean(sketch.Screen(name().Ink(16, 103, 150, 14), price())),
		"a card between them":                  clean(sketch.Screen(name(), sketch.Rect("Tag", 200, 96, 60, 28, "#ffffff"), price())),
		"a copy as a shadow":                   clean(sketch.Screen(name(), name())),
		"a link after a paragraph's last line": clean(sketch.Screen(sketch.Text("A paragraph that wraps and ends early", 16, 62, 240, 58), price())),
	})
}
