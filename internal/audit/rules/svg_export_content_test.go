package rules

import (
	"testing"

	"github.com/handofflint/handofflint/internal/sketch"
)

func exported(format string, scales ...float64) *sketch.Layer {
	var settings []sketch.Fields
	for _, scale := range scales {
		settings = append(settings, sketch.Fields{"format": format, "constraint": sketch.Fields{"type": "SCALE", "value": scale}})
	}
	return sketch.Frame("Mark", 16, 100, 40, 40).ID("2:1").Set("exportSettings", settings)
}

func stroke() *sketch.Layer {
	return sketch.Shape("VECTOR", "Swoosh", 20, 104, 30, 30).ID("2:2").Fill("#000000")
}

func TestSVGExportContent(t *testing.T) {
	checkFixtures(t, svgExportContent, map[string]fixture{
		"a bitmap and text": finds(sketch.Screen(exported("SVG", 1).Add(stroke().Paints(sketch.Photo()), sketch.Text("TM", 40, 100, 16, 12).ID("2:3"))),
			`2:1 2:2: "Mark" is exported as SVG, but has a bitmap on "Swoosh". Export it as PNG, or redraw the bitmap as vectors.`,
			`2:1 2:3: "Mark" is exported as SVG, but has live text on "TM". Outline the text, or keep it out of the export.`),
		"vectors":  clean(sketch.Screen(exported("SVG", 1).Add(stroke()))),
		"as a PNG": clean(sketch.Screen(exported("PNG", 2).Add(stroke().Paints(sketch.Photo())))),
	})
}
