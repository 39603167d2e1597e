// Package sketch builds designs in Figma's JSON, so that a test case reads in ten lines.
// Positions are page coordinates, as in Figma's answers.
package sketch

import (
	"encoding/json"
	"fmt"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// Fields is a JSON object.
type Fields = map[string]interface{}

// Layer is a node under construction. Its methods change it and return it.
type Layer struct {
	fields   Fields
	children []*Layer
}

// Shape is a layer of any type, without paint.
func Shape(kind, name string, x, y, w, h float64) *Layer {
	l := &Layer{fields: Fields{"type": kind, "name": name, "fills": []Fields{}, "absoluteBoundingBox": box(x, y, w, h)}}
	return l.Ink(x, y, w, h)
}

// Frame is a frame that neither paints nor clips.
func Frame(name string, x, y, w, h float64) *Layer { return Shape(figma.TypeFrame, name, x, y, w, h) }

// Rect is a filled rectangle.
func Rect(name string, x, y, w, h float64, hex string) *Layer {
	return Shape(figma.TypeRectangle, name, x, y, w, h).Fill(hex)
}

// Screen is a white phone screen at the origin, with the id 1:1.
func Screen(children ...*Layer) *Layer {
	return Frame("Checkout", 0, 0, 375, 812).ID("1:1").Fill("#ffffff").Clip().Add(children...)
}

// Text is black 16px Inter, named after what it says.
func Text(characters string, x, y, w, h float64) *Layer {
	return Shape(figma.TypeText, characters, x, y, w, h).Fill("#000000").Set("characters", characters).
		Set("style", Fields{"fontFamily": "Inter", "fontSize": 16, "fontWeight": 400, "textAutoResize": "WIDTH_AND_HEIGHT"})
}

// Page is a canvas.
func Page(name string, screens ...*Layer) *Layer {
	return &Layer{fields: Fields{"type": figma.TypeCanvas, "name": name}, children: screens}
}

// Document is the root of a whole file.
func Document(pages ...*Layer) *Layer {
	return &Layer{fields: Fields{"id": "0:0", "type": figma.TypeDocument, "name": "Document"}, children: pages}
}

func box(x, y, w, h float64) Fields { return Fields{"x": x, "y": y, "width": w, "height": h} }

// Color is a colour in Figma's form.
func Color(hex string, alpha float64) Fields {
	rgb, err := geom.ParseHex(hex)
	if err != nil {
		panic(err)
	}
	c := rgb.Color()
	return Fields{"r": c.R, "g": c.G, "b": c.B, "a": alpha}
}

// Solid is a plain paint.
func Solid(hex string, opacity float64) Fields {
	return Fields{"type": figma.PaintSolid, "color": Color(hex, 1), "opacity": opacity}
}

// Gradient is a paint that runs from left to right.
func Gradient(from, to string) Fields {
	return Fields{
		"type":                    figma.PaintLinear,
		"gradientHandlePositions": []Fields{{"x": 0, "y": 0.5}, {"x": 1, "y": 0.5}, {"x": 0, "y": 1}},
		"gradientStops":           []Fields{{"position": 0, "color": Color(from, 1)}, {"position": 1, "color": Color(to, 1)}},
	}
}

// Photo is an image paint.
func Photo() Fields { return Fields{"type": figma.PaintImage, "scaleMode": "FILL"} }

// Set sets any field.
func (l *Layer) Set(field string, value interface{}) *Layer {
	l.fields[field] = value
	return l
}

// Without removes a field.
func (l *Layer) Without(field string) *Layer {
	delete(l.fields, field)
	return l
}

// ID names the layer for assertions; others are numbered from 100:1.
func (l *Layer) ID(id string) *Layer { return l.Set("id", id) }

// Add appends children, each painted over the last.
func (l *Layer) Add(children ...*Layer) *Layer {
	l.children = append(l.children, children...)
	return l
}

// Fill gives the layer one opaque colour.
func (l *Layer) Fill(hex string) *Layer { return l.Paints(Solid(hex, 1)) }

// Paints replaces the fills.
func (l *Layer) Paints(paints ...Fields) *Layer { return l.Set("fills", paints) }

// Stroke outlines the layer.
func (l *Layer) Stroke(hex string, weight float64) *Layer {
	return l.Set("strokes", []Fields{Solid(hex, 1)}).Set("strokeWeight", weight)
}

// Radius rounds the corners.
func (l *Layer) Radius(radius float64) *Layer { return l.Set("cornerRadius", radius) }

// Clip makes a frame cut what sticks out of it.
func (l *Layer) Clip() *Layer { return l.Set("clipsContent", true) }

// Hide switches the layer off.
func (l *Layer) Hide() *Layer { return l.Set("visible", false) }

// Ink sets the render bounds, which start as the box.
func (l *Layer) Ink(x, y, w, h float64) *Layer { return l.Set("absoluteRenderBounds", box(x, y, w, h)) }

// Row gives a frame horizontal auto layout; the children keep the positions they were given.
func (l *Layer) Row(gap float64) *Layer {
	return l.Set("layoutMode", figma.LayoutHorizontal).Set("itemSpacing", gap)
}

// Column is Row, downward.
func (l *Layer) Column(gap float64) *Layer { return l.Row(gap).Set("layoutMode", figma.LayoutVertical) }

// Pad sets the padding of an auto layout.
func (l *Layer) Pad(top, right, bottom, left float64) *Layer {
	return l.Set("paddingTop", top).Set("paddingRight", right).Set("paddingBottom", bottom).Set("paddingLeft", left)
}

// Style sets one field of a text's style.
func (l *Layer) Style(field string, value interface{}) *Layer {
	l.fields["style"].(Fields)[field] = value
	return l
}

// Font sets a text's size and weight.
func (l *Layer) Font(size, weight float64) *Layer {
	return l.Style("fontSize", size).Style("fontWeight", weight)
}

// Tree is the layer as a JSON object.
func (l *Layer) Tree() Fields {
	count := 0
	return l.tree(&count)
}

func (l *Layer) tree(count *int) Fields {
	*count++
	node := Fields{"id": fmt.Sprintf("100:%d", *count)}
	for field, value := range l.fields {
		node[field] = value
	}
	if len(l.children) > 0 {
		children := make([]Fields, len(l.children))
		for i, child := range l.children {
			children[i] = child.tree(count)
		}
		node["children"] = children
	}
	return node
}

// JSON is the layer saved as a bare node.
func (l *Layer) JSON() []byte {
	saved, err := json.Marshal(l.Tree())
	if err != nil {
		panic(err)
	}
	return saved
}

// File is the layer after a trip through the real decoder.
func (l *Layer) File() *figma.File {
	file, err := figma.Decode(l.JSON())
	if err != nil {
		panic(err)
	}
	return file
}
