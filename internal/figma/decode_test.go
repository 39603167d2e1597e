package figma_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/sketch"
)

const frameJSON = `{"id":"1:2","name":"Home","type":"FRAME","children":[{"id":"1:3","name":"Hi","type":"TEXT","characters":"Hi \ud83d\udc4b\n"}]}`

func TestDecodeReadsAllThreeShapes(t *testing.T) {
	const styles = `"styles":{"8:1":{"name":"Brand"}}`
	for name, saved := range map[string]string{
		"bare":  frameJSON,
		"nodes": `{"name":"Shop","nodes":{"1:2":{"document":` + frameJSON + `,` + styles + `}}}`,
		"file":  `{` + styles + `,"document":` + frameJSON + `,"name":"Shop"}`,
	} {
		file, err := figma.Decode([]byte(saved))
		require.NoError(t, err, name)
		require.Len(t, file.Roots, 1, name)
		assert.Equal(t, "Hi 👋\n", file.Roots[0].Children[0].Text.Characters, name)
		if name != "bare" {
			assert.Equal(t, "Shop", file.Name, name)
			assert.Equal(t, map[string]string{"8:1": "Brand"}, file.StyleNames, name)
		}
	}
}

func TestDecodeFillsInFigmasDefaults(t *testing.T) {
	file, err := figma.Decode([]byte(`{"id":"1:2","type":"FRAME","visible":null,"opacity":null,"rotation":8.7e-8,"cornerRadius":3.4e38,
		"backgroundColor":{"r":1,"g":0,"b":0,"a":1},"absoluteRenderBounds":{"x":null,"y":null,"width":null,"height":null},
		"strokes":[{"type":"SOLID","visible":false},{"type":"SOLID","opacity":0.5,"color":{"r":0,"g":0,"b":1,"a":0.5}}],
		"componentProperties":{"Size":{"type":"VARIANT","value":"Large"},"On":{"value":true,"type":"BOOLEAN"},"Slot":{"type":"SLOT","value":{"guid":1}}}}`))
	require.NoError(t, err)
	n := file.Roots[0]
	assert.False(t, n.Hidden)
	assert.Equal(t, 1.0, n.Opacity)
	assert.Equal(t, 1.0, n.StrokeWeight)
	assert.Zero(t, n.Rotation)
	assert.Equal(t, 1e9, n.Radii[2])
	assert.True(t, n.RendersNothing)
	assert.Equal(t, []figma.Paint{{Type: "SOLID", Color: geom.Color{R: 1, A: 1}}}, n.Fills)
	assert.Equal(t, []figma.Paint{{Type: "SOLID", Color: geom.Color{B: 1, A: 0.25}}}, n.Strokes)
	assert.Equal(t, map[string]string{"Size": "Large", "On": "true"}, n.Variant)
}

func TestDecodeNamesWhatIsWrong(t *testing.T) {
	for saved, want := range map[string]string{
		" \n":                                  "The design is empty",
		frameJSON[:60]:                         "The design's JSON is cut off after 60 bytes",
		`{"status":403,"err":"Token expired"}`: `This is an error from Figma, not a design: "Token expired"`,
		`{"nodes":{"7:7":null}}`:               `Node "7:7" is not in the Figma file`,
		`{"fills":[{"color":{"r":null}}]}`:     "The design is not Figma's JSON: expected a number at line 1, column 25",
		`{"dependencies":{}}`:                  "This JSON is not a Figma design",
		"<html>":                               "The design is not Figma's JSON: expected an object at line 1, column 1",
		frameJSON + "\n{}":                     "The design is not Figma's JSON: expected the end of the file at line 2, column 1",
		"{\"name\":\"Caf\xe9\"}":               "The design is not Figma's JSON: expected UTF-8 text at line 1, column 13",
		`{"id":"1:2","type":"FRAME","children":[{}]}`:       "The design is not Figma's JSON: expected a layer with an id and a type at line 1, column 40",
		`{"unknown":` + strings.Repeat("[", figma.MaxDepth): "The design's JSON is nested deeper than the limit of 1000 levels",
	} {
		_, err := figma.Decode([]byte(saved))
		assert.EqualError(t, err, want)
	}
}

