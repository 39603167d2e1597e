package scene

import (
	"sort"

	"github.com/handofflint/handofflint/internal/geom"
)

const (
	// maxStack bounds the work on one layer. Under a deeper pile of translucent ones, the backdrop is unknown.
	maxStack = 64
	// minShare is how much of a text a shape must lie behind to be its backdrop, and not a rule or a dot.
	minShare = 0.15
	// manySurfaces is where a search in paint order gets slow, if the layers lie in no order.
	manySurfaces = 2048
)

// Sight is what lies beneath and over a layer's ink.
type Sight struct {
	Ink geom.Rect
	// Beneath and Over are filled layers in paint order. Beneath starts at the last one that hides all below it.
	Beneath, Over []*Layer
	// CoveredBy is the opaque later layer that hides all of the ink, if one does.
	CoveredBy *Layer
}

// Sight looks through the screen at the layer.
func (l *Layer) Sight() *Sight {
	s := l.Screen
	if l.textAt < 0 {
		sight, _ := l.look(nil)
		return &sight
	}
	s.sightsOnce.Do(func() {
		s.sights = make([]Sight, len(s.Texts))
		store := make([]*Layer, 0, 2*len(s.Texts))
		for i, text := range s.Texts {
			s.sights[i], store = text.look(store)
		}
	})
	return &s.sights[l.textAt]
}

// look keeps the sight's lists at the end of store, and returns the longer store.
func (l *Layer) look(store []*Layer) (Sight, []*Layer) {
	sight := Sight{Ink: l.Ink()}
	if sight.Ink.Empty() {
		return sight, store
	}
	surfaces := l.Screen.surfacesNear(sight.Ink)
	at, start, seen := surfaces.around(l), len(store), 0
	surfaces.scan(at-1, -1, sight.Ink, func(below *Layer) bool {
		if seen++; below.backs(sight.Ink) {
			store = append(store, below)
		}
		return len(store)-start < maxStack && seen < 16*maxStack && !below.hides(below.likelyOutline(), sight.Ink)
	})
	sight.Beneath = store[start:len(store):len(store)]
	for i, j := 0, len(sight.Beneath)-1; i < j; i, j = i+1, j-1 {
		sight.Beneath[i], sight.Beneath[j] = sight.Beneath[j], sight.Beneath[i]
	}

	start = len(store)
	surfaces.scan(surfaces.around(&Layer{Order: l.End}), 1, sight.Ink, func(above *Layer) bool {
		store = append(store, above)
		if above.Hides(sight.Ink) {
			sight.CoveredBy = above
		}
		return sight.CoveredBy == nil && len(store)-start < maxStack
	})
	sight.Over = store[start:len(store):len(store)]
	return sight, store
}

// backs reports whether the layer lies behind a fair share of the ink. A round shape whose box alone reaches that far does not.
func (l *Layer) backs(ink geom.Rect) bool {
	shared := paintedBox(l).Intersect(ink)
	return shared.Area() >= minShare*ink.Area() && l.reaches(l.likelyOutline(), shared.CenterX(), shared.CenterY())
}

func paintedBox(l *Layer) geom.Rect { return l.Box.Intersect(l.Clip) }

// surfacesNear returns an index in paint order with at least the surfaces that overlap the box.
func (s *Screen) surfacesNear(box geom.Rect) *Index {
	if s.scattered == nil {
		return s.surfaces
	}
	var near []*Layer
	s.scattered.Each(box, func(l *Layer) bool {
		near = append(near, l)
		return len(near) < maxStack
	})
	// In a deep pile, the search in paint order ends soon.
	if len(near) == maxStack {
		return s.surfaces
	}
	sort.Slice(near, func(i, j int) bool { return near[i].Order < near[j].Order })
	return NewIndex(near, paintedBox)
}

// Hides reports whether the layer is certain to be opaque over all of the box.
func (l *Layer) Hides(box geom.Rect) bool { return l.hides(l.outline(), box) }

func (l *Layer) hides(shape outline, box geom.Rect) bool {
	return l.Alpha == 1 && !l.Blends && !l.intricate && opaque(l.Fills) && l.spans(shape, box)
}

// Unseen reports whether a person sees nothing of the layer: it is concealed, an empty text, clipped away or covered.
func (l *Layer) Unseen() bool {
	if l.Concealed || l.Text != nil && l.TextCount == 0 {
		return true
	}
	if l.Text == nil && l.Box.Empty() {
		return l.HasBox && !l.Box.Grow(1).Overlaps(l.Clip)
	}
	sight := l.Sight()
	return l.HasBox && sight.Ink.Empty() || sight.CoveredBy != nil
}

// IsScrim reports whether the layer dims a whole screen, as behind a dialog.
func (l *Layer) IsScrim() bool {
	screen := l.Screen.Root.Box
	return l.Box.Intersect(screen).Area() >= 0.85*screen.Area() && (l.Alpha < 1 || !opaque(l.Fills)) && !l.HasPicture()
}

// HasPicture reports whether the layer is filled with an image or a video.
func (l *Layer) HasPicture() bool {
	for i := range l.Fills {
		if l.Fills[i].IsPicture() {
			return true
		}
	}
	return false
}
