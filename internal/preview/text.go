package preview

import (
	"math"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// baselineDrop is how far a baseline lies below the middle of its line, as a share of the font size.
const baselineDrop = 0.36

// text sets a text layer. Each line is fitted to the width that Figma measured, whatever font the viewer has.
func (d *drawing) text(l *scene.Layer, s shape) {
	runs := l.Runs()
	glyphs, icons := glyphsOf(runs)
	if len(lineOf(glyphs).glyphs) == 0 {
		if icons {
			d.placeholder(l.Glyphs())
		}
		return
	}
	size := 0.0
	for i := range runs {
		size = geom.Max(size, runs[i].Style.Size)
	}
	lines, stretch := layOut(l, s, glyphs, size)
	leading := l.LineHeight()
	top := s.Y + (s.H-leading*float64(len(lines)))*l.AlignY()
	inks := d.inksOf(runs, s.Rect)
	for row, line := range lines {
		if len(line.glyphs) == 0 {
			continue
		}
		width := geom.Max(1, line.width*stretch)
		d.put(`<text x="%v" y="%v" textLength="%v" lengthAdjust="spacingAndGlyphs" xml:space="preserve"`,
			s.X+(s.W-width)*l.AlignX(), top+leading*(float64(row)+0.5)+size*baselineDrop, width)
		d.turn(s)
		d.put(`>`)
		for rest := line.glyphs; len(rest) > 0; {
			rest = d.span(rest, &runs[rest[0].run], inks[rest[0].run])
		}
		d.put(`</text>`)
	}
}

// inksOf has an ink for each run. Runs that share their fills share one, as a gradient can be long.
func (d *drawing) inksOf(runs []scene.Run, box geom.Rect) []ink {
	inks, defined := make([]ink, len(runs)), map[*figma.Paint]ink{}
	for i := range runs {
		fills := runs[i].Style.Fills
		if len(fills) == 0 {
			inks[i] = flat(geom.Color{})
			continue
		}
		if _, known := defined[&fills[0]]; !known {
			defined[&fills[0]] = d.inkOfAll(fills, box)
		}
		inks[i] = defined[&fills[0]]
	}
	return inks
}

// glyphsOf applies the letter case. The characters of icon fonts become spaces, as no other font has them.
func glyphsOf(runs []scene.Run) (glyphs []glyph, icons bool) {
	last := ' '
	for i := range runs {
		style := &runs[i].Style
		for _, char := range runs[i].Text {
			switch {
			case char == '\r':
				continue
			case unicode.Is(unicode.Co, char):
				char, icons = '\u2003', true
			case style.Case == "UPPER" || style.Case == "TITLE" && unicode.IsSpace(last):
				char = unicode.ToUpper(char)
			case style.Case == "LOWER":
				char = unicode.ToLower(char)
			}
			glyphs, last = append(glyphs, glyph{char, int32(i), advance(char, style)}), char
		}
	}
	return glyphs, icons
}

// layOut breaks the text into lines, and says how much wider than Inter its own font is.
func layOut(l *scene.Layer, s shape, glyphs []glyph, size float64) (lines []line, stretch float64) {
	style, leading := &l.Text.Style, geom.Max(1, l.LineHeight())
	// The render bounds are tight around the letters, unless a clip, a turn or a shadow has changed them.
	inked := l.HasRender && s.angle == 0 && len(l.Effects) == 0 && l.Clip.Holds(l.Render.Grow(0.1), 0)
	rows, measured := 0, 0.0
	if style.AutoResize != "" {
		rows = int(math.Round(s.H / leading))
	} else if inked {
		rows = 1 + int(geom.Max(0, l.Render.H-0.4*size)/leading)
		if l.Render.H < 1.4*size {
			rows = 1
		}
	}
	if style.AutoResize == "WIDTH_AND_HEIGHT" {
		lines, stretch, measured = wrap(glyphs, math.Inf(1)), 1, s.W
	} else {
		lines, stretch = wrapInto(glyphs, s.W, rows)
	}
	if fit := int(geom.Max(1, s.H/leading+0.1)); style.Truncates && len(lines) > fit {
		lines = append(lines[:fit-1], shorten(lines[fit-1], s.W/stretch, size))
	}
	if inked {
		const sideBearings = 0.09
		measured = geom.Min(s.W, l.Render.W+sideBearings*size)
	}
	widest := 0.0
	for _, line := range lines {
		widest = geom.Max(widest, line.width)
	}
	// Past these bounds the measure is of something else, such as a padding of spaces.
	if measured > 0.6*widest && measured < 1.4*widest {
		stretch = measured / widest
	}
	return lines, stretch
}

// span writes the leading glyphs that share a run, and returns the others.
func (d *drawing) span(glyphs []glyph, run *scene.Run, color ink) []glyph {
	var text strings.Builder
	for first := glyphs[0].run; len(glyphs) > 0 && glyphs[0].run == first; glyphs = glyphs[1:] {
		text.WriteRune(glyphs[0].char)
	}
	style := &run.Style
	d.put(`<tspan font-family="'%s',Inter,Helvetica,Arial,sans-serif" font-size="%v"`, familyName(style.Family), style.Size)
	if style.Weight > 0 && style.Weight != 400 {
		d.put(` font-weight="%v"`, style.Weight)
	}
	if style.Italic {
		d.put(` font-style="italic"`)
	}
	if style.LetterSpacing != 0 {
		d.put(` letter-spacing="%v"`, style.LetterSpacing)
	}
	switch style.Decoration {
	case "UNDERLINE":
		d.put(` text-decoration="underline"`)
	case "STRIKETHROUGH":
		d.put(` text-decoration="line-through"`)
	}
	d.putInk(color)
	d.put(`>%s</tspan>`, text.String())
	return glyphs
}

// familyName keeps a font's name short, as each line repeats it, and inside its quotes.
func familyName(family string) string {
	const longest = 64
	if len(family) > longest {
		return ""
	}
	return strings.Map(func(char rune) rune {
		if char == '\'' || char == '\\' || unicode.IsControl(char) {
			return -1
		}
		return char
	}, family)
}
