package scene

import "github.com/handofflint/handofflint/internal/figma"

// maxIconSide is the largest drawing that is an icon even if it is made of plain boxes and circles.
const maxIconSide = 48

// looksDrawn reports whether the layer is an icon or illustration: shapes without words, that are
// not a row of separate things.
func (l *Layer) looksDrawn() bool {
	if l.TextCount > 0 || l.Parts == 1 || l.Type == figma.TypeComponentSet || holdsScreens(l.Node) {
		return false
	}
	small := l.Box.W <= maxIconSide && l.Box.H <= maxIconSide
	if l.Type == figma.TypeBoolean || small && (l.Layout == nil || l.Parts == 2) && !l.holdsControls() {
		return true
	}
	named := kindOfName(l.Name).Is(KindIcon)
	if l.IsRoot() && !named {
		return false
	}
	kids, placed := 0, 0
	for _, kid := range l.Kids {
		if kid.Concealed {
			continue
		}
		kids++
		if kid.Layout != nil && !kid.Art {
			return false
		}
		if kid.Type == figma.TypeInstance || kid.Type == figma.TypeComponent || kid.standsAlone(named) {
			placed++
		}
	}
	return (l.freeForm || named) && placed < 2 && (l.Layout == nil || kids < 2)
}

// standsAlone reports whether the layer is a control or, outside what is named as a drawing, an icon.
func (l *Layer) standsAlone(inDrawing bool) bool {
	kinds := KindControl
	if !inDrawing && l.Type == figma.TypeFrame {
		kinds |= KindIcon
	}
	return l.Tappable || l.IsContainer() && kindOfName(l.Name).Is(kinds)
}

// holdsControls reports whether the layer has two controls side by side, as a stepper has.
func (l *Layer) holdsControls() bool {
	var first *Layer
	for _, kid := range l.Kids {
		switch {
		case len(l.Kids) < 2 || kid.Concealed || !kid.standsAlone(true):
		case first == nil:
			first = kid
		case !first.Box.Overlaps(kid.Box):
			return true
		}
	}
	return false
}
