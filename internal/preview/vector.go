package preview

import (
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// freeForm reports whether the layer's outline is missing from the JSON.
func freeForm(l *scene.Layer) bool {
	switch l.Type {
	case figma.TypeVector, figma.TypeBoolean, figma.TypeStar, figma.TypePolygon:
		return !l.LikelyBox() && !l.LikelyOval()
	}
	return l.Partial
}

// isIconMask reports whether a mask is a small outline that the JSON lacks, as in a tinted icon.
func isIconMask(mask *scene.Layer) bool {
	const largestIcon = 32
	return freeForm(mask) && geom.Max(mask.Box.W, mask.Box.H) <= largestIcon
}

// vector draws a neutral box for a layer without an outline. One behind text keeps its colour, or white words would vanish.
func (d *drawing) vector(l *scene.Layer) {
	box := l.Box.Intersect(l.Clip)
	switch {
	case box.Empty() || len(l.Fills)+len(l.Strokes) == 0:
	case d.isBackdrop(l):
		d.fills(l.Node, shapeOf(l, 0))
	case d.art == nil:
		d.placeholder(box)
	case d.art.Empty():
		*d.art = box
	default:
		*d.art = d.art.Union(box)
	}
}

// endArt draws one box for all the vectors of an icon or illustration.
func (d *drawing) endArt() {
	if !d.art.Empty() {
		d.placeholder(*d.art)
	}
	d.art = nil
}

func (d *drawing) isBackdrop(l *scene.Layer) bool {
	behindText, known := d.backdrops[l.Screen]
	if !known {
		behindText = map[*scene.Layer]bool{}
		for _, text := range l.Screen.Texts {
			sight := text.Sight()
			for _, below := range sight.Beneath {
				if below.Box.Holds(sight.Ink, 0) {
					behindText[below] = true
				}
			}
		}
		d.backdrops[l.Screen] = behindText
	}
	return behindText[l]
}

// placeholder is a grey that reads on light and on dark. A large one is fainter, as it is mostly decoration.
func (d *drawing) placeholder(box geom.Rect) {
	const largeSide = 64
	grey, side := geom.Color{R: 0.55, G: 0.57, B: 0.62, A: 0.4}, geom.Min(box.W, box.H)
	if side > largeSide {
		grey.A = 0.12
	}
	radius := geom.Min(4, side/4)
	s := shape{Rect: box, radii: [4]float64{radius, radius, radius, radius}}
	d.area(flat(grey), s, s)
}
