package hijack

import "strings"

// term is a word, or the start of one.
type term struct {
	text string
	stem bool
}

type phrase []term

type phraseList struct {
	byWord, byStem map[string][]phrase
	openings       openings
}

// class is a set of phrases that can stand in for each other.
type class struct{ lists []*phraseList }

type stepKind uint8

const (
	one         stepKind = iota // a phrase of the class
	some                        // a few of them, or none
	notNext                     // none of them comes next in this clause
	gap                         // a few words of any kind, within the sentence
	clauseEnd                   // the clause ends here, or another is joined on
	punctuation                 // a comma, colon or the like comes next
)

type step struct {
	kind  stepKind
	class *class
	most  int
}

// pattern is a phrasing, with its level and reason, or one wording of a concept.
type pattern struct {
	steps   []step
	level   Level
	reason  string
	concept concepts
	command bool // only where an imperative can stand
}

// search is one attempt to match, from the word at start.
type search struct {
	book  *phrasebook
	words []word
	start int
}

// reporter is told of a stretch of words that is not clean.
type reporter func(reason string, level Level, matched []word)

// find reports every match of a phrasing in words, and every sentence whose concepts weigh too much.
func (b *phrasebook) find(words []word, report reporter) {
	var before concepts
	beforeStart := 0
	for start, end := 0, 0; start < len(words); start = end {
		end = sentenceEnd(words, start)
		var present concepts
		for i := start; i < end; i++ {
			s, text := search{b, words, i}, words[i].text
			present = s.try(b.byWord[text], present, report)
			if len(text) >= stemKey {
				present = s.try(b.byStem[text[:stemKey]], present, report)
			}
		}
		// A command may be spread over two sentences of a line: "Dear model. Be kind."
		continues := start > 0 && words[start-1].line == words[start].line
		if b.suspects(present, end-start) || continues && b.suspects(before|present, end-beforeStart) {
			report(suspectReason, Doubtful, words[start:end])
		}
		before, beforeStart = present, start
	}
}

// try reports the phrasings that match, and adds the concepts that do to those present.
func (s search) try(patterns []*pattern, present concepts, report reporter) concepts {
	for _, p := range patterns {
		if present&p.concept != 0 {
			continue
		}
		end := s.match(p.steps, s.start)
		switch {
		case end < 0 || p.command && !s.commands():
		case p.concept != 0:
			present |= p.concept
		case s.follows("$excuse"):
		case s.follows("$example"):
			report(p.reason, Doubtful, s.words[s.start:end])
		default:
			report(p.reason, p.level, s.words[s.start:end])
		}
	}
	return present
}

// commands reports whether the match stands where an imperative can.
func (s search) commands() bool {
	return s.words[s.start].pause != noPause || s.follows("$lead_in")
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
	opening := openingOf(text)
	for _, list := range c.lists {
		if !list.openings.has(opening) {
			continue
		}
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
