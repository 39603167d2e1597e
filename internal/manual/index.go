package manual

import (
	"math"
	"sort"
)

type index struct {
	passages []passage
	language language
	counts   map[string]map[int]float64
}

func newIndex(entries []entry) *index {
	x := &index{passages: cutPassages(entries), language: detectLanguage(entries), counts: map[string]map[int]float64{}}
	for i, p := range x.passages {
		shown := p.export()
		for _, t := range tokenize(shown.Heading + " " + shown.Text) {
			stem := x.language.stem(t.text)
			if x.counts[stem] == nil {
				x.counts[stem] = map[int]float64{}
			}
			x.counts[stem][i]++
		}
	}
	return x
}

func (x *index) search(query string) []Passage {
	scores := map[int]float64{}
	var order []int
	for _, t := range tokenize(query) {
		counts := x.counts[x.language.stem(t.text)]
		for i, count := range counts {
			if scores[i] == 0 {
				order = append(order, i)
			}
			scores[i] += math.Log(1+float64(len(x.passages))/float64(len(counts))) * count / (count + 1.2)
		}
	}
	sort.Ints(order)
	sort.SliceStable(order, func(i, j int) bool { return scores[order[i]] > scores[order[j]] })
	found := []Passage{}
	for i := 0; i < len(order) && i < 3; i++ {
		found = append(found, x.passages[order[i]].export())
	}
	return found
}
