package manual

import "math"

// BM25's usual saturation, and less than its usual length penalty: a long passage here is a full one, not a wordy one.
const (
	saturation    = 1.2
	lengthPenalty = 0.4
)

// How many words of body text one word counts for, by where it stands.
const (
	ownHeadingWeight   = 1.6
	outerHeadingWeight = 0.7
	codeWeight         = 0.6
)

// posting says how one term occurs in one passage.
type posting struct {
	passage int32
	// strength is the weighted count while the index is built, then BM25's term frequency.
	strength float32
	// pieces has a bit for each piece that holds the term; all are set if the passage's own heading does.
	pieces uint64
}

// index ranks passages by BM25 over words, pairs of words and ideas.
type index struct {
	passages   []passage
	language   language
	vocabulary vocabulary
	postings   map[string]*[]posting
}

// indexer holds what is needed only while an index is built.
type indexer struct {
	*index
	stems map[string]string
}

func newIndex(entries []entry) *index {
	x := &index{passages: cutPassages(entries), language: detectLanguage(entries), postings: map[string]*[]posting{}}
	x.vocabulary = vocabularyFor(x.language)
	builder := indexer{x, map[string]string{}}
	lengths, total := make([]float64, len(x.passages)), 0.0
	for i := range x.passages {
		lengths[i] = float64(builder.addPassage(int32(i)))
		total += lengths[i]
	}
	average := total / float64(len(lengths))
	for _, postings := range x.postings {
		for i := range *postings {
			p := &(*postings)[i]
			count, norm := float64(p.strength), 1-lengthPenalty+lengthPenalty*lengths[p.passage]/average
			p.strength = float32(count * (saturation + 1) / (count + saturation*norm))
		}
	}
	return x
}

// addPassage returns the passage's length in words.
func (b indexer) addPassage(id int32) int {
	pieces := b.passages[id]
	own := pieces[0].section
	length := 1 + b.addText(own.title, posting{id, ownHeadingWeight, math.MaxUint64})
	for outer := own.parent; outer != nil; outer = outer.parent {
		b.addText(outer.title, posting{id, outerHeadingWeight, 0})
	}
	for i, part := range pieces {
		at := posting{id, 1, 1 << (i % 64)}
		switch part.kind {
		case headingEntry:
			continue
		case codeEntry, frontMatterEntry:
			at.strength = codeWeight
		}
		if pieces.opensTable(i) {
			b.addText(headerOf(part.entry), posting{id, 1, math.MaxUint64 << (i % 64)})
		}
		length += b.addText(part.shown, at)
	}
	return length
}

func (b indexer) addText(text string, at posting) int {
	tokens := tokenize(text)
	stems := stemsOf(tokens, b.stem)
	for i, stem := range stems {
		b.add(stem, at)
		if i > 0 && pairs(tokens[i-1], tokens[i]) {
			b.add(stems[i-1]+" "+stem, at)
		}
	}
	b.vocabulary.each(stems, func(meaning *idea, _, _ int) { b.add(meaning.term, at) })
	return len(tokens)
}

// pairs reports whether two neighbours are indexed together too: words as a phrase, glyphs as the word that they may be.
func pairs(first, second token) bool { return second.joined || !first.glyph && !second.glyph }

func (b indexer) stem(word string) string {
	stem, known := b.stems[word]
	if !known {
		stem = b.language.stem(word)
		b.stems[word] = stem
	}
	return stem
}

func (b indexer) add(term string, at posting) {
	postings := b.postings[term]
	switch {
	case postings == nil:
		b.postings[term] = &[]posting{at}
	case (*postings)[len(*postings)-1].passage == at.passage:
		last := &(*postings)[len(*postings)-1]
		last.strength += at.strength
		last.pieces |= at.pieces
	default:
		*postings = append(*postings, at)
	}
}
