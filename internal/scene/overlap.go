package scene

import (
	"math"
	"strings"

	"github.com/handofflint/handofflint/internal/geom"
)

// Cover finds the layer that hides the text, or at least a fifth of a single line of it, and the share that it hides.
func (l *Layer) Cover() (*Layer, float64) {
	sight := l.Sight()
	if sight.CoveredBy != nil {
		return sight.CoveredBy, 1
	}
	for _, above := range sight.Over {
		part := above.Box.Intersect(sight.Ink)
		share := part.Area() / sight.Ink.Area()
		if share >= 0.2 && part.H >= 0.4*sight.Ink.H && !l.Tilted && !l.mayBeBlank(part) && above.Hides(part.Grow(-part.H/4)) {
			return above, math.Min(share, 0.99)
		}
	}
	return nil, 0
}

// Collides reports whether the glyphs of two texts run into each other, with nothing painted between them.
func (l *Layer) Collides(other *Layer) bool {
	lower, upper := l, other
	if lower.Order > upper.Order {
		lower, upper = upper, lower
	}
	shared := lower.Sight().Ink.Intersect(upper.Sight().Ink)
	size := geom.Min(lower.Text.Style.Size, upper.Text.Style.Size)
	// A copy in the same place is a shadow or an outline.
	echo := lower.Text.Characters == upper.Text.Characters && lower.Box.Grow(3).Holds(upper.Box, 0)
	if echo || shared.W < 0.3*size || shared.H < 0.3*size || lower.mayBeBlank(shared) || upper.mayBeBlank(shared) {
		return false
	}
	for _, between := range lower.Sight().Over {
		if between.Order < upper.Order && between.Box.Holds(shared, 1) {
			return false
		}
	}
	return true
}

// mayBeBlank reports whether the text could have no glyphs in a part of its ink: a gap left on purpose, or the end of a short line.
func (l *Layer) mayBeBlank(part geom.Rect) bool {
	ink, characters := l.Sight().Ink, l.Text.Characters
	if !l.Legible() || strings.Contains(characters, "   ") || strings.Contains(characters, "\n\n") || strings.Contains(characters, "\t") {
		return true
	}
	if ink.H < 1.5*l.LineHeight() {
		return false
	}
	anchor := ink.X + ink.W*l.AlignX()
	lastLine := part.Y >= ink.Bottom()-1.25*l.LineHeight()
	return (lastLine || strings.ContainsAny(characters, "\n\u2028")) && part.Distance(anchor, part.Y) > l.Text.Style.Size
}
