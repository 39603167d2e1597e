package factcheck

import (
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// maxCompared bounds the layers that one claim is tested on. A claim about more stays unchecked.
const maxCompared = 256

// screen remembers what was looked up on one screen, so that a claim costs the same on a screen of any size.
type screen struct {
	root *scene.Layer
	// parts is where quotations are looked for: the screen itself, or all screens for a claim on a page.
	parts []*scene.Screen

	words    *copyIndex
	painted  *scene.Index
	shows    map[*scene.Layer]bool
	backings map[*scene.Layer]*scene.Layer
	damages  map[*scene.Layer]*damages
	palettes map[*scene.Layer]*palette
}

func (c *checker) screenOf(l *scene.Layer) *screen {
	key, parts := l.Screen, []*scene.Screen{l.Screen}
	if isPage(l) {
		key, parts = nil, c.design.Screens
	}
	if c.screens[key] == nil {
		c.screens[key] = &screen{
			root: l.Screen.Root, parts: parts, shows: map[*scene.Layer]bool{}, backings: map[*scene.Layer]*scene.Layer{},
			damages: map[*scene.Layer]*damages{}, palettes: map[*scene.Layer]*palette{},
		}
	}
	return c.screens[key]
}

// eachAround visits the texts, icons and painted shapes that overlap the box.
func (s *screen) eachAround(box geom.Rect, visit func(*scene.Layer)) {
	if s.painted == nil {
		var painted []*scene.Layer
		for _, l := range s.root.Screen.Shown {
			if !l.IsRoot() && (l.HasText() || l.Art || l.Paints()) {
				painted = append(painted, l)
			}
		}
		s.painted = scene.NewSpatialIndex(painted, (*scene.Layer).Ink)
	}
	count := 0
	s.painted.Each(box, func(l *scene.Layer) bool {
		visit(l)
		count++
		return count < maxCompared
	})
}

// backing is the smallest box painted behind the middle of a text: its button, field or card. It may be nil.
func (s *screen) backing(text *scene.Layer) *scene.Layer {
	found, known := s.backings[text]
	if known {
		return found
	}
	ink := text.Ink()
	var behind []*scene.Layer
	var topmost *scene.Layer
	s.eachAround(ink, func(l *scene.Layer) {
		if l.Text == nil && l.Order < text.Order && l.Box.Has(ink.CenterX(), ink.CenterY()) && l.Box.Intersect(ink).Area() > ink.Area()/2 {
			if behind = append(behind, l); (l.Art || len(l.Fills) > 0) && (topmost == nil || l.Order > topmost.Order) {
				topmost = l
			}
		}
	})
	for _, l := range behind {
		// A box that is painted over is not seen, unless only by the drawing on its card.
		seen := topmost == nil || l.Order >= topmost.Order || topmost.Art && l.Box.Holds(ink, slack)
		if seen && !l.Art && (found == nil || l.Box.Area() <= found.Box.Area()) {
			found = l
		}
	}
	s.backings[text] = found
	return found
}

// maxItemTexts is the most texts in a card or a row of a list.
const maxItemTexts = 4

// itemOf is the card or row that a text belongs to, or the text itself if it lies loose on the screen.
func itemOf(text *scene.Layer) *scene.Layer {
	item := text
	for !item.IsRoot() && !item.Parent.IsRoot() && item.Parent.TextCount <= maxItemTexts {
		item = item.Parent
	}
	return item
}

// textsIn lists a layer's visible texts, or nothing if it is too large to compare.
func textsIn(l *scene.Layer) (texts []*scene.Layer) {
	if l.TextCount > maxCompared {
		return nil
	}
	if l.Text != nil && l.TextCount > 0 {
		return []*scene.Layer{l}
	}
	for _, kid := range l.Kids {
		if kid.TextCount > 0 {
			texts = append(texts, textsIn(kid)...)
		}
	}
	return texts
}
