// Package preview draws a layer as SVG from its JSON alone: the one drawing behind the wizard,
// the HTML report, and the renders of the sample and the golden cases.
package preview

import (
	"encoding/json"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// SVG draws the layer over the area that Figma's render of it covers; the viewBox is that area in page coordinates.
// The metadata element lists every layer in it, hidden ones too, as JSON: [id, name, x, y, width, height].
func SVG(root *scene.Layer) []byte {
	d := drawing{backdrops: map[*scene.Screen]map[*scene.Layer]bool{}}
	area := Area(root)
	d.put(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="%v %v %v %v" width="%v" height="%v" fill-rule="evenodd" text-rendering="geometricPrecision">`,
		area.X, area.Y, area.W, area.H, area.W, area.H)
	listed, _ := json.Marshal(listLayers(root, [][]interface{}{}))
	d.put(`<title>%s</title><metadata>%s</metadata>`, root.Title(), string(listed))
	angle := 0.0
	for above := root.Parent; above != nil; above = above.Parent {
		angle += above.Rotation
	}
	d.layer(root, angle)
	d.put("</svg>\n")
	return d.Bytes()
}

// Area is the part of the page that the drawing of a layer covers. It is never empty.
func Area(root *scene.Layer) geom.Rect {
	area, _ := extent(root)
	area.W, area.H = geom.Max(1, area.W), geom.Max(1, area.H)
	return area
}

// extent gives a page, which has no box, that of its content.
func extent(l *scene.Layer) (area geom.Rect, found bool) {
	if l.HasBox {
		return l.Extent(), true
	}
	for _, kid := range l.Kids {
		if part, ok := extent(kid); ok && !kid.Off() {
			if found {
				part = part.Union(area)
			}
			area, found = part, true
		}
	}
	return area, found
}

func listLayers(l *scene.Layer, listed [][]interface{}) [][]interface{} {
	if box := l.Bounds(); box != nil {
		listed = append(listed, []interface{}{l.ID, l.Title(), box.X, box.Y, box.Width, box.Height})
	}
	if !l.Art {
		for _, kid := range l.Kids {
			listed = listLayers(kid, listed)
		}
	}
	return listed
}

// layer draws a layer whose parent is turned by angle.
func (d *drawing) layer(l *scene.Layer, angle float64) {
	angle += l.Rotation
	if !l.HasBox {
		d.children(l, angle)
		return
	}
	if l.Opacity < 1 {
		d.put(`<g opacity="%v">`, l.Opacity)
		defer d.put(`</g>`)
	}
	s := shapeOf(l, angle)
	if l.Art {
		d.art = &geom.Rect{}
		defer d.endArt()
	}
	switch {
	case l.Text != nil:
		d.withEffects(l.Node, func() { d.text(l, s) })
	case freeForm(l) && !s.isLine():
		d.vector(l)
	case len(l.Fills) > 0 && len(l.Kids) > 0:
		// A filled frame casts the shadow of its box, so its content need not pass through the filter.
		d.withEffects(l.Node, func() { d.fills(l.Node, s) })
		d.content(l, s, angle)
	default:
		d.withEffects(l.Node, func() {
			d.fills(l.Node, s)
			d.content(l, s, angle)
		})
	}
}

// content is what lies over a layer's fills.
func (d *drawing) content(l *scene.Layer, s shape, angle float64) {
	if l.Clips && l.Type != figma.TypeGroup && len(l.Kids) > 0 {
		d.openClip(s)
		d.children(l, angle)
		d.put(`</g>`)
	} else {
		d.children(l, angle)
	}
	d.strokes(l.Node, s)
}

func (d *drawing) children(l *scene.Layer, angle float64) {
	masked, icon := false, false
	for i, kid := range l.Kids {
		if l.Layout != nil && l.Layout.FirstOnTop {
			kid = l.Kids[len(l.Kids)-1-i]
		}
		switch {
		case kid.Off():
		case kid.IsMask && kid.HasBox:
			// A mask ends the reach of the one before it.
			if masked {
				d.put(`</g>`)
			}
			if masked, icon = true, isIconMask(kid); icon {
				d.placeholder(kid.Box)
			}
			d.openClip(shapeOf(kid, angle+kid.Rotation))
		case icon && kid.Text == nil && len(kid.Kids) == 0:
			// This only tints the icon, and would show as a solid block.
		default:
			d.layer(kid, angle)
		}
	}
	if masked {
		d.put(`</g>`)
	}
}
