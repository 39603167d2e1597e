package scene

import (
	"sort"

	"github.com/handofflint/handofflint/internal/geom"
)

const fanOut = 8

// Index finds the layers that overlap a box without looking at all of them. It is a tree of bounding
// boxes over a list, so it keeps the list's order, and is quick where neighbours in the list lie close.
type Index struct {
	layers []*Layer
	// levels[0] has a box per layer; each next level has one per fanOut of the last.
	levels [][]geom.Rect
}

// NewIndex indexes the layers in the order given.
func NewIndex(layers []*Layer, boxOf func(*Layer) geom.Rect) *Index {
	level := make([]geom.Rect, len(layers))
	for i, l := range layers {
		level[i] = boxOf(l)
	}
	index := &Index{layers, [][]geom.Rect{level}}
	for len(level) > fanOut {
		above := make([]geom.Rect, (len(level)+fanOut-1)/fanOut)
		for i, box := range level {
			if i%fanOut > 0 {
				box = box.Union(above[i/fanOut])
			}
			above[i/fanOut] = box
		}
		level = above
		index.levels = append(index.levels, level)
	}
	return index
}

// NewSpatialIndex indexes layers whose order does not matter, and is quick however they are scattered.
func NewSpatialIndex(layers []*Layer, boxOf func(*Layer) geom.Rect) *Index {
	const bandHeight = 128
	if len(layers) <= fanOut*fanOut {
		return NewIndex(layers, boxOf)
	}
	sorted := append([]*Layer(nil), layers...)
	sort.Slice(sorted, func(i, j int) bool {
		a, b := sorted[i], sorted[j]
		if bandA, bandB := int(a.Box.Y/bandHeight), int(b.Box.Y/bandHeight); bandA != bandB {
			return bandA < bandB
		}
		return a.Box.X < b.Box.X || a.Box.X == b.Box.X && a.Order < b.Order
	})
	return NewIndex(sorted, boxOf)
}

// Each visits the layers that overlap the box, until visit returns false.
func (x *Index) Each(box geom.Rect, visit func(*Layer) bool) { x.scan(0, 1, box, visit) }

// around returns where a layer would stand in an index that is in paint order.
func (x *Index) around(l *Layer) int {
	return sort.Search(len(x.layers), func(i int) bool { return x.layers[i].Order >= l.Order })
}

// scan goes from a place in the list forward (step 1) or backward (-1), leaping over groups that miss the box.
func (x *Index) scan(at, step int, box geom.Rect, visit func(*Layer) bool) {
	for at >= 0 && at < len(x.layers) {
		if x.levels[0][at].Overlaps(box) {
			if !visit(x.layers[at]) {
				return
			}
			at += step
			continue
		}
		group, span := at, 1
		for level := 1; level < len(x.levels) && !x.levels[level][group/fanOut].Overlaps(box); level++ {
			group, span = group/fanOut, span*fanOut
		}
		if at = group*span - 1; step > 0 {
			at += span + 1
		}
	}
}
