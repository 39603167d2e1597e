package rules

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

func label(hex string) *sketch.Layer {
	return sketch.Text("Amount due", 24, 24, 100, 20).ID("2:1").Fill(hex)
}

func panel(hex string) *sketch.Layer { return sketch.Rect("Panel", 16, 16, 200, 40, hex) }

func TestInsufficientContrast(t *testing.T) {
	paleEnd := label("#111111").Set("characterStyleOverrides", []int{0, 0, 0, 0, 0, 0, 0, 3, 3, 3}).
		Set("styleOverrideTable", sketch.Fields{"3": sketch.Fields{"fills": []sketch.Fields{sketch.Solid("#bbbbbb", 1)}}})
	checkFixtures(t, insufficientContrast, map[string]fixture{
		"just under, and not rounded up": finds(sketch.Screen(label("#777777")), "2:1: #777777 on #ffffff is 4.47:1; AA needs 4.5:1. Use #767676."),
		"just over":                      clean(sketch.Screen(label("#767676"))),
		"a translucent fill": finds(sketch.Screen(label("#000000").Paints(sketch.Solid("#000000", 0.4))),
			"2:1: #999999 on #ffffff is 2.84:1; AA needs 4.5:1. Use #767676 at full opacity."),
		"a translucent backdrop": finds(sketch.Screen(panel("#000000").Paints(sketch.Solid("#000000", 0.2)), label("#ffffff")),
			"2:1: #ffffff on #cccccc is 1.60:1; AA needs 4.5:1. Use #565656."),
		"a dark sibling":        clean(sketch.Screen(panel("#202040"), label("#ffffff"))),
		"a dark cousin":         clean(sketch.Screen(sketch.Frame("Back", 0, 0, 375, 80).Add(panel("#202040")), sketch.Frame("Front", 0, 0, 375, 80).Add(label("#ffffff")))),
		"the last fill is seen": clean(sketch.Screen(label("#ffffff")).Paints(sketch.Solid("#ffffff", 1), sketch.Solid("#181818", 1))),
		"a dark gradient":       clean(sketch.Screen(panel("#000000").Paints(sketch.Gradient("#101030", "#303060")), label("#ffffff"))),
		"a gradient at its worst point": finds(sketch.Screen(sketch.Rect("Fade", 24, 16, 100, 40, "#000000").Paints(sketch.Gradient("#000000", "#ffffff")), label("#ffffff")),
			"2:1: #ffffff on #fafafa is 1.04:1; AA needs 4.5:1. Use #737373."),
		"a group's opacity fades text and backdrop together": finds(sketch.Screen(sketch.Frame("Toast", 16, 16, 200, 40).Set("opacity", 0.5).Add(panel("#000000"), label("#ffffff"))),
			"2:1: #ffffff on #808080 is 3.94:1; AA needs 4.5:1. Use #000000 at full opacity, or make the background #767676."),
		"a backdrop masked away": finds(sketch.Screen(sketch.Frame("Art", 0, 0, 375, 80).Add(sketch.Rect("Mask", 160, 0, 100, 80, "#000000").Set("isMask", true), panel("#000000")), label("#eeeeee")),
			"2:1: #eeeeee on #ffffff is 1.16:1; AA needs 4.5:1. Use #767676."),
		"one pale word": finds(sketch.Screen(paleEnd), "2:1: #bbbbbb on #ffffff is 1.91:1; AA needs 4.5:1. Use #767676."),
		"large starts at 24px, or 18.66px bold": finds(sketch.Screen(
			label("#888888").Font(18, 700), sketch.Text("Due", 24, 60, 40, 20).ID("2:2").Fill("#888888").Font(23, 400),
			sketch.Text("Due", 24, 90, 40, 20).Fill("#888888").Font(18.66, 700), sketch.Text("Due", 24, 120, 40, 20).Fill("#888888").Font(24, 400)),
			"2:1 2:2: #888888 on #ffffff is 3.54:1; AA needs 4.5:1. Use #767676."),
		"inside an instance": finds(sketch.Screen(sketch.Shape("INSTANCE", "Badge", 16, 16, 200, 40).Add(label("#777777"))),
			"2:1: #777777 on #ffffff is 4.47:1; AA needs 4.5:1. Use #767676."),
		"the palette's own colour first": finds(sketch.Screen(label("#777777"), sketch.Text("Note", 24, 60, 40, 20).Fill("#666a70")),
			"2:1: #777777 on #ffffff is 4.47:1; AA needs 4.5:1. Use #666a70."),
		"a disc that grazes a corner":  clean(sketch.Screen(sketch.Shape("ELLIPSE", "Selector", 29.5, 75, 48, 48).Fill("#202040"), sketch.Text("8", 24, 106.5, 9, 11).Fill("#111111"))),
		"a count that fills its badge": clean(sketch.Screen(sketch.Shape("ELLIPSE", "Badge", 24, 100, 20, 20).Fill("#aa0000"), sketch.Text("12", 24, 100, 20, 20).Fill("#ffffff"))),
		"under a hidden parent":        clean(sketch.Screen(sketch.Frame("Old", 16, 16, 200, 40).Hide().Add(label("#eeeeee")))),
		"covered":                      clean(sketch.Screen(label("#eeeeee"), panel("#000000"))),
		"clipped away":                 clean(sketch.Screen(sketch.Frame("Window", 200, 200, 50, 50).Clip().Add(label("#eeeeee")))),
		"behind a dialog":              clean(sketch.Screen(label("#666666"), sketch.Rect("Scrim", 0, 0, 375, 812, "#000000").Set("opacity", 0.7))),
		"disabled":                     clean(sketch.Screen(sketch.Frame("Button / Disabled", 16, 16, 200, 40).Add(label("#cccccc")))),
		"outlined letters":             clean(sketch.Screen(label("#ffffff").Stroke("#000000", 1))),
		"in the status bar":            clean(sketch.Screen(sketch.Frame("Status Bar", 0, 0, 375, 44).Add(label("#eeeeee")))),
	})
}

