package preview

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"math/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

// element is a parsed piece of SVG.
type element struct {
	XMLName xml.Name
	Attrs   []xml.Attr `xml:",any,attr"`
	Text    string     `xml:",chardata"`
	Kids    []element  `xml:",any"`
}

func (e element) attr(name string) string {
	for _, attr := range e.Attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (e element) all(name string) (found []element) {
	for _, kid := range e.Kids {
		if kid.XMLName.Local == name {
			found = append(found, kid)
		}
		found = append(found, kid.all(name)...)
	}
	return found
}

// each lists one attribute of the elements that have it.
func (e element) each(name, attr string) (values []string) {
	for _, found := range e.all(name) {
		if value := found.attr(attr); value != "" {
			values = append(values, value)
		}
	}
	return values
}

func (e element) lines() (lines []string) {
	for _, text := range e.all("text") {
		line := ""
		for _, span := range text.Kids {
			line += span.Text
		}
		lines = append(lines, line)
	}
	return lines
}

func rootOf(design *sketch.Layer) *scene.Layer { return scene.New(design.File()).Roots[0] }

func drawn(t *testing.T, design *sketch.Layer) (svg element) {
	t.Helper()
	require.NoError(t, xml.Unmarshal(SVG(rootOf(design)), &svg))
	return svg
}

// bare is a frame that paints nothing, with a word so that it is not taken for an icon.
func bare(layers ...*sketch.Layer) *sketch.Layer {
	return sketch.Frame("Bare", 0, 0, 400, 400).Add(layers...).Add(sketch.Text("x", 390, 380, 9, 19))
}

func TestCoversTheRenderBounds(t *testing.T) {
	assert.Equal(t, "-110 40 320 120", drawn(t, sketch.Frame("Card", -100, 50, 300, 100).Ink(-110, 40, 320, 120)).attr("viewBox"))
	page := sketch.Page("Page", sketch.Frame("A", 0, 0, 100, 100), sketch.Frame("B", 200, 50, 100, 100), sketch.Frame("Off", 900, 0, 9, 9).Hide())
	assert.Equal(t, "0 0 300 150", drawn(t, page).attr("viewBox"))
	assert.Equal(t, "0 0 1 1", drawn(t, sketch.Page("Empty")).attr("viewBox"))
}

func TestShapes(t *testing.T) {
	for name, c := range map[string]struct {
		layer *sketch.Layer
		path  string
	}{
		"box":            {sketch.Rect("Box", 10, 20, 30, 40, "#ff0000"), "M10 20h30v40h-30z"},
		"ellipse":        {sketch.Shape(figma.TypeEllipse, "Dot", 0, 0, 20, 10).Fill("#ff0000"), "M0 5a10 5 0 1 0 20 0a10 5 0 1 0 -20 0z"},
		"pill":           {sketch.Rect("Pill", 0, 0, 100, 20, "#ff0000").Radius(999), "M10 0H90a10 10 0 0 1 10 10V10a10 10 0 0 1 -10 10H10a10 10 0 0 1 -10 -10V10a10 10 0 0 1 10 -10z"},
		"inside stroke":  {sketch.Frame("Box", 0, 0, 20, 20).Stroke("#ff0000", 2), "M0 0h20v20h-20zM2 2h16v16h-16z"},
		"outside stroke": {sketch.Frame("Box", 0, 0, 20, 20).Stroke("#ff0000", 2).Set("strokeAlign", "OUTSIDE"), "M-2 -2h24v24h-24zM0 0h20v20h-20z"},
		"one side":       {sketch.Frame("Box", 0, 0, 20, 20).Stroke("#ff0000", 2).Set("individualStrokeWeights", sketch.Fields{"bottom": 1}), "M0 0h20v20h-20zM0 0h20v19h-20z"},
		"line":           {sketch.Shape(figma.TypeVector, "Rule", 0, 10, 50, 0).Stroke("#ff0000", 2), "M0 9h50v2h-50z"},
	} {
		path := drawn(t, bare(c.layer)).all("path")[0]
		assert.Equal(t, c.path, path.attr("d"), name)
		assert.Equal(t, "#ff0000", path.attr("fill"), name)
	}
}

func TestATurnedLayerGetsItsOwnSizeBack(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for i := 0; i < 200; i++ {
		w, h, angle := 1+300*random.Float64(), 1+300*random.Float64(), 2*math.Pi*random.Float64()-math.Pi
		if math.Abs(math.Cos(2*angle)) < 0.02 {
			h = w
		}
		sin, cos := math.Abs(math.Sin(angle)), math.Abs(math.Cos(angle))
		layer := rootOf(sketch.Rect("Turned", 5, 7, w*cos+h*sin, w*sin+h*cos, "#000000"))
		s := shapeOf(layer, angle)
		require.InDeltaSlice(t, []float64{w, h, layer.Box.CenterX(), layer.Box.CenterY()}, []float64{s.W, s.H, s.CenterX(), s.CenterY()}, 0.01)
	}
}

func TestGradientSpansItsLayer(t *testing.T) {
	svg := drawn(t, bare(sketch.Frame("Sky", 10, 20, 100, 40).Paints(sketch.Gradient("#ff0000", "#0000ff"))))
	assert.Equal(t, []string{"matrix(100 0 0 20 10 40)"}, svg.each("linearGradient", "gradientTransform"))
	assert.Equal(t, []string{"#ff0000", "#0000ff"}, svg.each("stop", "stop-color"))
	assert.Equal(t, []string{"url(#" + svg.each("linearGradient", "id")[0] + ")"}, svg.each("path", "fill"))
}

func TestPaintOrderMasksAndHiddenLayers(t *testing.T) {
	red, blue := sketch.Rect("Red", 0, 0, 90, 90, "#ff0000"), sketch.Rect("Blue", 0, 0, 90, 90, "#0000ff")
	assert.Equal(t, []string{"#0000ff", "#ff0000"}, drawn(t, bare(red, blue).Row(0).Set("itemReverseZIndex", true)).each("path", "fill"))

	svg := drawn(t, bare(red, sketch.Rect("Mask", 0, 0, 10, 10, "#00ff00").Set("isMask", true), blue, sketch.Rect("Off", 0, 0, 9, 9, "#123456").Hide()))
	assert.Equal(t, []string{"#ff0000", "#0000ff"}, svg.each("path", "fill"))
	assert.Equal(t, []string{"M0 0h10v10h-10z"}, svg.all("clipPath")[0].each("path", "d"))
	assert.Equal(t, []string{"#0000ff"}, svg.all("g")[0].each("path", "fill"))

	clipped := drawn(t, bare(sketch.Frame("Window", 0, 0, 60, 60).Clip().Add(red)))
	assert.Equal(t, []string{"M0 0h60v60h-60z"}, clipped.all("clipPath")[0].each("path", "d"))
}

func TestShadow(t *testing.T) {
	shadow := sketch.Fields{"type": dropShadow, "color": sketch.Color("#102030", 0.25), "offset": sketch.Fields{"x": 0, "y": 4}, "radius": 8, "spread": -2}
	svg := drawn(t, bare(sketch.Rect("Card", 0, 0, 90, 90, "#ffffff").Set("effects", []sketch.Fields{shadow})))
	assert.Equal(t, []string{"4"}, svg.each("feOffset", "dy"))
	assert.Equal(t, []string{"erode"}, svg.each("feMorphology", "operator"))
	assert.Equal(t, []string{"0.25"}, svg.each("feFlood", "flood-opacity"))
}

func TestImagesAndVectorsAreNeutral(t *testing.T) {
	vector := func(x, y, w, h float64) *sketch.Layer {
		return sketch.Shape(figma.TypeVector, "Vector", x, y, w, h).Fill("#ff0000")
	}
	assert.Equal(t, []string{imageGrey.Hex()}, drawn(t, bare(sketch.Frame("Photo", 0, 0, 90, 90).Paints(sketch.Photo()))).each("path", "fill"))
	icon := drawn(t, bare(sketch.Frame("Icon", 0, 0, 24, 24).Add(vector(2, 2, 8, 8), vector(12, 12, 8, 8))))
	assert.Equal(t, []string{"#8c919e"}, icon.each("path", "fill"), "an icon is one box")
	tinted := drawn(t, bare(sketch.Frame("Star", 0, 0, 24, 24).Add(vector(2, 2, 20, 19).Set("isMask", true), sketch.Rect("Tint", 0, 0, 24, 24, "#0000ff"))))
	assert.Equal(t, []string{"#8c919e"}, tinted.each("path", "fill"), "so is one that is tinted through a mask")
	button := drawn(t, bare(vector(0, 0, 200, 48), sketch.Text("Pay", 20, 12, 30, 20).Fill("#ffffff")))
	assert.Equal(t, []string{"#ff0000"}, button.each("path", "fill"), "white words keep their backdrop")
}

func TestTextTakesTheLinesAndWidthThatFigmaGaveIt(t *testing.T) {
	const words = "Breakfast is served in the hall from seven"
	paragraph := func(w, h float64, resize string) *sketch.Layer {
		return sketch.Text(words, 0, 0, w, h).Style("textAutoResize", resize).Style("lineHeightPx", 20).Set("absoluteRenderBounds", nil)
	}
	assert.Equal(t, []string{words}, drawn(t, paragraph(270, 20, "HEIGHT")).lines(), "a narrow font")
	assert.Equal(t, []string{"Breakfast is served in the hall from", "seven"}, drawn(t, paragraph(270, 40, "HEIGHT")).lines())
	assert.Equal(t, []string{"Breakfast is…"}, drawn(t, paragraph(110, 20, "TRUNCATE")).lines())
	assert.Equal(t, []string{"280"}, drawn(t, paragraph(280, 20, "WIDTH_AND_HEIGHT")).each("text", "textLength"))

	right := drawn(t, sketch.Text("Total", 100, 0, 200, 20).Ink(260, 4, 38.56, 12).Style("textAutoResize", "HEIGHT").Style("textAlignHorizontal", "RIGHT").Style("textCase", "UPPER"))
	assert.Equal(t, []string{"TOTAL"}, right.lines())
	assert.Equal(t, []string{"260"}, right.each("text", "x"))
}

func TestTextRunsAndStackedFills(t *testing.T) {
	text := sketch.Text("Sign up", 0, 0, 56, 20).Paints(sketch.Solid("#000000", 1), sketch.Solid("#ffffff", 0.4)).
		Set("characterStyleOverrides", []int{0, 0, 0, 0, 0, 1, 1}).
		Set("styleOverrideTable", sketch.Fields{"1": sketch.Fields{"fontWeight": 700, "fills": []sketch.Fields{sketch.Solid("#0000ff", 1)}}})
	svg := drawn(t, text)
	assert.Equal(t, []string{"#666666", "#0000ff"}, svg.each("tspan", "fill"))
	assert.Equal(t, []string{"700"}, svg.each("tspan", "font-weight"))

	striped := drawn(t, text.Paints(sketch.Gradient("#ff0000", "#00ff00")).Set("characterStyleOverrides", []int{0, 1, 0, 1, 0, 1, 0}))
	assert.Len(t, striped.all("tspan"), 7)
	assert.Len(t, striped.all("linearGradient"), 1)
}

func TestTextStaysText(t *testing.T) {
	const markup = `</tspan><script>alert("&")</script>]]>`
	svg := drawn(t, sketch.Text(markup+"\x01\uffff", 0, 0, 300, 20).ID(`"><a>`).Style("fontFamily", `x' onload="y`))
	assert.Equal(t, []string{markup + "\ufffd\ufffd"}, svg.lines())
	assert.Empty(t, svg.all("script"))
	assert.Empty(t, svg.each("tspan", "onload"))
}

func TestMetadataListsHiddenLayersToo(t *testing.T) {
	var listed [][]interface{}
	svg := drawn(t, bare(sketch.Rect("<Old>", 1, 2, 3, 4, "#000000").ID("2:1").Hide()))
	require.NoError(t, json.Unmarshal([]byte(svg.all("metadata")[0].Text), &listed))
	assert.Contains(t, listed, []interface{}{"2:1", "<Old>", 1.0, 2.0, 3.0, 4.0})
}

func TestWrapKeepsEveryLetterWithinTheRoom(t *testing.T) {
	random, alphabet := rand.New(rand.NewSource(2)), []rune("aaWWii  -\n語")
	visible := strings.NewReplacer(" ", "", "\n", "")
	for i := 0; i < 300; i++ {
		text := make([]rune, random.Intn(80))
		for j := range text {
			text[j] = alphabet[random.Intn(len(alphabet))]
		}
		glyphs, _ := glyphsOf([]scene.Run{{Text: string(text), Style: figma.TextStyle{Size: 10}}})
		room, kept := 120*random.Float64(), ""
		for _, line := range wrap(glyphs, room) {
			require.LessOrEqual(t, line.width, geom.Max(room, 10)+1e-9, "%q in %v", string(text), room)
			for _, g := range line.glyphs {
				kept += string(g.char)
			}
		}
		require.Equal(t, visible.Replace(string(text)), visible.Replace(kept))
	}
}

func TestOddNumbersNeverReachTheMarkup(t *testing.T) {
	svg := SVG(rootOf(sketch.Frame("Huge", 1e300, -1e300, 1e308, 0).Fill("#000000").Radius(1e308).Set("rotation", 0.3).Add(
		sketch.Text("a b", 0, 0, 0, 0).Font(0, 0).Style("textAutoResize", "TRUNCATE"))))
	require.NoError(t, xml.Unmarshal(svg, new(element)))
	assert.False(t, bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")), "%s", svg)
}

func BenchmarkSVG(b *testing.B) {
	for _, rows := range []int{100, 1000} {
		screen := sketch.Frame("List", 0, 0, 375, float64(rows)*60).Fill("#ffffff").Clip()
		for i := 0; i < rows; i++ {
			y := float64(i) * 60
			screen.Add(sketch.Frame("Row", 16, y, 343, 52).Fill("#f4f4f4").Radius(8).Clip().Add(
				sketch.Shape(figma.TypeVector, "Vector", 24, y+14, 24, 24).Fill("#333333"),
				sketch.Text("A line of copy that is long enough to wrap once", 56, y+6, 280, 40).Style("textAutoResize", "HEIGHT")))
		}
		root := rootOf(screen)
		b.Run(fmt.Sprint(rows, "rows"), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				SVG(root)
			}
		})
	}
}
