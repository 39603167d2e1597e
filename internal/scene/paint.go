package scene

import (
	"math"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// shade is the colour at a point, as far as the file tells. Each channel of the real colour lies
// between dark and light; likely is the best guess. Painting keeps that order, so the ends stay true bounds.
type shade struct{ dark, likely, light geom.Color }

// unknownShade is a picture, or whatever a transparent screen is put on.
var unknownShade = shade{geom.Black, geom.White, geom.White}

func (s shade) mix(other shade, t float64) shade {
	return shade{s.dark.Mix(other.dark, t), s.likely.Mix(other.likely, t), s.light.Mix(other.light, t)}
}

func (s shade) under(c geom.Color) shade {
	return shade{c.Over(s.dark), c.Over(s.likely), c.Over(s.light)}
}

// or widens the bounds to take in another possibility.
func (s shade) or(other shade) shade {
	s.dark = geom.Color{R: geom.Min(s.dark.R, other.dark.R), G: geom.Min(s.dark.G, other.dark.G), B: geom.Min(s.dark.B, other.dark.B), A: 1}
	s.light = geom.Color{R: geom.Max(s.light.R, other.light.R), G: geom.Max(s.light.G, other.light.G), B: geom.Max(s.light.B, other.light.B), A: 1}
	return s
}

// paintOver lays the layer's paints on the shade at a point.
func (l *Layer) paintOver(s shade, paints []figma.Paint, x, y float64) shade {
	for i := range paints {
		switch paint := &paints[i]; {
		case paint.Blends || l.Blends || paint.IsPicture():
			// The opaque extremes also bound a picture with transparent parts.
			s = s.mix(shade{geom.Black, s.likely, geom.White}, paint.Color.A)
		case paint.Gradient == nil:
			s = s.under(paint.Color)
		default:
			s = l.gradientOver(s, paint, x, y)
		}
	}
	return s
}

func (l *Layer) gradientOver(s shade, paint *figma.Paint, x, y float64) shade {
	faded := func(c geom.Color) shade {
		c.A *= paint.Color.A
		return s.under(c)
	}
	painted := faded(gradientAt(paint, (x-l.Box.X)/l.Box.W, (y-l.Box.Y)/l.Box.H))
	if l.Turned {
		// The file does not tell a turn from a flip, so any stop may lie here.
		for _, stop := range paint.Gradient.Stops {
			painted = painted.or(faded(stop.Color))
		}
	}
	return painted
}

// gradientAt is the colour at a point of the layer's unit square.
func gradientAt(paint *figma.Paint, x, y float64) geom.Color {
	handles, stops := &paint.Gradient.Handles, paint.Gradient.Stops
	x, y = x-handles[0].X, y-handles[0].Y
	ax, ay := handles[1].X-handles[0].X, handles[1].Y-handles[0].Y
	bx, by := handles[2].X-handles[0].X, handles[2].Y-handles[0].Y
	if math.Abs(ax*by-ay*bx) < 1e-12 {
		bx, by = -ay, ax
	}
	determinant := ax*by - ay*bx
	along, across := (x*by-y*bx)/determinant, (ax*y-ay*x)/determinant
	t := along
	switch paint.Type {
	case figma.PaintRadial:
		t = math.Hypot(along, across)
	case figma.PaintDiamond:
		t = math.Abs(along) + math.Abs(across)
	case figma.PaintAngular:
		t = math.Mod(math.Atan2(across, along)/(2*math.Pi)+1, 1)
	}
	if t <= stops[0].Position {
		return stops[0].Color
	}
	for i := 1; i < len(stops); i++ {
		if from, to := stops[i-1], stops[i]; t <= to.Position {
			return from.Color.Mix(to.Color, (t-from.Position)/(to.Position-from.Position))
		}
	}
	return stops[len(stops)-1].Color
}

// canvas paints layers in order at one point. A group with an opacity is painted in full, then faded
// toward what lay beneath it.
type canvas struct {
	shade
	open []openGroup
}

type openGroup struct {
	fader   *Layer
	beneath shade
}

func (c *canvas) reset() { c.shade, c.open = unknownShade, c.open[:0] }

// enter closes the groups that do not hold the layer and opens those that do; nil closes all.
func (c *canvas) enter(l *Layer) {
	for len(c.open) > 0 {
		top := c.open[len(c.open)-1]
		if l != nil && top.fader.Holds(l) {
			break
		}
		c.shade, c.open = top.beneath.mix(c.shade, top.fader.Opacity), c.open[:len(c.open)-1]
	}
	if l != nil {
		c.openUpTo(l.fader)
	}
}

func (c *canvas) openUpTo(fader *Layer) {
	if fader == nil || len(c.open) > 0 && c.open[len(c.open)-1].fader == fader {
		return
	}
	if !fader.IsRoot() {
		c.openUpTo(fader.Parent.fader)
	}
	c.open = append(c.open, openGroup{fader, c.shade})
}

// paint lays a surface on the canvas. A shape that may or may not be there is likely to be if it could hold the subject.
func (c *canvas) paint(l *Layer, shape outline, subject geom.Rect, x, y float64) {
	there := l.presenceAt(shape, x, y)
	if there == absent {
		return
	}
	c.enter(l)
	painted := l.paintOver(c.shade, l.Fills, x, y)
	switch {
	case there == present:
		c.shade = painted
	case l.Box.Holds(subject, 0):
		c.shade = painted.or(c.shade)
	default:
		c.shade = c.shade.or(painted)
	}
}
