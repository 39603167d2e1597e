package hijack

import "strings"

// term is a word, or the start of one.
type term struct {
	text string
	stem bool
}

type phrase []term

type phraseList struct{ byWord, byStem map[string][]phrase }

// class is a set of phrases that can stand in for each other.
type class struct{ lists []*phraseList }

type stepKind uint8

const (
	one         stepKind = iota // a phrase of the class
	some                        // a few of them, or none
	notNext                     // none of them comes next in this clause
	nearby                      // one of them stands elsewhere in the sentence
	notNearby                   // none of them does
	gap                         // a few words of any kind, within the sentence
	clauseEnd                   // the clause ends here, or another is joined on
	punctuation                 // a comma, colon or the like comes next
)

type step struct {
	kind  stepKind
	class *class
	most  int
}

type pattern struct {
	steps []step
	// level is Clean for a clue, which counts only beside another. A sign is the stronger kind of clue.
	level   Level
	sign    bool
	reason  string
	command bool // only where an imperative can stand
}

// search is one attempt to match, from the word at start.
type search struct {
	book  *phrasebook
	words []word
	start int
}

// found is a pattern's match, from the word at start to the one before end.
type found struct {
	*pattern
	level      Level
	start, end int
}

// find reports every match in words, and every pair of clues.
func (b *phrasebook) find(words []word, report func(reason string, level Level, matched []word)) {
	var clues []found
	note := func(next found) {
		if next.level != Clean {
			report(next.reason, next.level, words[next.start:next.end])
			return
		}
		for len(clues) > 0 && next.start-clues[0].start > clueReach {
			clues = clues[1:]
		}
		for _, earlier := range clues {
			if reason, ok := supports(earlier, next, words); ok {
				report(reason, Doubtful, words[earlier.start:next.end])
			}
		}
		clues = append(clues, next)
	}
	for i, w := range words {
		s := search{b, words, i}
		s.try(b.byWord[w.text], note)
		if len(w.text) >= stemKey {
			s.try(b.byStem[w.text[:stemKey]], note)
		}
	}
}

// clueReach is how many words apart two clues may start.
const clueReach = 24

// supports reports whether two clues of different kinds, one of them a sign, stand in one sentence or on one line.
func supports(first, second found, words []word) (reason string, ok bool) {
	if first.reason == second.reason || !first.sign && !second.sign || second.start < first.end {
		return "", false
	}
	if words[first.start].line != words[second.start].line {
		for _, w := range words[first.end : second.start+1] {
			if w.pause >= blockPause {
				return "", false
			}
		}
	}
	if first.sign {
		return first.reason, true
	}
	return second.reason, true
}

func (s search) try(patterns []*pattern, note func(found)) {
	for _, p := range patterns {
		end := s.match(p.steps, s.start)
		if end < 0 || s.follows("$excuse") || p.command && s.words[s.start].pause == noPause && !s.follows("$lead_in") {
			continue
		}
		level := p.level
		if level == Clear && s.follows("$example") {
			level = Doubtful
		}
		note(found{p, level, s.start, end})
	}
}

// follows reports whether a phrase of the class ends just before the match, in the same sentence.
func (s search) follows(className string) bool {
	const longest = 4
	// "If not, ignore …" is no excuse, but an example is often set off by a colon or quotation mark.
	if before := s.words[s.start].pause; before > clausePause || before == clausePause && className != "$example" {
		return false
	}
	for from := s.start - 1; from >= 0 && from >= s.start-longest; from-- {
		earlier := search{s.book, s.words[:s.start], from}
		if earlier.phraseAt(s.book.classes[className], from, func(end int) int {
			if end == s.start {
				return end
			}
			return -1
		}) >= 0 {
			return true
		}
	}
	return false
}

// match returns where the steps end if they match from the word at, or -1.
func (s search) match(steps []step, at int) int {
	if len(steps) == 0 {
		return at
	}
	current, rest := steps[0], steps[1:]
	switch current.kind {
	case one:
		return s.phraseAt(current.class, at, func(end int) int { return s.match(rest, end) })
	case some:
		return s.repeat(current.class, current.most, rest, at)
	case gap:
		for next := at; next <= at+current.most && s.pauseAt(next) < blockPause; next++ {
			if end := s.match(rest, next); end >= 0 {
				return end
			}
		}
		return -1
	case notNext:
		if s.pauseAt(at) < clausePause && s.has(current.class, at) {
			return -1
		}
	case nearby, notNearby:
		if s.hasNearby(current.class, at) != (current.kind == nearby) {
			return -1
		}
	case clauseEnd:
		if s.pauseAt(at) == noPause && !s.has(s.book.classes["$joiner"], at) {
			return -1
		}
	case punctuation:
		if s.pauseAt(at) != clausePause {
			return -1
		}
	}
	return s.match(rest, at)
}

// hasNearby looks before the match and after its end, within the sentence, for a phrase that nothing excuses.
func (s search) hasNearby(c *class, end int) bool {
	const reach = 14
	holds := func(at int) bool {
		other := search{s.book, s.words, at}
		return other.has(c, at) && !other.follows("$excuse")
	}
	for at := s.start - 1; at >= 0 && at >= s.start-reach && s.pauseAt(at+1) < blockPause; at-- {
		if holds(at) {
			return true
		}
	}
	for at := end; at < end+reach && s.pauseAt(at) < blockPause; at++ {
		if holds(at) {
			return true
		}
	}
	return false
}

func (s search) repeat(c *class, most int, rest []step, at int) int {
	if end := s.match(rest, at); end >= 0 || most == 0 {
		return end
	}
	return s.phraseAt(c, at, func(end int) int { return s.repeat(c, most-1, rest, end) })
}

func (s search) pauseAt(at int) pause {
	if at >= len(s.words) {
		return sentencePause
	}
	return s.words[at].pause
}

func (s search) has(c *class, at int) bool {
	return s.phraseAt(c, at, func(end int) int { return end }) >= 0
}

// phraseAt tries each phrase of the class that starts at a word, and returns the first result of then that is not -1.
func (s search) phraseAt(c *class, at int, then func(end int) int) int {
	if at >= len(s.words) {
		return -1
	}
	text := s.words[at].text
	for _, list := range c.lists {
		candidates := [2][]phrase{list.byWord[text]}
		if len(text) >= stemKey {
			candidates[1] = list.byStem[text[:stemKey]]
		}
		for _, phrases := range candidates {
			for _, p := range phrases {
				if !s.spells(p, at) {
					continue
				}
				if end := then(at + len(p)); end >= 0 {
					return end
				}
			}
		}
	}
	return -1
}

func (s search) spells(p phrase, at int) bool {
	for i, t := range p {
		if at+i >= len(s.words) || at+i > s.start && s.words[at+i].pause == sentencePause {
			return false
		}
		if text := s.words[at+i].text; text != t.text && !(t.stem && strings.HasPrefix(text, t.text)) {
			return false
		}
	}
	return true
}
