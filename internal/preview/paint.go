package preview

import (
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// imageGrey stands in for a picture, which the JSON does not hold.
var imageGrey = geom.RGB{154, 160, 172}

// ink is the value of a fill attribute, with its opacity.
type ink struct {
	color   string
	opacity float64
}

func flat(c geom.Color) ink { return ink{c.RGB().Hex(), c.A} }

func (d *drawing) putInk(i ink) {
	d.put(` fill="%s"`, i.color)
	if i.opacity < 1 {
		d.put(` fill-opacity="%v"`, i.opacity)
	}
}

// inkOf defines what a paint needs, laid over the box.
func (d *drawing) inkOf(paint figma.Paint, box geom.Rect) ink {
	switch {
	case paint.Type == figma.PaintSolid:
		return flat(paint.Color)
	case paint.Gradient == nil:
		return ink{imageGrey.Hex(), paint.Color.A}
	}
	// SVG has no angular or diamond gradient; the nearest kind that it has keeps their colours.
	kind, extent := "linearGradient", `x1="0" y1="0" x2="1" y2="0"`
	if paint.Type == figma.PaintRadial || paint.Type == figma.PaintDiamond {
		kind, extent = "radialGradient", `cx="0" cy="0" r="1"`
	}
	id, at := d.newID(), paint.Gradient.Handles
	w, h := geom.Max(box.W, 1), geom.Max(box.H, 1)
	d.put(`<%s id="%s" gradientUnits="userSpaceOnUse" `+extent+` gradientTransform="matrix(%v %v %v %v %v %v)">`, kind, id,
		(at[1].X-at[0].X)*w, (at[1].Y-at[0].Y)*h, (at[2].X-at[0].X)*w, (at[2].Y-at[0].Y)*h, box.X+at[0].X*w, box.Y+at[0].Y*h)
	for _, stop := range paint.Gradient.Stops {
		d.put(`<stop offset="%v" stop-color="%s" stop-opacity="%v"/>`, stop.Position, stop.Color.RGB().Hex(), stop.Color.A)
	}
	d.put(`</%s>`, kind)
	return ink{"url(#" + id + ")", paint.Color.A}
}

// inkOfAll is one ink for a stack of paints: their blend if they are plain colours, else the top one.
func (d *drawing) inkOfAll(paints []figma.Paint, box geom.Rect) ink {
	var blend geom.Color
	for _, paint := range paints {
		if paint.Type != figma.PaintSolid {
			return d.inkOf(paints[len(paints)-1], box)
		}
		alpha := blend.A + paint.Color.A*(1-blend.A)
		blend = blend.Mix(paint.Color, paint.Color.A/alpha)
		blend.A = alpha
	}
	return flat(blend)
}

// area paints what lies in one outline, or between two; they turn with s.
func (d *drawing) area(i ink, s shape, outlines ...shape) {
	d.put(`<path d="`)
	for _, outline := range outlines {
		d.outline(outline)
	}
	d.put(`"`)
	d.putInk(i)
	d.turn(s)
	d.put(`/>`)
}

func (d *drawing) fills(n *figma.Node, s shape) {
	for _, paint := range n.Fills {
		d.area(d.inkOf(paint, s.Rect), s, s)
	}
}

// strokes paints the ring between two outlines, which serves every alignment and a weight for each side.
func (d *drawing) strokes(n *figma.Node, s shape) {
	sides := [4]float64{n.StrokeWeight, n.StrokeWeight, n.StrokeWeight, n.StrokeWeight}
	copy(sides[:], n.StrokeSides)
	outside := 0.0
	switch {
	case s.isLine():
		outside = 0.5
		if s.W > s.H {
			sides[1], sides[3] = 0, 0
		} else {
			sides[0], sides[2] = 0, 0
		}
	case n.StrokeAlign == figma.StrokeCenter:
		outside = 0.5
	case n.StrokeAlign == figma.StrokeOutside:
		outside = 1
	}
	for _, paint := range n.Strokes {
		d.area(d.inkOf(paint, s.Rect), s, s.grow(sides, outside), s.grow(sides, outside-1))
	}
}
