package scene

import (
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// Contrast is how a colour stands out from what lies behind it, at its worst point.
type Contrast struct {
	// Fore, Back and Ratio are the best estimate.
	Fore, Back geom.RGB
	Ratio      float64
	// The real ratio lies between Least and Most; they differ over pictures and free-form shapes.
	Least, Most float64
}

// Settled reports whether the file leaves no doubt about the ratio.
func (c Contrast) Settled() bool { return c.Most-c.Least < 0.01 }

func contrastOf(fore, back shade) Contrast {
	c := Contrast{Fore: fore.likely.RGB(), Back: back.likely.RGB()}
	c.Ratio = geom.Contrast(c.Fore, c.Back)
	if c.Least, c.Most = c.Ratio, c.Ratio; back.dark == back.light && fore.dark == fore.light {
		return c
	}
	foreDark, backDark, foreLight, backLight := fore.dark.RGB(), back.dark.RGB(), fore.light.RGB(), back.light.RGB()
	onDark, onLight := geom.Contrast(foreDark, backDark), geom.Contrast(foreLight, backLight)
	c.Least, c.Most = geom.Min(c.Ratio, geom.Min(onDark, onLight)), geom.Max(c.Ratio, geom.Max(onDark, onLight))
	if (foreDark.Luminance() > backDark.Luminance()) != (foreLight.Luminance() > backLight.Luminance()) {
		// Lighter than one backdrop and darker than the other: somewhere between, it vanishes.
		c.Least = 1
	}
	return c
}

// worse keeps the estimate of the point that is surest to be bad.
func (c Contrast) worse(other Contrast) Contrast {
	least := geom.Min(c.Least, other.Least)
	if other.Most < c.Most {
		c = other
	}
	c.Least = least
	return c
}

// The sample points on a backdrop that varies.
const (
	sampleColumns = 9
	sampleRows    = 3
)

// RunContrast measures one run of a text. With a render, pixels settle what the file leaves open.
// It reports false if a person does not see the run.
func (l *Layer) RunContrast(run *Run, render *Render) (Contrast, bool) {
	sight := l.Sight()
	if sight.Ink.Empty() || sight.CoveredBy != nil || len(run.Style.Fills) == 0 || l.stencil {
		return Contrast{}, false
	}
	area := l.runArea(run, sight.Ink)
	measured, seen := l.contrastIn(sight, area, run.Style.Fills)
	if seen && render.shows(l) && (!measured.Settled() || sight.inferred()) {
		measured, seen = render.contrast(l, sight, area, run.Style.Fills, measured)
	}
	if seen && l.Stroked() && l.StrokeWeight >= 1 {
		// WCAG lets the outline of a letter stand for the letter.
		if outline, _ := l.contrastIn(sight, area, l.Strokes); outline.Least > measured.Most {
			return outline, true
		}
	}
	return measured, seen
}

// inferred reports whether the backdrop rests on something that the file may mislead about:
// a vector's name, or the direction of a gradient on a layer that may be flipped.
func (s *Sight) inferred() bool {
	for _, below := range s.Beneath {
		if below.Type == figma.TypeVector || hasGradient(below.Fills) {
			return true
		}
	}
	return len(s.Over) > 0
}

// PaintContrast measures paints, laid on the layer's box, against what lies beneath the layer.
func (l *Layer) PaintContrast(paints []figma.Paint) (Contrast, bool) {
	sight := l.Sight()
	if sight.Ink.Empty() || sight.CoveredBy != nil {
		return Contrast{}, false
	}
	return l.contrastIn(sight, sight.Ink, paints)
}

// runArea guesses a run's place from its share of the characters: along a single line, or down several.
func (l *Layer) runArea(run *Run, ink geom.Rect) geom.Rect {
	total := float64(len(l.Text.Characters))
	from, share := float64(run.Start)/total, float64(len(run.Text))/total
	if ink.H < 1.5*l.LineHeight() {
		return geom.Rect{X: ink.X + from*ink.W, Y: ink.Y, W: share * ink.W, H: ink.H}
	}
	return geom.Rect{X: ink.X, Y: ink.Y + from*ink.H, W: ink.W, H: share * ink.H}
}

// contrastIn paints the screen with and without the paints at sample points.
func (l *Layer) contrastIn(sight *Sight, area geom.Rect, paints []figma.Paint) (worst Contrast, seen bool) {
	if l.intricate || sight.has(func(other *Layer) bool { return other.intricate }) {
		return Contrast{Ratio: 1, Least: 1, Most: 21}, true
	}
	columns, rows := sampleColumns, sampleRows
	graded := hasGradient(paints) || sight.has(func(other *Layer) bool { return hasGradient(other.Fills) })
	if !graded && !sight.has(func(other *Layer) bool { return !other.spans(other.likelyOutline(), area) }) {
		columns, rows = 1, 1
	}
	var board canvas
	for i := 0; i < columns*rows; i++ {
		// Glyphs leave the corners of their box blank, and a round backdrop need not fill them.
		if corner := i%columns%(sampleColumns-1) == 0 && i/columns%(sampleRows-1) == 0; corner && columns > 1 && !graded {
			continue
		}
		// The outer columns lie near the ends, where a gradient is at its worst.
		across := 0.5
		if columns > 1 {
			across = 0.02 + 0.96*float64(i%columns)/float64(columns-1)
		}
		x, y := area.X+area.W*across, area.Y+area.H*(float64(i/columns)+0.5)/float64(rows)
		covered, doubtful := sight.coverAt(l, x, y)
		if covered {
			continue
		}
		here := contrastOf(l.shadeAt(&board, sight, paints, x, y), l.shadeAt(&board, sight, nil, x, y))
		if doubtful || l.Blends || !plainPaints(paints) {
			here.Least, here.Most = 1, 21
		}
		if seen {
			here = worst.worse(here)
		}
		worst, seen = here, true
	}
	return worst, seen
}

func plainPaints(paints []figma.Paint) bool {
	for i := range paints {
		if paints[i].Blends || paints[i].IsPicture() {
			return false
		}
	}
	return true
}

func hasGradient(paints []figma.Paint) bool {
	for i := range paints {
		if paints[i].Gradient != nil {
			return true
		}
	}
	return false
}

// has reports whether any layer beneath or over passes the test.
func (s *Sight) has(test func(*Layer) bool) bool {
	for _, side := range [...][]*Layer{s.Beneath, s.Over} {
		for _, l := range side {
			if test(l) {
				return true
			}
		}
	}
	return false
}

// coverAt reports whether a later layer hides the point, or may: a picture, or a bar of free form.
func (s *Sight) coverAt(l *Layer, x, y float64) (covered, doubtful bool) {
	for _, above := range s.Over {
		there, solid := above.presenceAt(above.likelyOutline(), x, y), above.Alpha == 1 && opaque(above.Fills)
		if there == present && solid {
			return true, false
		}
		doubtful = doubtful || there == present && above.HasPicture() || there == perhaps && solid && above.Box.W > l.Screen.Root.Box.W/2 && above.InBarOver(l)
	}
	return false, doubtful
}

// shadeAt composites one point, with the paints in the layer's place.
func (l *Layer) shadeAt(board *canvas, sight *Sight, paints []figma.Paint, x, y float64) shade {
	board.reset()
	for _, below := range sight.Beneath {
		board.paint(below, below.likelyOutline(), sight.Ink, x, y)
	}
	board.enter(l)
	board.shade = l.paintOver(board.shade, paints, x, y)
	for _, above := range sight.Over {
		if shape := above.outline(); above.presenceAt(shape, x, y) == present && !above.HasPicture() && !above.dims(l) {
			board.paint(above, shape, sight.Ink, x, y)
		}
	}
	board.enter(nil)
	return board.shade
}

// dims reports whether the layer is meant to dim the content: behind a dialog, or as a bar or a fade that it scrolls beneath.
func (l *Layer) dims(content *Layer) bool { return l.IsScrim() || l.InBarOver(content) }
