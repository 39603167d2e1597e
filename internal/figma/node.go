// Package figma reads Figma's links, its REST API and its JSON.
package figma

import "github.com/handofflint/handofflint/internal/geom"

// The node types that are told apart. Any other is kept as Figma wrote it.
const (
	TypeDocument     = "DOCUMENT"
	TypeCanvas       = "CANVAS"
	TypeSection      = "SECTION"
	TypeFrame        = "FRAME"
	TypeGroup        = "GROUP"
	TypeComponent    = "COMPONENT"
	TypeComponentSet = "COMPONENT_SET"
	TypeInstance     = "INSTANCE"
	TypeSlot         = "SLOT"
	TypeText         = "TEXT"
	TypeRectangle    = "RECTANGLE"
	TypeEllipse      = "ELLIPSE"
	TypeLine         = "LINE"
	TypeVector       = "VECTOR"
	TypeBoolean      = "BOOLEAN_OPERATION"
	TypeStar         = "STAR"
	TypePolygon      = "REGULAR_POLYGON"
)

// File is a decoded design, whichever shape it was saved in. Nothing changes it after decoding.
type File struct {
	// Key is set only where the JSON itself names it.
	Key, Name, Version, LastModified string
	// Roots is the document, or the nodes that were asked for.
	Roots []*Node
	// StyleNames and Components are by id.
	StyleNames map[string]string
	Components map[string]Component
}

// Component describes a main component or a component set, which may live in another file.
type Component struct{ Name, SetID string }

// Node is one layer, with Figma's defaults filled in. Paints and effects that are switched off are left out.
type Node struct {
	ID, Name, Type string
	Children       []*Node
	// Box is absoluteBoundingBox, if HasBox. Render is absoluteRenderBounds, if HasRender.
	Box, Render    geom.Rect
	Fills, Strokes []Paint
	// Rotation is in radians.
	Opacity, StrokeWeight, Rotation float64
	// Text is nil except on text, and Layout except on auto layout.
	Text   *Text
	Layout *Layout
	// Extras is never nil.
	*Extras
	Bound             Fields
	HasBox, HasRender bool
	// RendersNothing is Figma's word that nothing of the layer is drawn; some saved files never say.
	RendersNothing bool
	// Hidden is the layer's own flag.
	Hidden, Clips, IsMask bool
	// Absolute takes a layer out of its parent's auto layout.
	Absolute bool
	// Pinned is true when a constraint keeps the layer from scaling with its frame.
	Pinned bool
	// Blends is true for a blend mode other than normal.
	Blends                bool
	ScrollsX, ScrollsY    bool
	Fixed                 bool
	Tappable, ReadyForDev bool
	SizingX, SizingY      Sizing
	StrokeAlign           StrokeAlign
	// Partial marks an ellipse that is an arc or a ring.
	Partial bool
}

// Extras is what most layers lack.
type Extras struct {
	// Radii go clockwise from the top left.
	Radii [4]float64
	// StrokeSides (top, right, bottom, left) is nil when all sides have StrokeWeight.
	StrokeSides []float64
	Effects     []Effect
	Exports     []Export
	// The ids of the styles in use.
	FillStyle, StrokeStyle, TextStyle, EffectStyle string
	ComponentID                                    string
	// Overrides lists, on an instance, the overridden fields by layer id.
	Overrides map[string][]string
	// Variant holds an instance's variant and boolean properties.
	Variant map[string]string
}

// Sizing is how a layer takes its size on one axis.
type Sizing uint8

// The sizings; older files do not say.
const (
	SizingUnknown Sizing = iota
	SizingFixed
	SizingHug
	SizingFill
)

// StrokeAlign is where a stroke lies on the outline.
type StrokeAlign uint8

// The alignments.
const (
	StrokeInside StrokeAlign = iota
	StrokeCenter
	StrokeOutside
)

// Fields is a set of properties that are bound to variables.
type Fields uint16

// The properties that can be bound.
const (
	BoundFills Fields = 1 << iota
	BoundStrokes
	BoundEffects
	BoundFont
	BoundRadius
	BoundGap
	BoundCrossGap
	BoundPaddingTop
	BoundPaddingRight
	BoundPaddingBottom
	BoundPaddingLeft
)

// The auto layout modes.
const (
	LayoutHorizontal = "HORIZONTAL"
	LayoutVertical   = "VERTICAL"
	LayoutGrid       = "GRID"
)

// Layout is a frame's auto layout. In a grid, Gap parts the columns and CrossGap the rows.
type Layout struct {
	Mode string
	// Padding is top, right, bottom, left.
	Padding               [4]float64
	Gap, CrossGap         float64
	Align, CrossAlign     string
	FixedMain, FixedCross bool
	Wraps                 bool
	// FirstOnTop reverses the order in which the children are painted.
	FirstOnTop bool
}

// The paint types that are told apart.
const (
	PaintSolid   = "SOLID"
	PaintLinear  = "GRADIENT_LINEAR"
	PaintRadial  = "GRADIENT_RADIAL"
	PaintAngular = "GRADIENT_ANGULAR"
	PaintDiamond = "GRADIENT_DIAMOND"
	PaintImage   = "IMAGE"
)

// Paint is one fill or stroke; the last of a list is on top.
type Paint struct {
	Type string
	// Color.A is the paint's whole opacity. Only a solid paint has R, G and B.
	Color geom.Color
	// Gradient is nil except on a well-formed gradient.
	Gradient      *Gradient
	Bound, Blends bool
}

// IsPicture reports whether the file does not give the paint's colours: it is an image, a video or a pattern.
func (p *Paint) IsPicture() bool { return p.Type != PaintSolid && p.Gradient == nil }

// Gradient has its handles in the layer's unit square: the start, the end and the width.
type Gradient struct {
	Handles [3]Point
	Stops   []Stop
}

// Point is a position or an offset.
type Point struct{ X, Y float64 }

// Stop is a colour along a gradient.
type Stop struct {
	Position float64
	Color    geom.Color
}

// Effect is a shadow or a blur.
type Effect struct {
	Type           string
	Color          geom.Color
	Offset         Point
	Radius, Spread float64
	Bound          bool
}

// Export is one export setting. Constraint is SCALE, WIDTH or HEIGHT.
type Export struct {
	Format, Constraint string
	Value              float64
}

// Text is what a text layer says and how it is set.
type Text struct {
	Characters string
	Style      TextStyle
	// StyleKeys gives each UTF-16 unit its key in StyleTable; 0 and the units past its end have Style.
	StyleKeys  []int32
	StyleTable map[int32]*TextStyle
}

// TextStyle is a text's type settings. In a StyleTable, zero values are inherited.
type TextStyle struct {
	Family                                  string
	Size, Weight, LineHeight, LetterSpacing float64
	AlignX, AlignY, Case, Decoration        string
	// AutoResize is empty for a box of fixed size.
	AutoResize        string
	MaxLines          int
	Italic, Truncates bool
	// Fills counts only in a StyleTable, if HasFills; FillBound is true when they come from a style.
	Fills               []Paint
	HasFills, FillBound bool
}

// Walk visits n and all that it holds, parents first.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		child.Walk(visit)
	}
}

// Only returns the design with the one node as its root, as Figma would answer for it, or nil if it has no such node.
func (f *File) Only(id string) *File {
	var found *Node
	for _, root := range f.Roots {
		root.Walk(func(n *Node) {
			if found == nil && n.ID == id {
				found = n
			}
		})
	}
	if found == nil {
		return nil
	}
	part := *f
	part.Roots = []*Node{found}
	return &part
}
