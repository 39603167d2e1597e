package spell

import "strings"

// Typo is a misspelt word in one of the texts that were checked.
type Typo struct {
	// Text is the index of the text.
	Text int
	// Word is as it was written, and Correction is in the same letter case.
	Word, Correction string
}

// The limits on one Checker's work.
const (
	// maxGuesses is the distinct unknown words for which it seeks a correction. Past it, only well-known typos are found.
	maxGuesses = 20000
	// maxBytes is the distinct text that it reads.
	maxBytes = 4 << 20
)

// Checker judges each distinct word once. It is not safe for concurrent use.
type Checker struct {
	texts map[string][]token
	// asWritten and byWord lead to the same entries, before and after folding.
	asWritten, byWord map[string]*entry
	guesses, read     int
}

// entry is what is known about a word, wherever it stands.
type entry struct {
	word string
	rank rank
	// alien words have letters that English lacks, and are not among its loans, like "café".
	alien   bool
	guessed bool
	guess   guess
	// screen is the last call of Check that counted the word.
	screen *census
}

// NewChecker returns a checker that also accepts the team's own words, in any letter case.
func NewChecker(own []string) *Checker {
	c := &Checker{texts: map[string][]token{}, asWritten: map[string]*entry{}, byWord: map[string]*entry{}}
	for _, phrase := range own {
		// A phrase such as "Acme-Pay" is met in a text as its separate words.
		for _, part := range strings.FieldsFunc(phrase, func(r rune) bool { return !isWordPart(r) && r != '\'' && r != '’' }) {
			for _, word := range []string{fold(part), fold(part) + "s"} {
				c.byWord[word] = &entry{word: word, rank: accepted}
			}
		}
	}
	return c
}

func (c *Checker) lookUp(text string) *entry {
	if e := c.asWritten[text]; e != nil {
		return e
	}
	word := fold(text)
	e := c.byWord[word]
	if e == nil {
		e = &entry{word: word, rank: unlisted}
		if strings.IndexFunc(word, func(r rune) bool { return (r < 'a' || r > 'z') && r != '\'' }) < 0 {
			e.rank = rankOf(word)
		} else if Known(word) {
			e.rank = accepted
		} else {
			e.alien = true
		}
		c.byWord[word] = e
	}
	c.asWritten[text] = e
	return e
}

const shortestChecked = 3

// suspect reports whether the word is one that could be reported.
func (e *entry) suspect() bool {
	return e.rank > accepted && !e.alien && len(e.word) >= shortestChecked && len(e.word) <= longestWord
}

func (c *Checker) guess(e *entry) guess {
	if !e.guessed {
		e.guessed, e.guess = true, guess{doubt: impossible}
		if listed := knownTypos.value(e.word); listed != "" {
			e.guess = guess{listed, doubtListed}
		} else if c.guesses++; c.guesses <= maxGuesses {
			e.guess = suggest(e.word, e.rank)
		}
	}
	return e.guess
}

// Exhausted reports whether the checker has passed one of its limits, and so may have missed typos.
func (c *Checker) Exhausted() bool { return c.guesses > maxGuesses || c.read > maxBytes }

// wordsOf splits a text once, however many layers hold it.
func (c *Checker) wordsOf(text string) []token {
	words, known := c.texts[text]
	if known {
		return words
	}
	if c.read += len(text); c.read > maxBytes {
		return nil
	}
	if !IsFiller(text) {
		words = tokenize(text)
	}
	for i := range words {
		words[i].entry = c.lookUp(words[i].text)
	}
	c.texts[text] = words
	return words
}

// Check finds the typos in the texts of one screen, which together show what language it is in.
func (c *Checker) Check(texts []string) []Typo {
	screen := &census{}
	for _, text := range texts {
		words := c.wordsOf(text)
		if isFullName(words) {
			continue
		}
		for _, t := range words {
			if t.entry.screen != screen {
				t.entry.screen = screen
				c.count(screen, t)
			}
		}
	}
	var typos []Typo
	for i, text := range texts {
		typos = c.checkText(typos, i, c.texts[text], screen)
	}
	return typos
}

// onTheSameScreen lessens the doubt where the screen also has the word spelt right.
const onTheSameScreen = 8

func (c *Checker) checkText(typos []Typo, index int, words []token, screen *census) []Typo {
	var around *setting
	for i, t := range words {
		if !t.entry.suspect() || t.letterCase == mixedCase {
			continue
		}
		if around == nil {
			around = c.settingOf(words, *screen)
		}
		allowed := around.allowedDoubt(i)
		if allowed == nothing {
			continue
		}
		g := c.guess(t.entry)
		if meant := c.byWord[g.word]; meant != nil && meant.screen == screen {
			g.doubt -= onTheSameScreen
		}
		if g.doubt <= allowed && !around.deliberate(i, g.word) {
			typos = append(typos, Typo{Text: index, Word: t.text, Correction: t.inCaseOf(g.word)})
		}
	}
	return typos
}
