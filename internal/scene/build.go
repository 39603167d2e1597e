package scene

import (
	"math"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

// Bounds on the work of compositing one point, far above what a designer stacks.
const (
	maxVeils       = 12
	maxPaintColors = 128
)

type builder struct {
	*Screen
	kids []*Layer
}

// build fills the screen. On a Loose one, the Kids that are screens of their own are left nil.
func (s *Screen) build(root *figma.Node, parent *Layer) *Layer {
	count := 1
	for _, child := range root.Children {
		if !s.apart(child) {
			count += countNodes(child)
		}
	}
	s.All = make([]Layer, 0, count)
	b := builder{s, make([]*Layer, count+len(root.Children))}
	outside := Layer{Node: &figma.Node{}, Clip: geom.Everywhere, Alpha: 1, Concealed: parent != nil && parent.Concealed}
	s.Root = b.add(root, &outside, nil)
	s.Root.Parent = parent
	s.classify()
	return s.Root
}

func (s *Screen) apart(child *figma.Node) bool {
	return s.Loose && (isContainer(child) || holdsScreens(child))
}

func countNodes(n *figma.Node) int {
	count := 1
	for _, child := range n.Children {
		count += countNodes(child)
	}
	return count
}

// add appends the node's layer and its descendants. mask is the sibling that masks it, if any.
func (b *builder) add(n *figma.Node, parent, mask *Layer) *Layer {
	b.All = b.All[:len(b.All)+1]
	l := &b.All[len(b.All)-1]
	l.Node, l.Screen, l.Order, l.textAt = n, b.Screen, int32(len(b.All)-1), -1
	l.inherit(parent, mask)

	count := len(n.Children)
	l.Kids, b.kids = b.kids[:count:count], b.kids[count:]
	mask = nil
	for i := range n.Children {
		if n.Layout != nil && n.Layout.FirstOnTop {
			i = count - 1 - i
		}
		if l.IsRoot() && b.apart(n.Children[i]) {
			continue
		}
		if n.Children[i].IsMask && !n.Children[i].Hidden {
			// A mask ends the reach of the one before it.
			mask = b.add(n.Children[i], l, nil)
			l.Kids[i] = mask
		} else {
			l.Kids[i] = b.add(n.Children[i], l, mask)
		}
	}
	l.End = int32(len(b.All))
	l.sumUp()
	return l
}

func (l *Layer) inherit(parent, mask *Layer) {
	l.Parent, l.Clip, l.mask, l.fader, l.Instance = parent, parent.Clip, parent.mask, parent.fader, parent.Instance
	l.veils = parent.veils
	if parent.Clips && parent.HasBox && parent.Type != figma.TypeGroup {
		l.Clip = l.Clip.Intersect(parent.Box)
	}
	if mask != nil && mask.HasBox {
		l.Clip, l.mask = l.Clip.Intersect(mask.Box), mask
		l.veils++
	}
	if l.Opacity < 1 {
		l.fader = l
		l.veils++
	}
	l.intricate = l.veils > maxVeils || countColors(l.Fills) > maxPaintColors
	if l.Instance == nil && l.Type == figma.TypeInstance {
		l.Instance = l
	}
	l.Alpha = parent.Alpha * l.Opacity
	l.Concealed = parent.Concealed || l.Off()
	l.InComponent = parent.InComponent || l.Type == figma.TypeComponent || l.Type == figma.TypeComponentSet
	l.stencil = parent.stencil || l.IsMask || parent.Type == figma.TypeBoolean
	l.Turned = parent.Turned || l.Rotation != 0
	l.Tilted = parent.Tilted || l.Rotation != 0 && math.Abs(math.Remainder(l.Rotation, math.Pi/2)) > 1e-3
}

func countColors(paints []figma.Paint) int {
	count := len(paints)
	for i := range paints {
		if gradient := paints[i].Gradient; gradient != nil {
			count += len(gradient.Stops)
		}
	}
	return count
}

// sumUp gathers what the layer amounts to, once its children have.
func (l *Layer) sumUp() {
	if l.Concealed {
		return
	}
	l.Parts, l.Shape = 1, shapeOfType(l.Type)
	switch l.Type {
	case figma.TypeVector, figma.TypeBoolean, figma.TypeStar, figma.TypePolygon:
		l.freeForm = true
	case figma.TypeText:
		if l.HasText() {
			l.TextCount = 1
		}
	case figma.TypeRectangle, figma.TypeEllipse:
		l.freeForm = l.Tilted
	}
	for _, kid := range l.Kids {
		if kid != nil && !kid.Concealed {
			l.TextCount += kid.TextCount
			l.Parts += kid.Parts
			l.freeForm = l.freeForm || kid.freeForm
			l.Shape = (l.Shape<<7 | l.Shape>>57) ^ kid.Shape
			l.Shape *= shapeMixer
		}
	}
	if l.Art = l.looksDrawn(); l.Art {
		l.Parts, l.Shape = 1, shapeOfType(figma.TypeVector)
	}
}

// shapeMixer is FNV's 64-bit prime.
const shapeMixer = 1099511628211

// shapeOfType makes all containers alike, so that a copy matches the component that it came from.
func shapeOfType(kind string) uint64 {
	switch kind {
	case figma.TypeFrame, figma.TypeGroup, figma.TypeInstance, figma.TypeComponent:
		return 1
	case figma.TypeText:
		return 2
	case figma.TypeRectangle:
		return 3
	case figma.TypeEllipse:
		return 4
	case figma.TypeLine:
		return 5
	}
	return 6
}

// classify settles, from the top down, what is art and what is chrome, and lists what is left to judge.
func (s *Screen) classify() {
	var surfaces []*Layer
	for i := range s.All {
		l := &s.All[i]
		if l.Concealed {
			continue
		}
		if i > 0 {
			l.InArt, l.Chrome = l.Parent.Art || l.Parent.InArt, l.Parent.Chrome
			l.Art = l.Art && !l.InArt
		}
		if !l.InArt && !l.Chrome {
			l.Named = kindOfName(l.Name)
			l.Chrome = l.looksLikeChrome()
		}
		if !l.InArt && !l.Chrome {
			s.Shown = append(s.Shown, l)
			if l.TextCount > 0 && l.Text != nil {
				l.textAt = int32(len(s.Texts))
				s.Texts = append(s.Texts, l)
			}
		}
		if len(l.Exports) > 0 && !l.Chrome {
			s.Exported = append(s.Exported, l)
		}
		if l.Text == nil && l.Type != figma.TypeLine && len(l.Fills) > 0 && l.Paints() && l.Box.Overlaps(l.Clip) && !(s.Loose && i == 0) {
			surfaces = append(surfaces, l)
		}
	}
	s.surfaces = NewIndex(surfaces, paintedBox)
	if len(surfaces) > manySurfaces {
		s.scattered = NewSpatialIndex(surfaces, paintedBox)
	}
}