func TestEveryCutOffFileIsRefused(t *testing.T) {
	saved := sketch.Screen(sketch.Text("Größe \"M\"", 1.5, -2e-7, 3, 4).Hide()).JSON()
	for end := range saved {
		_, err := figma.Decode(saved[:end])
		require.True(t, apperr.Is(err, apperr.Invalid), "%s", saved[:end])
	}
}

func TestDecodingInPartsChangesNothing(t *testing.T) {
	minified := sketch.Bulk(300_000)
	var indented bytes.Buffer
	require.NoError(t, json.Indent(&indented, minified, "", "\t"))
	want, err := figma.DecodeInParts(minified, 1)
	require.NoError(t, err)
	for _, saved := range [][]byte{minified, indented.Bytes()} {
		for _, parts := range []int{2, 3, 7, 64} {
			got, err := figma.DecodeInParts(saved, parts)
			require.NoError(t, err)
			require.True(t, assert.ObjectsAreEqual(want, got), "%d parts", parts)
		}
	}
}

func TestTheDepthLimitHoldsAcrossParts(t *testing.T) {
	nest := func(layers int) []byte {
		return []byte(strings.Repeat(`{"id":"1:1","type":"FRAME","children":[`, layers) + strings.Repeat("]}", layers))
	}
	for parts := 1; parts <= 4; parts++ {
		_, err := figma.DecodeInParts(nest(figma.MaxDepth/2), parts)
		assert.NoError(t, err)
		_, err = figma.DecodeInParts(nest(figma.MaxDepth/2+1), parts)
		assert.True(t, apperr.Is(err, apperr.TooLarge))
	}
}

// The standard library is the oracle for what JSON is.
func TestMutatedJSONIsJudgedAsTheStandardLibraryDoes(t *testing.T) {
	const signs = `{}[]",:\ 0123456789.eE+-truefalsn` + "\n\x00"
	seed := `{"a":[1,-0.5,2e10,1.25E-3,12345678901234567890,true,false,null],"b":{"c":"plain text here","d":"\u00e9\n\\"},"e":[[],{}]}`
	random := rand.New(rand.NewSource(1))
	for i := 0; i < 30000; i++ {
		value := []byte(seed)
		for edits := 1 + random.Intn(3); edits > 0; edits-- {
			if at := random.Intn(len(value)); random.Intn(3) == 0 {
				value = append(value[:at], value[at+1:]...)
			} else {
				value[at] = signs[random.Intn(len(signs))]
			}
		}
		saved := []byte(`{"id":"1:1","type":"FRAME","unknown":` + string(value) + `}`)
		_, err := figma.DecodeInParts(saved, 1+i%2)
		require.Equal(t, json.Valid(saved), err == nil, "%s: %v", value, err)
	}
}

func TestNumbersAreReadToTheLastBits(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for i := 0; i < 20000; i++ {
		text := strconv.FormatFloat(random.NormFloat64()*math.Pow(10, float64(random.Intn(14)-7)), "fe"[i%2], random.Intn(24)-1, 64)
		want, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		file, err := figma.Decode([]byte(`{"id":"1:1","type":"FRAME","strokeWeight":` + text + `}`))
		require.NoError(t, err)
		require.InDelta(t, want, file.Roots[0].StrokeWeight, math.Abs(want)*1e-15, text)
	}
}

func BenchmarkDecode(b *testing.B) {
	for _, megabytes := range []int{1, 10} {
		saved := sketch.Bulk(megabytes << 20)
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			b.SetBytes(int64(len(saved)))
			for i := 0; i < b.N; i++ {
				if _, err := figma.Decode(saved); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
