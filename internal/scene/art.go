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
	if l.Type == figma.TypeBoolean || small && (l.Layout == nil || l.Parts == 2) {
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
		if kid.Type == figma.TypeInstance || kid.Tappable || kid.IsContainer() && kindOfName(kid.Name).Is(KindControl) {
			placed++
		}
	}
	return (l.freeForm || named) && placed < 2 && (l.Layout == nil || kids < 2)
}
