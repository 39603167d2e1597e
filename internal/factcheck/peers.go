package factcheck

import (
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/scene"
)

// subject is a text that a claim compares, with the quotation that names it, if one does.
type subject struct {
	wording.Quote
	text *scene.Layer
}

// comparedTexts finds the texts on both sides of a comparison, the left first. They are certain if the claim named them all.
func (cl *claim) comparedTexts(c wording.Comparison) (subjects []subject, certain bool) {
	add := func(q wording.Quote, texts []*scene.Layer) {
		for _, text := range texts {
			subjects = append(subjects, subject{q, text})
		}
	}
	quotes := append(c.Left[:len(c.Left):len(c.Left)], c.Right...)
	if len(quotes) > 0 && cl.allMeant(quotes) == nil {
		return nil, false
	}
	if len(c.Left) == 0 {
		own := textsIn(cl.cited)
		if len(own) == 0 || len(own) > 1 && len(c.Right) > 0 {
			return nil, false
		}
		add(wording.Quote{}, own)
	}
	for _, q := range quotes {
		add(q, cl.meant(q))
	}
	switch {
	case len(c.Right) > 0 && subjects[0].text == subjects[len(subjects)-1].text && len(c.Left) == 0:
		return nil, false
	case len(c.Right) > 0, c.Mutual && len(c.Left) > 1:
		return subjects, len(subjects) == len(quotes) || len(c.Left) == 0 && len(subjects) == len(quotes)+1
	case c.Mutual && len(subjects) > 1 && len(c.Left) == 0:
		return subjects, false
	case !c.Mutual && !c.Peers:
		return nil, false
	}
	others := counterparts(subjects[0].text)
	if len(others) == 0 {
		return nil, false
	}
	add(wording.Quote{Role: subjects[0].Role}, others)
	return subjects, false
}

// counterparts are the texts in the same place in the items around this one's, or else the texts beside it.
func counterparts(text *scene.Layer) (others []*scene.Layer) {
	for item := text.Parent; item != nil && !item.IsRoot() && item.TextCount <= 2*maxItemTexts && len(others) < 2; item = item.Parent {
		place := 0
		for textsIn(item)[place] != text {
			place++
		}
		for _, sibling := range likeSiblings(item) {
			if texts := textsIn(sibling); place < len(texts) {
				others = append(others, texts[place])
			}
		}
	}
	beside := likeSiblings(text)
	for _, other := range beside {
		if len(others) > 0 && other.Text.Style.Size != beside[0].Text.Style.Size {
			return others
		}
	}
	if len(beside) > 1 {
		others = append(others, beside...)
	}
	return others
}

// likeSiblings errs on the side of too many, since one that differs keeps a claim.
// In a row, though, a layer of another build must be in that row to count.
func likeSiblings(l *scene.Layer) (like []*scene.Layer) {
	if l.IsRoot() || len(l.Parent.Kids) > maxCompared {
		return nil
	}
	var inRow []*scene.Layer
	for _, other := range l.Parent.VisibleKids() {
		if other == l || other.Chrome || l.Text != nil && !other.HasText() || other.Shape != l.Shape && !aboutAsLarge(l, other) {
			continue
		}
		like = append(like, other)
		if l.Box.Has(l.Box.X, other.Box.CenterY()) {
			inRow = append(inRow, other)
		}
	}
	if len(inRow) == 0 || l.Text != nil {
		return like
	}
	for _, other := range like {
		if other.Shape == l.Shape && !l.Box.Has(l.Box.X, other.Box.CenterY()) {
			inRow = append(inRow, other)
		}
	}
	return inRow
}

func aboutAsLarge(a, b *scene.Layer) bool {
	about := func(x, y float64) bool { return x < 2*y && y < 2*x }
	return about(a.Box.W, b.Box.W) && about(a.Box.H, b.Box.H) && (a.Text == nil) == (b.Text == nil)
}

// listIn is a layer's children if they are all of a kind, and otherwise nil.
func listIn(holder *scene.Layer) []*scene.Layer {
	if holder.IsRoot() || len(holder.Kids) > maxCompared {
		return nil
	}
	kids := holder.VisibleKids()
	for _, kid := range kids {
		if kid.Shape != kids[0].Shape && !aboutAsLarge(kid, kids[0]) || len(kids) < 2 || kid != kids[0] && kid.Box.Overlaps(kids[0].Box.Grow(-slack)) {
			return nil
		}
	}
	return kids
}

// box is a shape that a claim compares, and what to call it.
type box struct {
	layer *scene.Layer
	name  string
}

func named(layers []*scene.Layer) []box {
	boxes := make([]box, len(layers))
	for i, l := range layers {
		boxes[i] = box{l, nameOfItem(l)}
	}
	return boxes
}

// nameOfItem prefers an item's first words to its name, which its peers often share.
func nameOfItem(l *scene.Layer) string {
	if texts := textsIn(l); len(texts) > 0 {
		return called(texts[0])
	}
	return called(l)
}

