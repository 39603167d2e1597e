package manual

import (
	"math"
	"sort"
	"strings"
)

const (
	resultCount = 3
	// shortlist is how many passages are ranked again by how close together the query's words are.
	shortlist = 30
	// maxQueryTokens is above what the query guard lets through.
	maxQueryTokens = 500
)

// What a match is worth, beside 1 for the query's own word.
const (
	synonymWeight   = 1.0
	relatedWeight   = 0.35
	phraseWeight    = 0.35
	glyphWeight     = 0.35
	glyphPairWeight = 0.8
	// closenessWeight is the bonus for words that meet in one sentence, item or row.
	closenessWeight = 0.8
)

// choice is one term that can answer for a part of the query.
type choice struct {
	postings []posting
	weight   float64 // includes the term's rarity
}

// clause is a part of the query. Only its best choice counts, so a word with many synonyms weighs no more than another.
type clause []choice

type candidate struct {
	passage int32
	score   float64
}

func (x *index) search(query string) []Passage {
	clauses := x.clauses(query)
	candidates := x.rank(clauses)
	for i := range candidates {
		c := &candidates[i]
		c.score = (c.score + closenessWeight*closeness(clauses, c.passage)) * x.passages[c.passage].substance()
	}
	sort.SliceStable(candidates, func(i, j int) bool { return candidates[i].score > candidates[j].score })
	found := []Passage{}
	for _, c := range candidates {
		next := x.passages[c.passage].export()
		if !repeats(found, next) {
			found = append(found, next)
		}
		if len(found) == resultCount {
			break
		}
	}
	return found
}

// substance is under 1 for a passage that can say little: a few words, or code without prose.
func (p passage) substance() float64 {
	const enough, stubDiscount, codeDiscount = 80, 0.3, 0.12
	size, weight := 0, 1-codeDiscount
	for _, part := range p {
		if size += len(part.shown); part.kind <= rowEntry {
			weight = 1
		}
	}
	return weight * (1 - stubDiscount*math.Max(0, 1-float64(size)/enough))
}

func repeats(found []Passage, next Passage) bool {
	for _, p := range found {
		if p.Text == next.Text {
			return true
		}
	}
	return false
}

func (x *index) clauses(query string) []clause {
	tokens := tokenize(query)
	if len(tokens) > maxQueryTokens {
		tokens = tokens[:maxQueryTokens]
	}
	stems := stemsOf(tokens, x.language.stem)
	telling := x.language.telling(tokens)
	clauses := make([]clause, len(tokens))
	var phrases []clause
	for i, t := range tokens {
		single, pair := 1.0, phraseWeight
		if t.glyph {
			single, pair = glyphWeight, glyphPairWeight
		}
		if telling[i] {
			clauses[i] = x.offer(clauses[i], stems[i], single)
		}
		if i > 0 && pairs(tokens[i-1], t) && (t.glyph || telling[i-1] && telling[i]) {
			phrases = append(phrases, x.offer(nil, stems[i-1]+" "+stems[i], pair))
		}
	}
	tempered := make([]bool, len(tokens))
	x.vocabulary.each(stems, func(meaning *idea, start, end int) {
		// A phrase counts for more than one word, but not for each of its words.
		share := 1 / math.Sqrt(float64(end-start))
		for i := start; i < end; i++ {
			if end-start == 1 && !tempered[i] && len(clauses[i]) == 1 && x.postings[meaning.term] != nil {
				// "Popup" may be rare in a manual that is all about dialogs, and then tells little.
				clauses[i][0].weight, tempered[i] = (clauses[i][0].weight+x.rarity(meaning.term))/2, true
			}
			clauses[i] = x.offer(clauses[i], meaning.term, synonymWeight*share)
			for _, related := range meaning.related {
				clauses[i] = x.offer(clauses[i], related, relatedWeight*share)
			}
		}
	})
	return append(clauses, phrases...)
}

// offer adds a term to a clause, if the manual has it.
func (x *index) offer(c clause, term string, weight float64) clause {
	postings := x.postings[term]
	if postings == nil {
		return c
	}
	return append(c, choice{*postings, weight * x.rarity(term)})
}

// rarity is BM25's inverse document frequency, for a term that the manual has.
func (x *index) rarity(term string) float64 {
	holding := float64(len(*x.postings[term]))
	return math.Log(1 + (float64(len(x.passages))-holding+0.5)/(holding+0.5))
}

// rank returns the shortlist by BM25, best first.
func (x *index) rank(clauses []clause) []candidate {
	scores, best := make([]float64, len(x.passages)), make([]float64, len(x.passages))
	for _, c := range clauses {
		for _, term := range c {
			for _, p := range term.postings {
				if score := term.weight * float64(p.strength); score > best[p.passage] {
					scores[p.passage] += score - best[p.passage]
					best[p.passage] = score
				}
			}
		}
		for i := range best {
			best[i] = 0
		}
	}
	var top []candidate
	for id, score := range scores {
		at := sort.Search(len(top), func(i int) bool { return top[i].score < score })
		if score == 0 || at == shortlist {
			continue
		}
		if len(top) < shortlist {
			top = append(top, candidate{})
		}
		copy(top[at+1:], top[at:])
		top[at] = candidate{int32(id), score}
	}
	return top
}

// closeness is the weight of the clauses that the passage's best piece answers.
func closeness(clauses []clause, passage int32) float64 {
	var sums [64]float64
	most := 0.0
	for _, c := range clauses {
		var best [64]float64
		for _, term := range c {
			pieces := term.piecesIn(passage)
			for bit := 0; pieces != 0; bit, pieces = bit+1, pieces>>1 {
				if pieces&1 != 0 && term.weight > best[bit] {
					sums[bit] += term.weight - best[bit]
					best[bit] = term.weight
					most = math.Max(most, sums[bit])
				}
			}
		}
	}
	return most
}

func (c choice) piecesIn(passage int32) uint64 {
	at := sort.Search(len(c.postings), func(i int) bool { return c.postings[i].passage >= passage })
	if at == len(c.postings) || c.postings[at].passage != passage {
		return 0
	}
	return c.postings[at].pieces
}

// telling marks the tokens that are not common words. The reviewer may ask in English whatever the manual's language.
func (l language) telling(tokens []token) []bool {
	common := " " + l.common + " " + commonInEnglish + " " + commonElsewhere + " "
	marks := make([]bool, len(tokens))
	for i, t := range tokens {
		marks[i] = !strings.Contains(common, " "+t.text+" ")
	}
	return marks
}
