package factcheck

import (
	"sort"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/audit/spell"
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/scene"
)

// copyIndex finds the text layers that say something. All its keys are folded.
type copyIndex struct {
	said map[*scene.Layer]string
	// seen and unseen list, in paint order, the texts that hold each word.
	seen, unseen map[string][]*scene.Layer
	// byInitial is the words of seen, by their first letter.
	byInitial map[rune][]string
	phrases   map[string][]*scene.Layer
	nearWords map[string][]string

	speller     *spell.Checker
	corrections map[string]string
	soleTypos   map[*scene.Layer]string
}

func (s *screen) copy() *copyIndex {
	if s.words != nil {
		return s.words
	}
	x := &copyIndex{
		said: map[*scene.Layer]string{}, seen: map[string][]*scene.Layer{}, unseen: map[string][]*scene.Layer{},
		byInitial: map[rune][]string{}, phrases: map[string][]*scene.Layer{}, nearWords: map[string][]string{},
		speller: spell.NewChecker(nil), corrections: map[string]string{}, soleTypos: map[*scene.Layer]string{},
	}
	for _, part := range s.parts {
		for i := range part.All {
			if l := &part.All[i]; l.HasText() {
				x.add(l, s.showsAnything(l))
			}
		}
	}
	s.words = x
	return x
}

func (x *copyIndex) add(l *scene.Layer, visible bool) {
	x.said[l] = wording.Fold(l.Text.Characters)
	lists := x.unseen
	if visible {
		lists = x.seen
	}
	for _, word := range wording.Words(x.said[l]) {
		holders := lists[word]
		if first := initial(word); len(holders) == 0 && visible && unicode.IsLetter(first) {
			x.byInitial[first] = append(x.byInitial[first], word)
		}
		if len(holders) == 0 || holders[len(holders)-1] != l {
			lists[word] = append(holders, l)
		}
	}
}

// holding lists the visible texts that are the phrase or, failing that, hold it. A model may shorten a quotation
// with an ellipsis, or close it after its own full stop.
func (x *copyIndex) holding(phrase string) []*scene.Layer {
	found, known := x.phrases[phrase]
	if known {
		return found
	}
	found = x.search(x.seen, phrase)
	if shorter := withoutEllipsis(phrase); len(found) == 0 && shorter != phrase {
		found = x.search(x.seen, shorter)
	}
	x.phrases[phrase] = found
	return found
}

func withoutEllipsis(phrase string) string {
	longest := ""
	for _, piece := range strings.Split(strings.ReplaceAll(phrase, "...", "…"), "…") {
		if len(piece) > len(longest) {
			longest = piece
		}
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(longest), "."), ",")
}

func (x *copyIndex) search(lists map[string][]*scene.Layer, phrase string) []*scene.Layer {
	var rarest, whole, part []*scene.Layer
	for i, word := range wording.Words(phrase) {
		if i == 0 || len(lists[word]) < len(rarest) {
			rarest = lists[word]
		}
	}
	for _, l := range rarest {
		if x.said[l] == phrase {
			whole = append(whole, l)
		} else if wording.Holds(x.said[l], phrase) {
			part = append(part, l)
		}
	}
	if len(whole) > 0 {
		return whole
	}
	return part
}

// near lists the visible words that are a slip or two from this one.
func (x *copyIndex) near(word string) []string {
	found, known := x.nearWords[word]
	if !known {
		for _, other := range x.byInitial[initial(word)] {
			if wording.Near(word, other) {
				found = append(found, other)
			}
		}
		x.nearWords[word] = found
	}
	return found
}

func initial(word string) rune {
	for _, r := range word {
		return r
	}
	return 0
}

// nearest narrows a list in paint order to the layers within holder, or within its closest ancestor that has any.
func nearest(holder *scene.Layer, layers []*scene.Layer) []*scene.Layer {
	for ; len(layers) > 1 && !holder.Screen.Loose && !holder.IsRoot(); holder = holder.Parent {
		from := sort.Search(len(layers), func(i int) bool { return layers[i].Order >= holder.Order })
		to := sort.Search(len(layers), func(i int) bool { return layers[i].Order >= holder.End })
		if from < to {
			return layers[from:to]
		}
	}
	return layers
}

// meant lists the texts that a quotation may mean: those nearest to the cited layer and, among them, those in the same letter case.
func (cl *claim) meant(q wording.Quote) []*scene.Layer {
	if cl.cited.Text != nil && cl.showsAnything(cl.cited) && wording.Holds(cl.copy().said[cl.cited], q.Folded) && len(cl.Quotes) == 1 {
		return []*scene.Layer{cl.cited}
	}
	found := nearest(cl.cited, cl.copy().holding(q.Folded))
	if len(found) < 2 || len(found) > maxCompared {
		return found
	}
	var exact []*scene.Layer
	for _, l := range found {
		if strings.Contains(l.Text.Characters, q.Written) || l.Text.Style.Case != "" {
			exact = append(exact, l)
		}
	}
	if len(exact) == 0 {
		return found
	}
	return exact
}

// allMeant is meant for several quotations. It is nil if one of them means nothing, or too much.
func (cl *claim) allMeant(quotes []wording.Quote) (texts []*scene.Layer) {
	for _, q := range quotes {
		found := cl.meant(q)
		if len(found) == 0 || len(texts)+len(found) > maxCompared || isPage(cl.cited) {
			return nil
		}
		texts = append(texts, found...)
	}
	return texts
}

// soleQuotedText is the one text within the cited layer that the claim opens with, or nil.
func (cl *claim) soleQuotedText() *scene.Layer {
	subjects := cl.Subjects()
	if comparison, ok := cl.Comparison(true); ok {
		subjects = comparison.Left
	}
	if texts := cl.allMeant(subjects); len(texts) == 1 && subjects[0].Role == wording.Text && cl.cited.Holds(texts[0]) {
		return texts[0]
	}
	return nil
}

// soleText is the one text that the claim is about, by its quotation or by the layer that it cites, or nil.
func (cl *claim) soleText() *scene.Layer {
	texts := cl.allMeant(cl.Subjects())
	if len(cl.Subjects()) == 0 && cl.cited.TextCount == 1 {
		texts = textsIn(cl.cited)
	}
	if len(texts) != 1 {
		return nil
	}
	return texts[0]
}