// comparedBoxes lists each set of shapes that the claim could mean, the likeliest first.
func (cl *claim) comparedBoxes(c wording.Comparison) (readings [][]box, certain bool) {
	left, right := cl.allMeant(c.Left), cl.allMeant(c.Right)
	switch {
	case len(left) < len(c.Left) || len(right) < len(c.Right) || len(right) == 0 && !c.Mutual && !c.Peers:
		return nil, false
	case len(left) > 0 && len(right) > 0, c.Mutual && len(c.Left) > 1:
		return cl.boxesAround(append(left, right...)), len(left)+len(right) == len(c.Left)+len(c.Right)
	case len(right) > 0:
		if own := textsIn(cl.cited); len(own) > 0 && !cl.cited.Holds(right[0]) {
			return cl.boxesAround(append(own[:1], right...)), false
		}
		return nil, false
	case len(left) > 0:
		return cl.boxesAround(append(left, counterparts(left[0])...)), false
	case cl.cited.IsRoot() || cl.Has(wording.TextNoun):
		return nil, false
	}
	return cl.unnamedBoxes(c), false
}

// unnamedBoxes reads "the cards differ" of the cited layer's children, and "it is taller than the others" of its siblings too.
func (cl *claim) unnamedBoxes(c wording.Comparison) (readings [][]box) {
	item := cl.cited
	if item.Text != nil {
		return cl.boxesAround(append([]*scene.Layer{item}, counterparts(item)...))
	}
	// A card's background stands for the card.
	if len(item.Kids) == 0 && !item.Parent.IsRoot() && item.Parent.Surface() == item {
		item = item.Parent
	}
	holder := unwrapped(item)
	if list := listIn(holder); len(list) > 0 && list[0].Text == nil {
		readings = append(readings, named(list), named(outermostPainted(holder, nil)))
		// What paints nothing and holds painted items is a list, and not an item itself.
		if c.Mutual || item.Surface() == nil && list[0].Surface() != nil {
			return readings
		}
	} else if item.TextCount > 2*maxItemTexts {
		return nil
	}
	for len(likeSiblings(item)) == 0 && !item.Parent.IsRoot() && item.Parent.TextCount <= maxItemTexts {
		item = item.Parent
	}
	if like := likeSiblings(item); len(like) > 0 {
		items := append([]*scene.Layer{item}, like...)
		var painted []*scene.Layer
		for _, l := range items {
			if l.Surface() == nil {
				painted = outermostPainted(l, painted)
			}
		}
		readings = append(readings, named(items), named(painted))
	}
	return readings
}

func outermostPainted(l *scene.Layer, found []*scene.Layer) []*scene.Layer {
	for _, kid := range l.VisibleKids() {
		switch {
		case kid.Text != nil || kid.Art || len(found) > maxCompared:
		case kid.Surface() != nil:
			found = append(found, kid)
		default:
			found = outermostPainted(kid, found)
		}
	}
	return found
}

// boxesAround lists what "the 'Save' button" and "the 'Email' field" may be: the box behind each text or, where texts
// share that, the box that each one labels; and the item that holds each.
func (cl *claim) boxesAround(texts []*scene.Layer) (readings [][]box) {
	if len(texts) < 2 || len(texts) > maxCompared {
		return nil
	}
	holder := commonHolder(texts)
	itemUnder := func(text *scene.Layer) *scene.Layer {
		item := text
		for item != holder && item.Parent != holder {
			item = item.Parent
		}
		if item.Text != nil || item.TextCount > 2*maxItemTexts || len(readings) > 0 && item.Surface() == nil {
			return nil
		}
		return item
	}
	behind := oneEach(texts, cl.backing)
	if behind == nil {
		behind = oneEach(texts, cl.labelled)
	}
	if behind != nil {
		readings = append(readings, behind)
	}
	if items := oneEach(texts, itemUnder); items != nil {
		readings = append(readings, items)
	}
	return readings
}

// oneEach gives each text its box, or returns nil unless each has one that holds no other text of the set.
func oneEach(texts []*scene.Layer, boxOf func(*scene.Layer) *scene.Layer) []box {
	boxes := make([]box, len(texts))
	for i, text := range texts {
		l := boxOf(text)
		if l == nil {
			return nil
		}
		for _, other := range texts {
			if other != text && l.Box.Holds(other.Glyphs(), 0) {
				return nil
			}
		}
		boxes[i] = box{l, called(text)}
	}
	return boxes
}

// labelled is the field just below a label, or else the tile just above a caption. It may be nil.
func (cl *claim) labelled(text *scene.Layer) (found *scene.Layer) {
	const reach = 20
	glyphs, nearest := text.Glyphs(), float64(reach)
	cl.eachAround(glyphs.Grow(reach), func(l *scene.Layer) {
		distance := l.Box.Y - glyphs.Bottom()
		if distance < -slack {
			distance = glyphs.Y - l.Box.Bottom()
		}
		if l.Text == nil && !l.Art && distance >= -slack && distance < nearest && l.Box.Has(glyphs.CenterX(), l.Box.CenterY()) {
			found, nearest = l, distance
		}
	})
	return found
}

func commonHolder(layers []*scene.Layer) *scene.Layer {
	holder := layers[0]
	for _, l := range layers {
		for !holder.Holds(l) {
			holder = holder.Parent
		}
	}
	return holder
}

// unwrapped goes down through frames that hold only one thing.
func unwrapped(l *scene.Layer) *scene.Layer {
	for len(l.Kids) == 1 && len(l.Kids[0].Kids) > 0 {
		l = l.Kids[0]
	}
	return l
}
