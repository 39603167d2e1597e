package scene

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/sketch"
)

func build(design *sketch.Layer) *Scene { return New(design.File()) }

func ids(layers []*Layer) (all []string) {
	for _, l := range layers {
		all = append(all, l.ID)
	}
	return all
}

func TestAFileSplitsIntoScreens(t *testing.T) {
	section := sketch.Shape("SECTION", "Flow", 0, 0, 900, 900).Add(sketch.Frame("Cart", 0, 0, 375, 812).ID("2:1"))
	s := build(sketch.Document(sketch.Page("App", sketch.Screen(), sketch.Text("A note", 0, -40, 60, 20).ID("2:2"), section, sketch.Frame("Old", 0, 0, 9, 9).Hide())))
	assert.Equal(t, 7, s.Count)
	frames := s.Frames()
	require.Len(t, frames, 2)
	assert.Equal(t, []string{"1:1", "2:1", "App"}, []string{frames[0].Root.ID, frames[1].Root.ID, frames[1].Page})
	assert.True(t, s.Find("2:2").Screen.Loose)
	assert.Nil(t, s.Find("9:9"))
}

func TestReversedStackingPaintsTheFirstChildLast(t *testing.T) {
	s := build(sketch.Screen(sketch.Rect("Cover", 0, 100, 200, 40, "#000000").ID("2:1"), sketch.Text("Under", 10, 110, 60, 20).ID("2:2"), sketch.Text("Next", 10, 200, 60, 20).ID("2:3")).
		Column(0).Set("itemReverseZIndex", true))
	assert.Equal(t, "2:1", s.Find("2:2").Sight().CoveredBy.ID)
	assert.Equal(t, []string{"2:2"}, ids(s.Find("2:1").Neighbors(1)))
	assert.Equal(t, []string{"2:2"}, ids(s.Find("2:3").Neighbors(1)))
}

func TestRunsCountUTF16Units(t *testing.T) {
	s := build(sketch.Text("👋 hi all", 0, 0, 60, 20).Set("characterStyleOverrides", []int{0, 0, 0, 5, 5}).
		Set("styleOverrideTable", sketch.Fields{"5": sketch.Fields{"fontWeight": 700}}))
	var got []string
	for _, run := range s.Roots[0].Runs() {
		got = append(got, fmt.Sprint(run.Text, "/", run.Style.Size, "/", run.Style.Weight))
	}
	assert.Equal(t, []string{"👋 /16/400", "hi/16/700", " all/16/400"}, got)
}

func TestWhatIsArt(t *testing.T) {
	vector := func(x float64) *sketch.Layer { return sketch.Shape("VECTOR", "Vector", x, 100, 20, 20).Fill("#000000") }
	icon := func(x float64) *sketch.Layer { return sketch.Shape("INSTANCE", "Icon", x, 100, 20, 20).Add(vector(x)) }
	box := func(x float64) *sketch.Layer { return sketch.Rect("Digit", x, 100, 40, 40, "#eeeeee") }
	for name, c := range map[string]struct {
		kids []*sketch.Layer
		art  bool
	}{
		"a drawing":             {[]*sketch.Layer{vector(0), box(30)}, true},
		"turned boxes":          {[]*sketch.Layer{box(0).Set("rotation", 0.7), box(30)}, true},
		"a row of icons":        {[]*sketch.Layer{icon(0), icon(40)}, false},
		"a row of icon frames":  {[]*sketch.Layer{icon(0).Set("type", "FRAME"), icon(40).Set("type", "FRAME")}, false},
		"a sheet of components": {[]*sketch.Layer{icon(0).Set("type", "COMPONENT"), icon(40).Set("type", "COMPONENT")}, false},
		"a row of boxes":        {[]*sketch.Layer{box(0), box(50)}, false},
		"shapes and words":      {[]*sketch.Layer{vector(0), sketch.Text("Hi", 30, 100, 20, 20)}, false},
	} {
		assert.Equal(t, c.art, build(sketch.Screen(sketch.Frame("Holder", 0, 100, 200, 80).ID("2:1").Add(c.kids...))).Find("2:1").Art, name)
	}
}

func TestWhatIsChrome(t *testing.T) {
	for name, c := range map[string]struct {
		layer  *sketch.Layer
		chrome bool
	}{
		"a named status bar":     {sketch.Frame("iOS/StatusBar", 0, 0, 375, 44), true},
		"an unnamed one":         {sketch.Frame("Top", 0, 0, 375, 44).Add(sketch.Text("9:41 AM", 20, 14, 50, 16)), true},
		"a home indicator":       {sketch.Rect("Line", 120.5, 799, 134, 5, "#000000"), true},
		"a keyboard":             {sketch.Frame("Keyboard / Light", 0, 520, 375, 292), true},
		"one with few keys":      {sketch.Frame("Keyboard", 0, 520, 375, 292).Add(sketch.Text("space", 160, 740, 50, 16)), true},
		"an editor's status bar": {sketch.Frame("Status bar", 0, 780, 375, 32).Add(sketch.Text("Saved", 8, 786, 40, 16)), false},
		"a card about keyboards": {sketch.Frame("Keyboard offer", 0, 200, 375, 200).Add(sketch.Text("Half price", 8, 210, 80, 16)), false},
		"a time in the content":  {sketch.Text("9:41", 20, 300, 40, 16), false},
	} {
		assert.Equal(t, c.chrome, build(sketch.Screen(c.layer.ID("2:1"))).Find("2:1").Chrome, name)
	}
}

