package scene

import (
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// The measures of a button with a label.
const (
	minButtonHeight = 24
	maxButtonHeight = 72
	maxLabelLength  = 40
)

// Button is a short label on a surface of its own.
type Button struct {
	// Layer is the whole button. Surface paints it, and may be the same layer.
	Layer, Surface, Label *Layer
}

// IsControl reports whether the layer is something to operate, by its name or its prototype link.
func (l *Layer) IsControl() bool {
	if l.IsRoot() {
		return l.Type == figma.TypeComponent && l.Named.Is(KindControl)
	}
	return l.Tappable || l.Text == nil && l.Named.Is(KindControl) && !l.Named.Is(KindGroup)
}

// Surface is the layer that paints this one's box: itself, or the lowest shape in it of the same size. It may be nil.
func (l *Layer) Surface() *Layer {
	if l.Text != nil {
		return nil
	}
	if l.Paints() {
		return l
	}
	for _, kid := range l.Kids {
		if !kid.Concealed && kid.Box.Holds(l.Box, 1) && l.Box.Holds(kid.Box, 1) {
			if surface := kid.Surface(); surface != nil {
				return surface
			}
		}
	}
	return nil
}

// Buttons lists what is shaped like a labelled button, whatever its name. Inputs and tags have that shape too.
func (s *Screen) Buttons() []Button {
	s.buttonOnce.Do(func() {
		for _, text := range s.Texts {
			if button, ok := text.labelled(); ok {
				s.buttons = append(s.buttons, button)
			}
		}
	})
	return s.buttons
}

func (l *Layer) labelled() (Button, bool) {
	if len(l.Text.Characters) > utf8.UTFMax*maxLabelLength || utf8.RuneCountInString(l.Text.Characters) > maxLabelLength || l.Unseen() {
		return Button{}, false
	}
	fits := func(surface *Layer) bool {
		return surface != nil && surface.Box.H >= minButtonHeight && surface.Box.H <= maxButtonHeight &&
			surface.Box.Holds(l.Ink(), 0) && !surface.HasPicture()
	}
	for at := l; !at.IsRoot() && at.Parent.TextCount == 1 && at.Parent.Box.H <= maxButtonHeight; at = at.Parent {
		if surface := at.Parent.Surface(); fits(surface) {
			return Button{at.Parent, surface, l}, true
		}
	}
	// Without a group of their own: a rectangle, and the label next in the list of layers.
	if beneath := l.Sight().Beneath; len(beneath) > 0 {
		surface := beneath[len(beneath)-1]
		alone := int(l.textAt)+1 == len(l.Screen.Texts) || !surface.Box.Overlaps(l.Screen.Texts[l.textAt+1].Box)
		if surface.Order+1 == l.Order && surface.Type == figma.TypeRectangle && alone && fits(surface) {
			return Button{surface, surface, l}, true
		}
	}
	return Button{}, false
}

// Content is the box around the label and any icon beside it.
func (b Button) Content() geom.Rect {
	content, inside := b.Label.Ink(), b.Layer.Subtree()
	for i := range inside {
		if part := &inside[i]; part != b.Label && (part.Art || part.Paints()) && !part.Concealed && !part.Box.Holds(b.Surface.Box, 2) {
			content = content.Union(part.Box)
		}
	}
	return content
}