func TestContrastUnderTooManyVeilsIsUnmeasured(t *testing.T) {
	veiled := label("#eeeeee")
	for i := 0; i < 20; i++ {
		veiled = sketch.Frame("Veil", 16, 16, 200, 40).Set("opacity", 0.99).Add(veiled)
	}
	report := lint(t, insufficientContrast, sketch.Screen(veiled))
	assert.Empty(t, report.Findings)
	assert.Len(t, report.Unmeasured, 1)
}

func TestContrastLevels(t *testing.T) {
	for level, want := range map[string]int{audit.ContrastStandard: 0, audit.ContrastAA: 1, audit.ContrastAAA: 2} {
		level := level
		design := sketch.Screen(label("#888888"), sketch.Text("Note", 24, 60, 40, 20).Fill("#666666"))
		assert.Len(t, lint(t, insufficientContrast, design, func(o *audit.Options) { o.ContrastLevel = level }).Findings, want, level)
	}
}

func TestContrastOverAPictureIsNotGuessed(t *testing.T) {
	photo := func() *sketch.Layer { return panel("#000000").Paints(sketch.Photo()) }
	report := lint(t, insufficientContrast, sketch.Screen(photo(), label("#ffffff")))
	assert.Empty(t, report.Findings)
	require.Len(t, report.Unmeasured, 1)
	assert.Equal(t, "2:1", report.Unmeasured[0].NodeID)

	report = lint(t, insufficientContrast, sketch.Screen(photo(), panel("#000000").Set("opacity", 0.8), label("#ffffff")))
	assert.Empty(t, report.Findings, "under a dark wash any picture passes")
	assert.Empty(t, report.Unmeasured)

	report = lint(t, insufficientContrast, sketch.Screen(photo(), panel("#ffffff").Set("opacity", 0.8), label("#ffffff")))
	assert.Len(t, report.Findings, 1, "under a light wash any picture fails")
}

func TestARenderSettlesAPicture(t *testing.T) {
	design := scene.New(sketch.Screen(panel("#000000").Paints(sketch.Photo()), label("#ffffff")).File())
	for grey, want := range map[uint8][]string{0xcc: {"1.60:1"}, 0x22: nil} {
		picture := image.NewGray(image.Rect(0, 0, 750, 1624))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: grey}), image.Point{}, draw.Src)
		for x := 48; x < 248; x += 8 {
			draw.Draw(picture, image.Rect(x, 52, x+2, 84), image.White, image.Point{}, draw.Src)
		}
		var encoded bytes.Buffer
		require.NoError(t, png.Encode(&encoded, picture))
		run := func(file []byte) (*audit.Report, error) {
			render, err := scene.NewRender(design.Roots[0], file)
			require.NoError(t, err)
			return audit.Run(context.Background(), design, render, []*audit.Rule{insufficientContrast}, audit.DefaultOptions())
		}
		report, err := run(encoded.Bytes())
		require.NoError(t, err)
		var got []string
		for _, f := range report.Findings {
			got = append(got, f.Actual)
		}
		assert.Equal(t, want, got)
		assert.Empty(t, report.Unmeasured)

		_, err = run(encoded.Bytes()[:encoded.Len()/2])
		assert.EqualError(t, err, "The render is damaged or cut off")
	}
}

func TestSuggestedColoursPass(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	pick := func() geom.RGB {
		return geom.RGB{uint8(random.Intn(256)), uint8(random.Intn(256)), uint8(random.Intn(256))}
	}
	for i := 0; i < 2000; i++ {
		back := pick()
		suggested, found := palette{}.nearestPassing(pick(), back, 4.5)
		require.True(t, found)
		require.GreaterOrEqual(t, geom.Contrast(suggested, back), 4.5)
	}
}
