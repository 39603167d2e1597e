package scene

import (
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// Edge is a side of a box.
type Edge string

// The edges.
const (
	Left   Edge = "left"
	Right  Edge = "right"
	Top    Edge = "top"
	Bottom Edge = "bottom"
)

var edges = [...]Edge{Right, Left, Bottom, Top}

// Sideways reports whether the edge is the left or the right one.
func (e Edge) Sideways() bool { return e == Left || e == Right }

// Past is how far inner reaches beyond this edge of outer; it is negative where there is room.
func (e Edge) Past(inner, outer geom.Rect) float64 {
	switch e {
	case Left:
		return outer.X - inner.X
	case Right:
		return inner.Right() - outer.Right()
	case Top:
		return outer.Y - inner.Y
	}
	return inner.Bottom() - outer.Bottom()
}

// Cut is a part of a layer that a frame or mask takes away.
type Cut struct {
	// By is the clipping frame or the mask.
	By   *Layer
	Edge Edge
	// Lost is how far the layer reaches past that edge.
	Lost float64
	// Whole is true when nothing of the layer is left.
	Whole bool
}

// minCut is the least loss that shows.
const minCut = 1

// Cut returns the layer's greatest cut, if it has one. For text only glyphs count, not an empty part of its box.
func (l *Layer) Cut() (cut Cut, found bool) {
	if l.Concealed || !l.HasBox {
		return cut, false
	}
	glyphs := l.Glyphs()
	for _, edge := range edges {
		lost := edge.Past(glyphs, l.Clip)
		// Figma's measure of the glyphs ends exactly at a clip that cuts them; the box tells how much more there was.
		if l.Text != nil && l.HasRender && geom.Near(lost, 0, 0.02) {
			if lost = edge.Past(l.Box, l.Clip); !edge.Sideways() {
				lost -= geom.Max(0, l.LineHeight()-l.Text.Style.Size) / 2
			}
		}
		if lost > minCut && lost > cut.Lost {
			cut.Edge, cut.Lost = edge, lost
		}
	}
	if cut.Lost == 0 {
		return cut, false
	}
	cut.By = l.ClipperAt(cut.Edge)
	cut.Whole = l.Text != nil && l.Ink().Empty() || !l.Box.Grow(0.01).Overlaps(l.Clip)
	return cut, cut.By != nil
}

// ClipperAt returns the frame or mask that bounds the layer most tightly at the edge, or nil.
func (l *Layer) ClipperAt(edge Edge) (tightest *Layer) {
	consider := func(clipper *Layer) {
		if tightest == nil || edge.Past(clipper.Box, tightest.Box) < -0.01 {
			tightest = clipper
		}
	}
	for mask := l.mask; mask != nil; mask = mask.mask {
		consider(mask)
	}
	for at := l; !at.IsRoot(); at = at.Parent {
		if holder := at.Parent; holder.Clips && holder.HasBox && holder.Type != figma.TypeGroup {
			consider(holder)
		}
	}
	return tightest
}

// Scrolls reports whether a frame around the layer scrolls toward the edge.
func (l *Layer) Scrolls(edge Edge) bool {
	for at := l; !at.IsRoot(); at = at.Parent {
		if edge.Sideways() && at.Parent.ScrollsX || !edge.Sideways() && at.Parent.ScrollsY {
			return true
		}
	}
	return false
}
