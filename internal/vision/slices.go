package vision

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// A model spends the same tokens on an image of any size, so a tall page sent whole is too small to read.
const (
	// A slice is twice as tall as it is wide, within these heights in pixels.
	minSliceHeight, maxSliceHeight = 1536, 3072
	// sliceSlack lets an image that is only a little taller than one slice go whole.
	sliceSlack = 1.25
	// sliceOverlap, in pixels, shows a line of text that one slice cuts whole in the next.
	sliceOverlap = 96
	// MaxSlices bounds the cost of a very long page, whose slices grow taller instead.
	MaxSlices = 8
)

// Slice is a band across a render.
type Slice struct {
	MIMEType string
	Data     []byte
	// Area is the part of the page that it shows.
	Area geom.Rect
}

// Slices cuts a tall render into overlapping bands, from the top. Any other is returned as it is, undecoded.
func Slices(render *scene.Render) ([]Slice, error) {
	count := sliceCount(render.Width, render.Height)
	if count == 1 {
		if render.MIME == "image/png" && !bytes.Contains(render.Encoded[len(render.Encoded)/2:], []byte("IEND")) {
			// It lacks its end, which decoding will explain.
			if _, err := render.Pixels(); err != nil {
				return nil, err
			}
		}
		return []Slice{{render.MIME, render.Encoded, render.Area}}, nil
	}
	pixels, err := render.Pixels()
	if err != nil {
		return nil, err
	}
	scale := render.Area.H / float64(render.Height)
	slices := make([]Slice, count)
	var encoders errgroup.Group
	for i := range slices {
		slice := &slices[i]
		band := image.Rect(0, i*render.Height/count-sliceOverlap/2, render.Width, (i+1)*render.Height/count+sliceOverlap/2).Intersect(pixels.Bounds())
		encoders.Go(func() error {
			var encoded bytes.Buffer
			err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, pixels.(croppable).SubImage(band))
			area := geom.Rect{X: render.Area.X, Y: render.Area.Y + scale*float64(band.Min.Y), W: render.Area.W, H: scale * float64(band.Dy())}
			*slice = Slice{"image/png", encoded.Bytes(), area}
			return err
		})
	}
	return slices, encoders.Wait()
}

// Tall reports whether Slices has to cut the render.
func Tall(render *scene.Render) bool { return sliceCount(render.Width, render.Height) > 1 }

func sliceCount(width, height int) int {
	slices := float64(height) / math.Min(maxSliceHeight, math.Max(minSliceHeight, 2*float64(width)))
	if slices <= sliceSlack {
		return 1
	}
	return int(math.Min(MaxSlices, math.Ceil(slices)))
}

// croppable is what every decoded PNG and JPEG is.
type croppable interface {
	SubImage(image.Rectangle) image.Image
}
