package scene

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // Figma renders either format
	_ "image/png"
	"math"
	"sync"
	"sync/atomic"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/geom"
)

// MaxRenderPixels is a little above the 32 megapixels at which Figma shrinks a render.
const MaxRenderPixels = 40_000_000

// Render is Figma's picture of one layer. Its pixels are decoded only if someone looks at them.
type Render struct {
	// Of is the layer that it shows, and Area the part of the page.
	Of   *Layer
	Area geom.Rect
	// Encoded is the file, of the type MIME.
	Encoded       []byte
	MIME          string
	Width, Height int

	once   sync.Once
	pixels image.Image
	// failure holds the *apperr.Error of a failed decoding.
	failure atomic.Value
}

const renderHint = "Export the same frame from Figma as a PNG, at any scale."

// NewRender checks, without decoding it, that a PNG or JPEG is of a bearable size and has the layer's proportions.
func NewRender(of *Layer, encoded []byte) (*Render, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(encoded))
	if err != nil {
		return nil, apperr.New(apperr.Invalid, "The render is not a PNG or JPEG image", renderHint).Because(err)
	}
	if float64(config.Width)*float64(config.Height) > MaxRenderPixels {
		return nil, apperr.New(apperr.TooLarge,
			fmt.Sprintf("The render has %d×%d pixels; the limit is %d megapixels", config.Width, config.Height, MaxRenderPixels/1_000_000),
			"Export it at a smaller scale.")
	}
	for _, area := range []geom.Rect{of.Extent(), of.Box} {
		// Figma rounds each side up to a whole pixel, of the page and of the image.
		scale := float64(config.Width) / area.W
		if !area.Empty() && math.Abs(area.H*scale-float64(config.Height)) <= (1+scale)*(1+area.H/area.W) {
			return &Render{Of: of, Area: area, Encoded: encoded, MIME: "image/" + format, Width: config.Width, Height: config.Height}, nil
		}
	}
	return nil, apperr.New(apperr.Invalid, fmt.Sprintf("The render is %d×%d, which does not match the %.0f×%.0f of %s",
		config.Width, config.Height, of.Extent().W, of.Extent().H, apperr.Quote(of.Name)), renderHint)
}

// Pixels decodes the image, once.
func (r *Render) Pixels() (image.Image, error) {
	r.once.Do(func() {
		var err error
		if r.pixels, _, err = image.Decode(bytes.NewReader(r.Encoded)); err != nil {
			r.failure.Store(apperr.New(apperr.Invalid, "The render is damaged or cut off", renderHint).Because(err))
		}
	})
	return r.pixels, r.Err()
}

// Err is the failure of an earlier call of Pixels.
func (r *Render) Err() error {
	if r == nil {
		return nil
	}
	err, _ := r.failure.Load().(error)
	return err
}

// PixelBox is where a box of the page lies in the image.
func (r *Render) PixelBox(box geom.Rect) image.Rectangle {
	sx, sy := float64(r.Width)/r.Area.W, float64(r.Height)/r.Area.H
	box = box.Intersect(r.Area)
	return image.Rect(int(math.Round((box.X-r.Area.X)*sx)), int(math.Round((box.Y-r.Area.Y)*sy)),
		int(math.Round((box.Right()-r.Area.X)*sx)), int(math.Round((box.Bottom()-r.Area.Y)*sy)))
}

func (r *Render) shows(l *Layer) bool { return r != nil && r.Of.Holds(l) }
