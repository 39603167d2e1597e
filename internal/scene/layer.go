package scene

import (
	"sort"
	"strings"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
)

// Layer is a node with what it inherits and what it amounts to.
type Layer struct {
	*figma.Node
	Parent *Layer
	// Kids matches Children.
	Kids   []*Layer
	Screen *Screen
	// Instance is the outermost instance that the layer is, or is inside.
	Instance *Layer
	// Clip is what its clipping ancestors and masks let through.
	Clip geom.Rect
	// Alpha is its opacity times that of its ancestors.
	Alpha float64
	// Shape is equal for layers that are built alike, whatever their names, sizes and colours.
	Shape uint64
	// Order is its place in Screen.All, and End the place after its last descendant.
	Order, End int32
	// TextCount counts the unconcealed texts that it is or holds. Parts counts such layers, with an icon as one.
	TextCount, Parts int32
	// Named is what its name says that it is.
	Named Kind
	// Concealed is true if it or an ancestor is switched off or has no opacity.
	Concealed bool
	// Art marks an icon or illustration, and InArt the shapes inside one.
	Art, InArt bool
	// Chrome marks the status bar, home indicator and keyboard, and all inside them.
	Chrome bool
	// InComponent is true in and on a main component or a set of them.
	InComponent bool
	// Turned is true if it or an ancestor is rotated, and Tilted if by other than quarter turns.
	Turned, Tilted bool

	// mask is the nearest mask over the layer; that mask's own is the next.
	mask *Layer
	// fader is the nearest ancestor, or the layer itself, with an opacity below 1.
	fader *Layer
	// stencil marks masks and the operands of a boolean: they give shape, and paint nothing.
	stencil  bool
	freeForm bool
	// intricate marks a layer with too many veils, which are the masks and faders over it, or too many paints to composite.
	intricate     bool
	veils, textAt int32
}

// IsContainer reports whether the layer's type is one that holds others.
func (l *Layer) IsContainer() bool { return isContainer(l.Node) }

func isContainer(n *figma.Node) bool {
	switch n.Type {
	case figma.TypeFrame, figma.TypeGroup, figma.TypeInstance, figma.TypeComponent, figma.TypeComponentSet, figma.TypeSlot:
		return true
	}
	return false
}

// IsRoot reports whether the layer is its screen's root.
func (l *Layer) IsRoot() bool { return l.Order == 0 }

// Off reports whether the layer itself is switched off or has no opacity.
func (l *Layer) Off() bool { return l.Hidden || l.Opacity == 0 }

// HasText reports whether the layer is a text that holds more than white space.
func (l *Layer) HasText() bool { return l.Text != nil && strings.TrimSpace(l.Text.Characters) != "" }

// Stroked reports whether the layer draws an outline.
func (l *Layer) Stroked() bool {
	return len(l.Strokes) > 0 && (l.StrokeWeight > 0 || l.StrokeSides != nil)
}

// Paints reports whether the layer itself puts colour on the screen.
func (l *Layer) Paints() bool {
	return !l.Concealed && !l.stencil && l.Type != figma.TypeGroup && (len(l.Fills) > 0 || l.Stroked())
}

// Holds reports whether other is l or lies inside it, on the same screen.
func (l *Layer) Holds(other *Layer) bool {
	return l.Screen == other.Screen && l.Order <= other.Order && other.Order < l.End
}

// Subtree is the layer and its descendants on its screen, in paint order.
func (l *Layer) Subtree() []Layer { return l.Screen.All[l.Order:l.End] }

// VisibleKids is the children that are not concealed, are not masks and have a box.
func (l *Layer) VisibleKids() []*Layer {
	visible := func(kid *Layer) bool { return !kid.Concealed && !kid.IsMask && kid.HasBox }
	for i, kid := range l.Kids {
		if visible(kid) {
			continue
		}
		kids := append(make([]*Layer, 0, len(l.Kids)-1), l.Kids[:i]...)
		for _, kid := range l.Kids[i+1:] {
			if visible(kid) {
				kids = append(kids, kid)
			}
		}
		return kids
	}
	return l.Kids[:len(l.Kids):len(l.Kids)]
}

