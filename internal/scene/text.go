package scene

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// Run is a stretch of a text in one style.
type Run struct {
	Text string
	// Start is the byte offset in the layer's characters.
	Start int
	// Style has the layer's own filled in, Fills too.
	Style figma.TextStyle
}

// Legible reports whether the run has letters or digits, not only spaces, marks, emoji or an icon font's glyphs.
func (r *Run) Legible() bool {
	return strings.IndexFunc(r.Text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) || unicode.Is(unicode.Sc, c) }) >= 0 &&
		!IsIconFont(r.Style.Family)
}

// IsIconFont spots the fonts that draw a picture for a word or a letter.
func IsIconFont(family string) bool {
	return strings.Contains(family, "Icon") || strings.Contains(family, "Symbols") || strings.Contains(family, "Awesome") || strings.Contains(family, "icon")
}

// Runs splits a text layer at each change of style. It is nil for any other layer.
func (l *Layer) Runs() []Run {
	var runs []Run
	l.EachRun(func(run *Run) { runs = append(runs, *run) })
	return runs
}

// EachRun is Runs without the list; the run is valid only during the visit.
func (l *Layer) EachRun(visit func(*Run)) {
	if l.Text == nil {
		return
	}
	characters, keys := l.Text.Characters, l.Text.StyleKeys
	var run Run
	start, current, unit := 0, int32(0), 0
	emit := func(end int) {
		if end > start {
			run = Run{characters[start:end], start, l.styleAt(current)}
			visit(&run)
		}
		start = end
	}
	for at, c := range characters {
		key := int32(0)
		if unit < len(keys) {
			key = keys[unit]
		} else if current == 0 {
			break
		}
		if key != current {
			emit(at)
			current = key
		}
		if unit++; c > 0xffff {
			unit++
		}
	}
	emit(len(characters))
}

func (l *Layer) styleAt(key int32) figma.TextStyle {
	style := l.Text.Style
	style.Fills = l.Fills
	override := l.Text.StyleTable[key]
	if key == 0 || override == nil {
		return style
	}
	if override.HasFills {
		style.Fills, style.HasFills, style.FillBound = override.Fills, true, override.FillBound
	}
	pickNumber(&style.Size, override.Size)
	pickNumber(&style.Weight, override.Weight)
	pickNumber(&style.LineHeight, override.LineHeight)
	pickNumber(&style.LetterSpacing, override.LetterSpacing)
	pickWord(&style.Family, override.Family)
	pickWord(&style.Case, override.Case)
	pickWord(&style.Decoration, override.Decoration)
	style.Italic = style.Italic || override.Italic
	return style
}

func pickNumber(field *float64, override float64) {
	if override != 0 {
		*field = override
	}
}

func pickWord(field *string, override string) {
	if override != "" {
		*field = override
	}
}

// LineHeight is the distance between a text's baselines.
func (l *Layer) LineHeight() float64 {
	if style := &l.Text.Style; style.LineHeight > 0 {
		return style.LineHeight
	}
	return geom.Max(1, 1.2*l.Text.Style.Size)
}

// Glyphs is the box around a text's letters, or any other layer's box. Figma's own measure stops at
// a clipping frame; where the file lacks it, this is an estimate that errs on the small side.
func (l *Layer) Glyphs() geom.Rect {
	switch {
	case l.Text == nil:
		return l.Box
	case l.HasRender && len(l.Effects) > 0:
		return l.Render.Intersect(l.Box)
	case l.HasRender:
		return l.Render
	}
	// A narrow letter is about 0.4 em wide, and a capital 0.7 em tall.
	style, glyphs := &l.Text.Style, l.Box
	lines := geom.Max(1, math.Round(l.Box.H/l.LineHeight()))
	if style.AutoResize != "WIDTH_AND_HEIGHT" {
		breaks := float64(strings.Count(l.Text.Characters, "\n"))
		length := 0.4 * style.Size * float64(utf8.RuneCountInString(l.Text.Characters))
		glyphs.W = geom.Min(l.Box.W, length/(breaks+1))
		glyphs.X += (l.Box.W - glyphs.W) * l.AlignX()
		lines = geom.Min(lines, geom.Max(breaks+1, math.Ceil(length/geom.Max(1, l.Box.W))))
	}
	block := geom.Min(l.Box.H, lines*l.LineHeight())
	glyphs.H = geom.Min(block, (lines-1)*l.LineHeight()+0.7*style.Size)
	glyphs.Y += (l.Box.H-block)*l.AlignY() + (block-glyphs.H)/2
	return glyphs
}

func alignment(side string) float64 {
	switch side {
	case "CENTER":
		return 0.5
	case "RIGHT", "BOTTOM":
		return 1
	}
	return 0
}

// Ink is the part of Glyphs that no clip or mask takes away.
func (l *Layer) Ink() geom.Rect {
	if l.Concealed || l.Text != nil && l.RendersNothing && !l.Clip.Holds(l.Box, 0) {
		return geom.Rect{}
	}
	return l.Glyphs().Intersect(l.Clip)
}

// Excerpt is the text on one line, cut to at most limit characters.
func Excerpt(text string, limit int) string {
	count := 0
	for at := range text {
		if count++; count > limit {
			text = text[:at] + "…"
			break
		}
	}
	for i := 0; i < len(text); i++ {
		if c := text[i]; c < ' ' || c >= utf8.RuneSelf || c == ' ' && (i == 0 || i == len(text)-1 || text[i+1] == ' ') {
			return strings.Join(strings.Fields(text), " ")
		}
	}
	return text
}

// Says is the start of what a text layer says, for a message.
func (l *Layer) Says() string {
	const maxSaid = 40
	return Excerpt(l.Text.Characters, maxSaid)
}

// AlignX is 0 for text set flush left, 0.5 for centred and 1 for flush right.
func (l *Layer) AlignX() float64 { return alignment(l.Text.Style.AlignX) }

// AlignY is the same from top to bottom.
func (l *Layer) AlignY() float64 { return alignment(l.Text.Style.AlignY) }

// Legible reports whether any run of the text is, and has a fill.
func (l *Layer) Legible() (legible bool) {
	l.EachRun(func(run *Run) { legible = legible || len(run.Style.Fills) > 0 && run.Legible() })
	return legible
}
