package preview

import (
	"math"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// hairline is the thickness, in px, under which a box is a line.
const hairline = 0.01

// shape is a layer's outline: a box or an ellipse, turned about its middle.
type shape struct {
	geom.Rect
	radii   [4]float64
	ellipse bool
	// angle is in radians, clockwise.
	angle float64
}

func shapeOf(l *scene.Layer, angle float64) shape {
	s := shape{Rect: l.Box, radii: l.Radii, ellipse: l.Type == figma.TypeEllipse || l.LikelyOval()}
	if angle == 0 {
		return s
	}
	// The file has only the upright box around a turned layer, so the layer's own size is solved from it.
	sin, cos := math.Abs(math.Sin(angle)), math.Abs(math.Cos(angle))
	var w, h float64
	switch determinant := cos*cos - sin*sin; {
	case l.Type == figma.TypeLine:
		w = math.Hypot(s.W, s.H)
	case math.Abs(determinant) < 0.01:
		// At 45 degrees only the sum of the sides is known; such layers are mostly diamonds.
		w = s.W / (sin + cos)
		h = w
	default:
		w, h = (s.W*cos-s.H*sin)/determinant, (s.H*cos-s.W*sin)/determinant
	}
	if w < -0.5 || h < -0.5 {
		return s // no turned box fits: the layer is skewed or mirrored
	}
	w, h = geom.Max(0, w), geom.Max(0, h)
	s.Rect, s.angle = geom.Rect{X: s.CenterX() - w/2, Y: s.CenterY() - h/2, W: w, H: h}, angle
	return s
}

func (s shape) isLine() bool { return s.W < hairline || s.H < hairline }

// grow moves the top, right, bottom and left edges outward, each by its share of the side's weight.
func (s shape) grow(sides [4]float64, share float64) shape {
	top, right, bottom, left := sides[0]*share, sides[1]*share, sides[2]*share, sides[3]*share
	s.Rect = geom.Rect{X: s.X - left, Y: s.Y - top, W: s.W + left + right, H: s.H + top + bottom}
	for corner, radius := range s.radii {
		if radius > 0 {
			s.radii[corner] = geom.Max(0, radius+share*geom.Max(sides[corner], sides[(corner+3)%4]))
		}
	}
	return s
}

// outline writes the shape as path data, before it is turned.
func (d *drawing) outline(s shape) {
	switch {
	case s.Empty():
	case s.ellipse:
		d.put("M%v %va%v %v 0 1 0 %v 0a%v %v 0 1 0 %v 0z", s.X, s.CenterY(), s.W/2, s.H/2, s.W, s.W/2, s.H/2, -s.W)
	case s.radii == [4]float64{}:
		d.put("M%v %vh%vv%vh%vz", s.X, s.Y, s.W, s.H, -s.W)
	default:
		r := s.fittedRadii()
		d.put("M%v %vH%va%v %v 0 0 1 %v %v", s.X+r[0], s.Y, s.Right()-r[1], r[1], r[1], r[1], r[1])
		d.put("V%va%v %v 0 0 1 %v %v", s.Bottom()-r[2], r[2], r[2], -r[2], r[2])
		d.put("H%va%v %v 0 0 1 %v %v", s.X+r[3], r[3], r[3], -r[3], -r[3])
		d.put("V%va%v %v 0 0 1 %v %vz", s.Y+r[0], r[0], r[0], r[0], -r[0])
	}
}

// fittedRadii shrinks the corners that would overlap along a side, as a pill's radius of 999 does.
func (s shape) fittedRadii() (fitted [4]float64) {
	sides := [4]float64{s.W, s.H, s.W, s.H}
	for i, radius := range s.radii {
		if radius > 0 {
			next, previous := (i+1)%4, (i+3)%4
			room := geom.Min(sides[i]/(radius+s.radii[next]), sides[previous]/(radius+s.radii[previous]))
			fitted[i] = radius * geom.Min(1, room)
		}
	}
	return fitted
}

// turn writes the attribute that turns an element with the shape.
func (d *drawing) turn(s shape) {
	if s.angle != 0 {
		d.put(` transform="rotate(%v %v %v)"`, s.angle*180/math.Pi, s.CenterX(), s.CenterY())
	}
}

// openClip starts a group that is cut to the shape.
func (d *drawing) openClip(s shape) {
	id := d.newID()
	d.put(`<clipPath id="%s"><path d="`, id)
	d.outline(s)
	d.put(`"`)
	d.turn(s)
	d.put(`/></clipPath><g clip-path="url(#%s)">`, id)
}
