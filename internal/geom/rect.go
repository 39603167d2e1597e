// Package geom holds boxes and colours.
package geom

import "math"

// Rect is an upright box in page coordinates.
type Rect struct{ X, Y, W, H float64 }

// Everywhere holds every box that a design can have.
var Everywhere = Rect{-1e10, -1e10, 2e10, 2e10}

// Right is the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom is the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// CenterX is the x of the middle.
func (r Rect) CenterX() float64 { return r.X + r.W/2 }

// CenterY is the y of the middle.
func (r Rect) CenterY() float64 { return r.Y + r.H/2 }

// Area is width times height.
func (r Rect) Area() float64 { return r.W * r.H }

// Empty reports whether the box covers nothing.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Has reports whether the point is in the box.
func (r Rect) Has(x, y float64) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Overlaps reports whether the boxes share more than an edge.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.X+o.W && o.X < r.X+r.W && r.Y < o.Y+o.H && o.Y < r.Y+r.H
}

// Holds reports whether o sticks out of r by no more than slack.
func (r Rect) Holds(o Rect, slack float64) bool {
	return o.X >= r.X-slack && o.Y >= r.Y-slack && o.Right() <= r.Right()+slack && o.Bottom() <= r.Bottom()+slack
}

// Intersect is the part that the boxes share; it is Empty if there is none.
func (r Rect) Intersect(o Rect) Rect {
	x, y := Max(r.X, o.X), Max(r.Y, o.Y)
	return Rect{x, y, Max(0, Min(r.Right(), o.Right())-x), Max(0, Min(r.Bottom(), o.Bottom())-y)}
}

// Union is the least box that holds both.
func (r Rect) Union(o Rect) Rect {
	x, y := Min(r.X, o.X), Min(r.Y, o.Y)
	return Rect{x, y, Max(r.Right(), o.Right()) - x, Max(r.Bottom(), o.Bottom()) - y}
}

// Grow moves every edge outward.
func (r Rect) Grow(by float64) Rect { return Rect{r.X - by, r.Y - by, r.W + 2*by, r.H + 2*by} }

// Transpose swaps the axes, so that code written for rows serves columns.
func (r Rect) Transpose() Rect { return Rect{r.Y, r.X, r.H, r.W} }

// Distance is how far the point is from the box, or 0 inside it.
func (r Rect) Distance(x, y float64) float64 {
	return math.Hypot(Max(0, Max(r.X-x, x-r.Right())), Max(0, Max(r.Y-y, y-r.Bottom())))
}

// Min is math.Min without its special cases, which keep it from being inlined.
func Min(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// Max is the counterpart of Min.
func Max(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// Near reports whether a and b differ by no more than slack.
func Near(a, b, slack float64) bool { return math.Abs(a-b) <= slack }

// Round keeps the two decimals that Figma shows.
func Round(v float64) float64 { return float64(int64(math.Round(v*100))) / 100 }
