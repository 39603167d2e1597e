package scene

import (
	"strings"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// outline is what the file tells of a layer's shape: it gives no paths.
type outline uint8

const (
	freeOutline outline = iota
	boxOutline
	ovalOutline
)

func (l *Layer) outline() outline {
	switch {
	case l.Type == figma.TypeEllipse:
		if l.Partial || l.Tilted {
			return freeOutline
		}
		return ovalOutline
	case l.Tilted || l.Type == figma.TypeGroup:
		return freeOutline
	case l.Type == figma.TypeRectangle || l.IsContainer():
		return boxOutline
	}
	return freeOutline
}

// likelyOutline also trusts the name of a vector: Figma keeps it when a rectangle or ellipse is flattened or imported.
func (l *Layer) likelyOutline() outline {
	if l.Type == figma.TypeVector && !l.Tilted {
		if strings.HasPrefix(l.Name, "Rectangle") {
			return boxOutline
		}
		if (strings.HasPrefix(l.Name, "Oval") || strings.HasPrefix(l.Name, "Ellipse")) && geom.Near(l.Box.W, l.Box.H, 1) {
			return ovalOutline
		}
	}
	return l.outline()
}

// reaches reports whether a point of the layer's box is inside the outline.
func (l *Layer) reaches(shape outline, x, y float64) bool {
	box := l.Box
	if shape == ovalOutline {
		dx, dy := (x-box.CenterX())/box.W, (y-box.CenterY())/box.H
		return dx*dx+dy*dy <= 0.25
	}
	corner := 0
	if x > box.CenterX() {
		corner = 1
	}
	if y > box.CenterY() {
		corner = 3 - corner
	}
	radius := geom.Min(l.Radii[corner], geom.Min(box.W, box.H)/2)
	return shape == freeOutline || radius <= 0 || box.Grow(-radius).Distance(x, y) <= radius
}

// presence says whether a layer paints a point.
type presence uint8

const (
	absent presence = iota
	perhaps
	present
)

func (l *Layer) presenceAt(shape outline, x, y float64) presence {
	if !l.Box.Has(x, y) || !l.Clip.Has(x, y) || !l.reaches(shape, x, y) {
		return absent
	}
	certain := shape != freeOutline && !l.blurred()
	for mask := l.mask; mask != nil; mask = mask.mask {
		maskShape := mask.likelyOutline()
		if !mask.reaches(maskShape, x, y) {
			return absent
		}
		certain = certain && maskShape != freeOutline && (opaque(mask.Fills) || len(mask.Fills) == 0 && len(mask.Kids) == 0)
	}
	if certain {
		return present
	}
	return perhaps
}

// spans reports whether the layer certainly paints all of the box. Its outlines are convex, so the corners tell.
func (l *Layer) spans(shape outline, box geom.Rect) bool {
	box = box.Grow(-geom.Min(0.5, geom.Min(box.W, box.H)/4))
	return l.presenceAt(shape, box.X, box.Y) == present && l.presenceAt(shape, box.Right(), box.Bottom()) == present &&
		l.presenceAt(shape, box.Right(), box.Y) == present && l.presenceAt(shape, box.X, box.Bottom()) == present
}

func (l *Layer) blurred() bool {
	for i := range l.Effects {
		if l.Effects[i].Type == "LAYER_BLUR" {
			return true
		}
	}
	return false
}

// opaque reports whether nothing shows through the paints. A picture may have transparent parts.
func opaque(paints []figma.Paint) bool {
	for i := range paints {
		paint := &paints[i]
		through := paint.Color.A < 1 || paint.Blends || paint.IsPicture()
		if paint.Gradient != nil {
			for _, stop := range paint.Gradient.Stops {
				through = through || stop.Color.A < 1
			}
		}
		if !through {
			return true
		}
	}
	return false
}

// LikelyBox reports whether the layer is a rectangle, or a vector that was one.
func (l *Layer) LikelyBox() bool { return l.likelyOutline() == boxOutline }

// LikelyOval is the same for a whole ellipse.
func (l *Layer) LikelyOval() bool { return l.likelyOutline() == ovalOutline }