// Neighbors is the layer's visible siblings that lie within reach of it in the list of layers.
func (l *Layer) Neighbors(reach int) (near []*Layer) {
	if l.IsRoot() || l.Screen.Loose {
		return nil
	}
	kids := l.Parent.Kids
	reversed := kids[0].Order > kids[len(kids)-1].Order
	at := sort.Search(len(kids), func(i int) bool { return kids[i] == l || kids[i].Order > l.Order != reversed })
	for i := at - reach; i <= at+reach; i++ {
		if i >= 0 && i < len(kids) && i != at && !kids[i].Concealed {
			near = append(near, kids[i])
		}
	}
	return near
}

// Owns reports whether a fault in any of the fields can be mended on this layer:
// on and inside an instance they belong to the main component, unless overridden.
func (l *Layer) Owns(fields ...string) bool {
	if l.Instance == nil {
		return true
	}
	for holder := l; holder != l.Instance.Parent; holder = holder.Parent {
		for _, overridden := range holder.Overrides[l.ID] {
			for _, field := range fields {
				if field == overridden {
					return true
				}
			}
		}
	}
	return false
}

// Solid returns the layer's fill if the top one is a plain colour.
func (l *Layer) Solid() (geom.Color, bool) {
	if len(l.Fills) == 0 || l.Fills[len(l.Fills)-1].Type != figma.PaintSolid {
		return geom.Color{}, false
	}
	return l.Fills[len(l.Fills)-1].Color, true
}

// Radius is the greatest corner radius as drawn: never more than half the shorter side.
func (l *Layer) Radius() float64 {
	radius := geom.Max(geom.Max(l.Radii[0], l.Radii[1]), geom.Max(l.Radii[2], l.Radii[3]))
	return geom.Min(radius, geom.Min(l.Box.W, l.Box.H)/2)
}

// Extent is what Figma's render of the layer covers.
func (l *Layer) Extent() geom.Rect {
	if l.HasRender {
		return l.Render
	}
	return l.Box
}

// Bounds is the layer's box for a report, or nil if it has none.
func (l *Layer) Bounds() *finding.Bounds {
	if !l.HasBox {
		return nil
	}
	return BoundsOf(l.Box)
}

// BoundsOf is a box as a report gives it.
func BoundsOf(box geom.Rect) *finding.Bounds {
	return &finding.Bounds{X: geom.Round(box.X), Y: geom.Round(box.Y), Width: geom.Round(box.W), Height: geom.Round(box.H)}
}

// Limits on what a report repeats of a name or a path; a text layer is often named after all of its copy.
const (
	maxTitle     = 60
	maxPathSteps = 8
)

// Title is the layer's name, short enough for a message.
func (l *Layer) Title() string { return Excerpt(l.Name, maxTitle) }

// Path names the way from the screen to the layer, leaving out the middle of a long one.
func (l *Layer) Path() string {
	steps := make([]string, maxPathSteps+2)
	first := len(steps)
	at := l
	for ; !at.IsRoot() && first > 2; at = at.Parent {
		first--
		steps[first] = at.Title()
	}
	if !at.IsRoot() {
		first--
		steps[first] = "…"
	}
	steps[first-1] = l.Screen.Root.Title()
	return strings.Join(steps[first-1:], " / ")
}

// FixedSize reports whether an auto layout's width (sideways) or height is set from outside, not by its content.
func (l *Layer) FixedSize(sideways bool) bool {
	if sizing := l.Sizing(sideways); sizing != figma.SizingUnknown {
		return sizing != figma.SizingHug
	}
	if sideways == (l.Layout.Mode != figma.LayoutVertical) {
		return l.Layout.FixedMain
	}
	return l.Layout.FixedCross
}

// Sizing is how the layer takes its width (sideways) or height.
func (l *Layer) Sizing(sideways bool) figma.Sizing {
	if sideways {
		return l.SizingX
	}
	return l.SizingY
}
