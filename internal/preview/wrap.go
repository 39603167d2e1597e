package preview

import (
	"unicode"

	"github.com/handofflint/handofflint/internal/figma"
)

// advances is the width of each printable ASCII character in Inter, in hundredths of the font size.
// The design's own font is not at hand, so these only share out a width that the file gives.
var advances = [...]uint8{
	28, 28, 40, 63, 64, 81, 64, 22, 36, 36, 50, 66, 28, 46, 28, 36, 62, 46, 61, 64, 64, 61, 62, 57, 62, 62, 28, 28, 66, 66, 66, 51,
	94, 68, 65, 73, 72, 60, 59, 74, 74, 26, 54, 65, 56, 89, 75, 76, 64, 76, 64, 64, 64, 74, 68, 95, 64, 66, 62, 36, 36, 36, 47, 45,
	50, 56, 62, 56, 62, 58, 36, 61, 59, 24, 24, 54, 24, 87, 59, 60, 61, 61, 37, 52, 36, 58, 56, 81, 54, 56, 54, 36, 33, 36, 66,
}

// glyph is one character of a text. run is the index of its run.
type glyph struct {
	char  rune
	run   int32
	width float64
}

func advance(char rune, style *figma.TextStyle) float64 {
	em := 0.6
	switch {
	case char >= ' ' && char <= '~':
		em = float64(advances[char-' ']) / 100
	case unicode.In(char, unicode.Mn, unicode.Cf, unicode.Cc):
		return 0
	case fullWidth(char):
		return style.Size + style.LetterSpacing
	}
	if style.Weight > 400 {
		em *= 1 + (style.Weight-400)/5000
	}
	return em*style.Size + style.LetterSpacing
}

// fullWidth holds for the scripts of East Asia and for emoji, which are square and may break anywhere.
func fullWidth(char rune) bool { return char >= 0x2e80 }

func endsLine(char rune) bool { return char == '\n' || char == '\u2028' || char == '\u2029' }

// line is a row of glyphs, without the spaces at its end.
type line struct {
	glyphs []glyph
	width  float64
}

func lineOf(glyphs []glyph) line {
	for len(glyphs) > 0 && unicode.IsSpace(glyphs[len(glyphs)-1].char) {
		glyphs = glyphs[:len(glyphs)-1]
	}
	l := line{glyphs: glyphs}
	for _, g := range glyphs {
		l.width += g.width
	}
	return l
}

// wrap breaks glyphs into lines no wider than room: between words, or within one that is wider by itself.
func wrap(glyphs []glyph, room float64) (lines []line) {
	start, word := 0, 0
	used, beforeWord := 0.0, 0.0
	for i, g := range glyphs {
		if endsLine(g.char) {
			lines = append(lines, lineOf(glyphs[start:i]))
			start, word, used, beforeWord = i+1, i+1, 0, 0
			continue
		}
		for used+g.width > room && g.char != ' ' && i > start {
			if word == start {
				word, beforeWord = i, used
			}
			lines = append(lines, lineOf(glyphs[start:word]))
			start, used, beforeWord = word, used-beforeWord, 0
		}
		if used += g.width; g.char == ' ' || g.char == '-' || fullWidth(g.char) {
			word, beforeWord = i+1, used
		}
	}
	return append(lines, lineOf(glyphs[start:]))
}

// wrapInto tries fonts a little narrower and wider than Inter, until the text takes the lines that Figma gave it.
func wrapInto(glyphs []glyph, room float64, count int) (lines []line, stretch float64) {
	if count > 0 {
		for _, stretch := range [...]float64{0.98, 0.94, 1.02, 0.9, 1.06, 0.86, 1.1, 0.8, 1.2, 0.72} {
			if lines := wrap(glyphs, room/stretch); len(lines) == count {
				return lines, stretch
			}
		}
	}
	return wrap(glyphs, room/0.94), 0.94
}

// shorten ends a line with an ellipsis, within room.
func shorten(l line, room, size float64) line {
	if len(l.glyphs) == 0 {
		return l
	}
	ellipsis := glyph{'…', l.glyphs[len(l.glyphs)-1].run, 0.8 * size}
	kept := len(l.glyphs)
	for width := l.width; kept > 0 && width+ellipsis.width > room; kept-- {
		width -= l.glyphs[kept-1].width
	}
	return lineOf(append(l.glyphs[:kept:kept], ellipsis))
}
