package rules

import (
	"bytes"
	"math"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// maxPalette bounds the colours that others are compared with; a design system has far fewer.
const maxPalette = 256

// palette is the opaque colours of a file's interface, those with a token first, then white and black, then the commonest.
type palette []swatch

type swatch struct {
	color   geom.RGB
	lab     [3]float64
	uses    int
	tokened bool
}

func (s *swatch) pure() bool { return s.color == geom.White.RGB() || s.color == geom.Black.RGB() }

// colorUse is one plain colour on a layer.
type colorUse struct {
	color geom.Color
	// field is the layer's field that holds it.
	field string
	// style is the id of its style, if it has one. tokened is also true for a variable.
	style   string
	tokened bool
}

// eachColor visits a layer's plain colours. Drawings and tinted pictures have colours of their own, and are left out.
func eachColor(l *scene.Layer, visit func(colorUse)) {
	if l.Type != figma.TypeVector && l.Type != figma.TypeBoolean && l.Type != figma.TypeGroup && l.Type != figma.TypeComponentSet && !l.IsMask && !l.HasPicture() {
		eachSolid(l, visit)
	}
}

func eachSolid(l *scene.Layer, visit func(colorUse)) {
	offer := func(paints []figma.Paint, field, style string, bound bool) {
		// Where the paints tell which of them is bound, the layer's own mark speaks only for those.
		for i := range paints {
			bound = bound && !paints[i].Bound
		}
		for i := range paints {
			if paints[i].Type == figma.PaintSolid {
				visit(colorUse{paints[i].Color, field, style, style != "" || bound || paints[i].Bound})
			}
		}
	}
	if l.Text == nil {
		offer(l.Fills, "fills", l.FillStyle, l.Bound&figma.BoundFills != 0)
	}
	l.EachRun(func(run *scene.Run) {
		switch {
		case strings.TrimSpace(run.Text) == "":
		case run.Style.HasFills:
			offer(run.Style.Fills, "fills", "", run.Style.FillBound)
		default:
			offer(l.Fills, "fills", l.FillStyle, l.Bound&figma.BoundFills != 0)
		}
	})
	if l.Stroked() {
		offer(l.Strokes, "strokes", l.StrokeStyle, l.Bound&figma.BoundStrokes != 0)
	}
}

func paletteOf(p *audit.Pass) palette { return tokensOf(p).palette }

func newPalette(swatches map[geom.RGB]*swatch) palette {
	all := make(palette, 0, len(swatches))
	for _, s := range swatches {
		all = append(all, *s)
	}
	sort.Slice(all, func(i, j int) bool {
		a, b := &all[i], &all[j]
		if a.tokened != b.tokened {
			return a.tokened
		}
		if a.pure() != b.pure() {
			return a.pure()
		}
		return a.uses > b.uses || a.uses == b.uses && bytes.Compare(a.color[:], b.color[:]) < 0
	})
	if len(all) > maxPalette {
		all = all[:maxPalette]
	}
	for i := range all {
		all[i].lab = labOf(all[i].color)
	}
	return all
}

func labOf(c geom.RGB) [3]float64 {
	l, a, b := c.Colorful().Lab()
	return [3]float64{l, a, b}
}

func labDistance(a, b [3]float64) float64 {
	return 100 * math.Sqrt((a[0]-b[0])*(a[0]-b[0])+(a[1]-b[1])*(a[1]-b[1])+(a[2]-b[2])*(a[2]-b[2]))
}

// distance is CIE76 ΔE: about 2 is just noticeable.
func distance(a, b geom.RGB) float64 { return labDistance(labOf(a), labOf(b)) }

// nearestPassing finds the colour closest to from that has the ratio against the other.
func (p palette) nearestPassing(from, against geom.RGB, need float64) (best geom.RGB, found bool) {
	// paletteBonus is how much further, in ΔE, a colour that the file already has is still preferred.
	const paletteBonus = 10
	origin, least := labOf(from), math.Inf(1)
	for _, end := range []geom.Color{geom.Black, geom.White} {
		if geom.Contrast(end.RGB(), against) < need {
			continue
		}
		fails, passes := 0.0, 1.0
		for step := 0; step < 12; step++ {
			if middle := (fails + passes) / 2; geom.Contrast(from.Color().Mix(end, middle).RGB(), against) >= need {
				passes = middle
			} else {
				fails = middle
			}
		}
		shade := from.Color().Mix(end, passes).RGB()
		if d := labDistance(origin, labOf(shade)); d < least {
			best, least, found = shade, d, true
		}
	}
	least += paletteBonus
	for i := range p {
		if d := labDistance(origin, p[i].lab); d < least && geom.Contrast(p[i].color, against) >= need {
			best, least = p[i].color, d
		}
	}
	return best, found
}