func TestAGridHasRowsAndColumnsOfPeers(t *testing.T) {
	screen := sketch.Screen(sketch.Text("Title", 16, 70, 60, 20))
	for i := 0; i < 6; i++ {
		screen.Add(sketch.Rect("Tile", float64(16+100*(i%3)), float64(100+100*(i/3)), 80, 80, "#eeeeee").ID(fmt.Sprint("2:", i)))
	}
	var got []string
	for _, peers := range build(screen).Roots[0].PeerSets(2) {
		got = append(got, fmt.Sprint(ids(peers.Items), peers.Column, peers.Gaps()))
	}
	assert.Equal(t, []string{
		"[2:0 2:1 2:2] false [20 20]", "[2:3 2:4 2:5] false [20 20]", "[2:0 2:3] true [20]", "[2:1 2:4] true [20]", "[2:2 2:5] true [20]",
	}, got)
}

func TestAnIndexFindsWhatAFullSearchFinds(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	box := func() geom.Rect {
		return geom.Rect{X: 1000 * random.Float64(), Y: 1000 * random.Float64(), W: 80 * random.Float64(), H: 80 * random.Float64()}
	}
	boxOf := func(l *Layer) geom.Rect { return l.Box }
	for _, count := range []int{0, 1, 8, 9, 64, 65, 700} {
		layers := make([]*Layer, count)
		for i := range layers {
			layers[i] = &Layer{Node: &figma.Node{ID: fmt.Sprint(i), Box: box()}, Order: int32(i)}
		}
		ordered, spatial := NewIndex(layers, boxOf), NewSpatialIndex(layers, boxOf)
		for i := 0; i < 200; i++ {
			query := box()
			var want, forward, backward, scattered []*Layer
			for _, l := range layers {
				if l.Box.Overlaps(query) {
					want = append(want, l)
				}
			}
			ordered.Each(query, func(l *Layer) bool { forward = append(forward, l); return true })
			ordered.scan(count-1, -1, query, func(l *Layer) bool { backward = append([]*Layer{l}, backward...); return true })
			spatial.Each(query, func(l *Layer) bool { scattered = append(scattered, l); return true })
			require.Equal(t, ids(want), ids(forward))
			require.Equal(t, ids(want), ids(backward))
			require.ElementsMatch(t, ids(want), ids(scattered))
		}
	}
}

func TestContrastBoundsHoldForAnyPicture(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	hex := func() string { return fmt.Sprintf("#%06x", random.Intn(1<<24)) }
	for i := 0; i < 500; i++ {
		wash, ink, opacity := sketch.Solid(hex(), random.Float64()), hex(), 0.2+0.8*random.Float64()
		measure := func(picture sketch.Fields) Contrast {
			l := build(sketch.Screen(sketch.Rect("Photo", 0, 100, 200, 80, "#000000").Paints(picture),
				sketch.Frame("Caption", 0, 100, 200, 80).Paints(wash).Set("opacity", opacity).Add(sketch.Text("Hi", 10, 110, 20, 20).ID("2:1").Fill(ink)))).Find("2:1")
			contrast, seen := l.RunContrast(&l.Runs()[0], nil)
			require.True(t, seen)
			return contrast
		}
		grey := random.Intn(256)
		bounds, exact := measure(sketch.Photo()), measure(sketch.Solid(fmt.Sprintf("#%02x%02[1]x%02[1]x", grey), 1))
		require.True(t, exact.Settled())
		// Translucent text shifts with its backdrop, which bends the curve between the two ends a little.
		require.True(t, exact.Ratio >= 0.9*bounds.Least && exact.Ratio <= 1.1*bounds.Most, "%+v is outside %+v", exact, bounds)
	}
}

func TestARenderMustFitItsFrame(t *testing.T) {
	root := build(sketch.Screen()).Roots[0]
	encode := func(width, height int) []byte {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
		return file.Bytes()
	}
	render, err := NewRender(root, encode(563, 1218))
	require.NoError(t, err)
	assert.Equal(t, image.Rect(15, 30, 165, 60), render.PixelBox(geom.Rect{X: 10, Y: 20, W: 100, H: 20}))
	_, err = NewRender(root, encode(750, 750))
	assert.EqualError(t, err, `The render is 750×750, which does not match the 375×812 of "Checkout"`)
	_, err = NewRender(root, []byte("<html>"))
	assert.EqualError(t, err, "The render is not a PNG or JPEG image")
}

func TestALongPathKeepsItsEnds(t *testing.T) {
	inner := sketch.Text("Deep\n down", 0, 100, 40, 20).ID("2:1")
	for i := 9; i > 0; i-- {
		inner = sketch.Frame(fmt.Sprint(i), 0, 100, 40, 20).Add(inner)
	}
	assert.Equal(t, "Checkout / … / 3 / 4 / 5 / 6 / 7 / 8 / 9 / Deep down", build(sketch.Screen(inner)).Find("2:1").Path())
}

func TestACrowdedScreenIsSeenLikeAnyOther(t *testing.T) {
	screen := sketch.Screen(sketch.Rect("Card", 0, 100, 200, 40, "#000000").ID("2:1"), sketch.Text("Hi", 10, 110, 20, 20).ID("2:2"))
	for i := 0; i <= manySurfaces; i++ {
		screen.Add(sketch.Rect("Dot", float64(i*37%370), float64(200+i*53%500), 4, 4, "#000000"))
	}
	sight := build(screen.Add(sketch.Rect("Cover", 0, 100, 100, 40, "#ffffff").ID("2:3"))).Find("2:2").Sight()
	assert.Equal(t, []string{"2:1", "2:3"}, ids(append(sight.Beneath, sight.CoveredBy)))
}
