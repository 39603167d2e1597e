// Package scene is a design as a viewer sees it. The lint rules and the fact-checks take their
// measurements from here. A Scene never changes, so any number of goroutines may share one.
package scene

import (
	"sync"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/parallel"
)

// Scene is a design split into screens.
type Scene struct {
	File *figma.File
	// Roots matches File.Roots.
	Roots []*Layer
	// Screens holds every layer exactly once, in the file's order.
	Screens []*Screen
	// Count is the number of layers, hidden ones too.
	Count int

	byID     map[string]*Layer
	byIDOnce sync.Once
}

// Screen is a top-level frame with all that it holds, or a Loose remainder.
type Screen struct {
	Root *Layer
	// Page is empty when the design was saved without its page.
	Page string
	// Loose marks a document, page or section, with the notes and shapes that lie on it outside any frame.
	Loose bool
	// All is every layer in paint order, the root first.
	All []Layer
	// Shown is the layers to judge: not concealed, not device chrome, not inside an icon or illustration.
	Shown []*Layer
	// Texts is those of Shown that are text and say something, on screen or not.
	Texts []*Layer

	// Exported is the layers with export settings that are neither concealed nor chrome. An asset is one even inside a drawing.
	Exported []*Layer

	// surfaces has the filled layers in paint order; on a crowded screen, scattered has them by place.
	surfaces, scattered *Index

	sights     []Sight
	sightsOnce sync.Once
	buttons    []Button
	buttonOnce sync.Once
}

// New lays out the design.
func New(file *figma.File) *Scene {
	s := &Scene{File: file, Roots: make([]*Layer, len(file.Roots))}
	var frames []func()
	for i, root := range file.Roots {
		s.plan(root, nil, &s.Roots[i], &frames)
	}
	parallel.Each(len(frames), func(i int) { frames[i]() })
	for _, screen := range s.Screens {
		s.Count += len(screen.All)
	}
	return s
}

// plan builds pages and sections at once, and leaves the frames on them to be built in parallel.
func (s *Scene) plan(node *figma.Node, parent *Layer, slot **Layer, frames *[]func()) {
	screen := &Screen{Loose: holdsScreens(node)}
	if node.Type == figma.TypeCanvas {
		screen.Page = node.Name
	} else if parent != nil {
		screen.Page = parent.Screen.Page
	}
	s.Screens = append(s.Screens, screen)
	if !screen.Loose {
		*frames = append(*frames, func() { *slot = screen.build(node, parent) })
		return
	}
	holder := screen.build(node, parent)
	*slot = holder
	for i, child := range node.Children {
		if holder.Kids[i] == nil {
			s.plan(child, holder, &holder.Kids[i], frames)
		}
	}
}

func holdsScreens(node *figma.Node) bool {
	return node.Type == figma.TypeDocument || node.Type == figma.TypeCanvas || node.Type == figma.TypeSection
}

// Find returns the layer with the id, or nil.
func (s *Scene) Find(id string) *Layer {
	s.byIDOnce.Do(func() {
		s.byID = make(map[string]*Layer, s.Count)
		for _, screen := range s.Screens {
			for i := range screen.All {
				if l := &screen.All[i]; s.byID[l.ID] == nil {
					s.byID[l.ID] = l
				}
			}
		}
	})
	return s.byID[id]
}

// Frames is the screens that a person can see: neither Loose nor concealed.
func (s *Scene) Frames() []*Screen {
	var frames []*Screen
	for _, screen := range s.Screens {
		if !screen.Loose && !screen.Root.Concealed {
			frames = append(frames, screen)
		}
	}
	return frames
}

// ComponentName is the name of an instance's main component or of its set, if the file gives one.
func (s *Scene) ComponentName(instance *Layer) string {
	component := s.File.Components[instance.ComponentID]
	if set, ok := s.File.Components[component.SetID]; ok {
		return set.Name
	}
	return component.Name
}

// EachShown visits the Shown layers of all Frames.
func (s *Scene) EachShown(visit func(*Layer)) {
	for _, screen := range s.Frames() {
		for _, l := range screen.Shown {
			visit(l)
		}
	}
}
