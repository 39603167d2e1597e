package scene

import (
	"sort"

	"github.com/handofflint/handofflint/internal/geom"
)

// peerSlack is how far, as a share of its size, one of a set may differ and still be meant as the same.
const peerSlack = 0.25

// Peers is a set of like items in a row or a column, in reading order.
type Peers struct {
	Items  []*Layer
	Column bool
}

// Along is an item's box with X running along the set, so that code written for a row serves a column.
func (p Peers) Along(item *Layer) geom.Rect {
	if p.Column {
		return item.Box.Transpose()
	}
	return item.Box
}

// Gaps is the space before each item but the first.
func (p Peers) Gaps() []float64 {
	gaps := make([]float64, len(p.Items)-1)
	for i := range gaps {
		gaps[i] = p.Along(p.Items[i+1]).X - p.Along(p.Items[i]).Right()
	}
	return gaps
}

// PeerSets finds, among the layer's children, the rows and columns of at least so many items that
// are built alike and are about as thick. In a grid, an item is in a row and in a column.
func (l *Layer) PeerSets(least int) []Peers {
	if len(l.Kids) < least || l.Art || l.InArt {
		return nil
	}
	kids := make([]*Layer, 0, len(l.Kids))
	for _, kid := range l.VisibleKids() {
		if !kid.Chrome && !kid.Tilted && !kid.Box.Empty() {
			kids = append(kids, kid)
		}
	}
	sort.Slice(kids, func(i, j int) bool {
		return kids[i].Shape < kids[j].Shape || kids[i].Shape == kids[j].Shape && kids[i].Order < kids[j].Order
	})
	var sets []Peers
	eachStretch(kids, least, func(first, next *Layer) bool { return first.Shape == next.Shape }, func(alike []*Layer) {
		for _, column := range []bool{false, true} {
			sets = Peers{append([]*Layer(nil), alike...), column}.lines(least, sets)
		}
	})
	return sets
}

// lines splits like items into the lines that they form, and appends those.
func (p Peers) lines(least int, sets []Peers) []Peers {
	sort.SliceStable(p.Items, func(i, j int) bool { return p.Along(p.Items[i]).CenterY() < p.Along(p.Items[j]).CenterY() })
	eachStretch(p.Items, least, func(first, next *Layer) bool {
		a, b := p.Along(first), p.Along(next)
		return geom.Near(a.CenterY(), b.CenterY(), peerSlack*geom.Min(a.H, b.H))
	}, func(line []*Layer) {
		sort.SliceStable(line, func(i, j int) bool { return p.Along(line[i]).X < p.Along(line[j]).X })
		var last *Layer
		eachStretch(line, least, func(first, next *Layer) bool {
			if last == nil || p.Along(last).X < p.Along(first).X {
				last = first
			}
			a, b := p.Along(last), p.Along(next)
			last = next
			return b.X >= a.Right()-1 && geom.Near(p.Along(first).H, b.H, peerSlack*geom.Max(a.H, b.H))
		}, func(items []*Layer) { sets = append(sets, Peers{items, p.Column}) })
	})
	return sets
}

// eachStretch visits each stretch of at least so many layers that belong with the stretch's first.
func eachStretch(layers []*Layer, least int, belongs func(first, next *Layer) bool, visit func([]*Layer)) {
	for start, end := 0, 0; start < len(layers); start = end {
		for end++; end < len(layers) && belongs(layers[start], layers[end]); {
			end++
		}
		if end-start >= least {
			visit(layers[start:end:end])
		}
	}
}
