package geom

import (
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// Color is sRGB with straight alpha, each from 0 to 1.
type Color struct{ R, G, B, A float64 }

// The two ends of what an unknown picture can be.
var (
	Black = Color{0, 0, 0, 1}
	White = Color{1, 1, 1, 1}
)

// RGB is a colour as a screen shows it: opaque, eight bits a channel.
type RGB [3]uint8

// Over paints c on an opaque backdrop.
func (c Color) Over(backdrop Color) Color { return backdrop.Mix(Color{c.R, c.G, c.B, 1}, c.A) }

// Mix goes from c (at 0) to other (at 1).
func (c Color) Mix(other Color, t float64) Color {
	return Color{c.R + (other.R-c.R)*t, c.G + (other.G-c.G)*t, c.B + (other.B-c.B)*t, c.A + (other.A-c.A)*t}
}

// RGB drops the alpha and rounds.
func (c Color) RGB() RGB { return RGB{channel(c.R), channel(c.G), channel(c.B)} }

func channel(v float64) uint8 { return uint8(Max(0, Min(1, v))*255 + 0.5) }

// Color is the opaque colour.
func (c RGB) Color() Color {
	return Color{float64(c[0]) / 255, float64(c[1]) / 255, float64(c[2]) / 255, 1}
}

// Colorful is the colour for perceptual work.
func (c RGB) Colorful() colorful.Color {
	full := c.Color()
	return colorful.Color{R: full.R, G: full.G, B: full.B}
}

// Hex is the colour as #rrggbb.
func (c RGB) Hex() string { return c.Colorful().Hex() }

// ParseHex reads #rgb or #rrggbb.
func ParseHex(hex string) (RGB, error) {
	c, err := colorful.Hex(hex)
	return Color{c.R, c.G, c.B, 1}.RGB(), err
}

var (
	linear     [256]float64
	linearOnce sync.Once
)

// Luminance is WCAG's relative luminance.
func (c RGB) Luminance() float64 {
	linearOnce.Do(func() {
		for i := range linear {
			linear[i], _, _ = colorful.Color{R: float64(i) / 255}.LinearRgb()
		}
	})
	return 0.2126*linear[c[0]] + 0.7152*linear[c[1]] + 0.0722*linear[c[2]]
}

// Contrast is WCAG's ratio, from 1 to 21.
func Contrast(a, b RGB) float64 {
	x, y := a.Luminance()+0.05, b.Luminance()+0.05
	return Max(x, y) / Min(x, y)
}

// Apart is the greatest difference between the colours in any channel.
func Apart(a, b RGB) int {
	most := 0
	for i := range a {
		d := int(a[i]) - int(b[i])
		if d < 0 {
			d = -d
		}
		if d > most {
			most = d
		}
	}
	return most
}
