package scene

import (
	"image"
	"math"
	"sort"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

const (
	// maxCells is how many stretches of a text are measured apart.
	maxCells = 5
	// maxCellSide bounds the pixels read across and down one stretch.
	maxCellSide = 64
	// sameColor is the difference in a channel that compression and smoothing cause.
	sameColor = 12
)

// contrast reads the backdrop from the render. The text's colour comes from the file, since thin strokes never reach it.
// Where the pixels bear the file out, the file's more exact figure stands.
func (r *Render) contrast(l *Layer, sight *Sight, area geom.Rect, paints []figma.Paint, fromFile Contrast) (Contrast, bool) {
	pixels, err := r.Pixels()
	if err != nil || l.Blends || !plainPaints(paints) {
		return fromFile, true
	}
	for _, above := range sight.Over {
		if above.dims(l) && !above.Hides(above.Box.Intersect(sight.Ink)) && above.outline() != freeOutline {
			return fromFile, true
		}
	}
	count := int(geom.Max(1, geom.Min(maxCells, math.Floor(area.W/(2*l.LineHeight())))))
	var cells []Contrast
	for i := 0; i < count; i++ {
		cell := geom.Rect{X: area.X + area.W*float64(i)/float64(count), Y: area.Y, W: area.W / float64(count), H: area.H}
		colors, clear := readColors(pixels, r.PixelBox(cell.Grow(1)))
		if !clear {
			return fromFile, true
		}
		written := func(back geom.RGB) geom.RGB {
			behind := shade{back.Color(), back.Color(), back.Color()}
			return behind.mix(l.paintOver(behind, paints, cell.CenterX(), cell.CenterY()), l.Alpha).likely.RGB()
		}
		back := backdropOf(colors, written)
		// Under a later layer, the text shows only if something of its colour does.
		if fore := written(back); len(sight.Over) == 0 || showsInk(colors, fore, back) {
			ratio := geom.Contrast(fore, back)
			cells = append(cells, Contrast{fore, back, ratio, ratio, ratio})
		}
	}
	if len(cells) == 0 {
		return Contrast{}, false
	}
	// One stretch in several may be a speck of the picture, or a gap between lines.
	sort.Slice(cells, func(i, j int) bool { return cells[i].Ratio < cells[j].Ratio })
	seen := cells[len(cells)/4]
	if fromFile.Settled() && geom.Apart(seen.Back, fromFile.Back) <= 2*sameColor {
		return fromFile, true
	}
	return seen, true
}

// readColors reports false where the image is transparent or does not reach.
func readColors(pixels image.Image, box image.Rectangle) ([]geom.RGB, bool) {
	var colors []geom.RGB
	for y := box.Min.Y; y < box.Max.Y; y += 1 + box.Dy()/maxCellSide {
		for x := box.Min.X; x < box.Max.X; x += 1 + box.Dx()/maxCellSide {
			r, g, b, a := pixels.At(x, y).RGBA()
			if a < 0xf000 {
				return nil, false
			}
			colors = append(colors, geom.RGB{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8)})
		}
	}
	return colors, len(colors) > 0
}

// backdropOf is the middle colour among the pixels that are not the text's.
func backdropOf(colors []geom.RGB, written func(back geom.RGB) geom.RGB) geom.RGB {
	sort.Slice(colors, func(i, j int) bool { return colors[i].Luminance() < colors[j].Luminance() })
	middle := colors[len(colors)/2]
	fore := written(middle)
	rest := make([]geom.RGB, 0, len(colors))
	for _, c := range colors {
		if geom.Apart(c, fore) > sameColor {
			rest = append(rest, c)
		}
	}
	// Glyphs never fill two thirds of their box, so then the backdrop is the text's own colour.
	if 3*len(rest) < len(colors) {
		return middle
	}
	// The glyphs' smoothed edges lie on the text's side of the middle.
	if rest[len(rest)/2].Luminance() < fore.Luminance() {
		return rest[len(rest)*2/5]
	}
	return rest[len(rest)*3/5]
}

func showsInk(colors []geom.RGB, fore, back geom.RGB) bool {
	inked := 0
	for _, c := range colors {
		if geom.Apart(c, fore) < geom.Apart(c, back) && geom.Apart(c, fore) <= 4*sameColor {
			inked++
		}
	}
	return 50*inked > len(colors)
}
