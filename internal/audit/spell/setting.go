package spell

import "strings"

// The most doubt with which a word is still reported, by where it stands.
const (
	inLowerCase = 37
	// asLabel is for a capital that proves nothing: the first word, a title, all capitals.
	asLabel = 27
	// asName is for a word placed as a name would be, and amongStrangers for one in a text that may not be English.
	asName         = 4
	amongStrangers = 8
	nothing        = -impossible
)

// setting is a text, with what its words and its screen say about it.
type setting struct {
	words []token
	// most is the doubt allowed by the language of the text.
	most int
	// sentence is true where capitals mark names, and false in a title.
	sentence bool
}

func (c *Checker) settingOf(words []token, screen census) *setting {
	var text census
	small, capitals := 0, 0
	for i, t := range words {
		c.count(&text, t)
		if len(t.text) > 3 && t.entry.rank <= uncommon && !opensSentence(words, i) {
			if t.letterCase == lowerCase {
				small++
			} else {
				capitals++
			}
		}
	}
	s := &setting{words: words, most: inLowerCase, sentence: small > capitals}
	switch {
	case text.plainlyEnglish():
	case text.foreign(), screen.foreign():
		s.most = nothing
	case text.doubtful(), screen.doubtful():
		s.most = amongStrangers
	}
	return s
}

func opensSentence(words []token, i int) bool {
	return i == 0 || strings.ContainsAny(words[i].before, ".!?:\n\u2028•|")
}

const longestAcronym = 4

// allowedDoubt is the most doubt with which the i-th word is reported.
func (s *setting) allowedDoubt(i int) int {
	t, allowed := s.words[i], inLowerCase
	switch {
	case t.letterCase == upperCase && len(t.text) <= longestAcronym, strings.HasPrefix(t.after, "®"), strings.HasPrefix(t.after, "™"):
		return nothing
	case t.letterCase != lowerCase && s.placedAsName(i):
		allowed = asName
	case s.besideForeignWord(i):
		allowed = amongStrangers
	case t.letterCase != lowerCase:
		allowed = asLabel
	}
	if allowed > s.most {
		return s.most
	}
	return allowed
}

// neighbours returns the words before and after the i-th, where only a space or a comma parts them from it.
func (s *setting) neighbours(i int) (before, after token) {
	none := token{entry: &entry{rank: everyday}}
	before, after = none, none
	if gap := s.words[i].before; i > 0 && (gap == " " || gap == ", " || gap == ". " && len(s.words[i-1].text) <= 3) {
		before = s.words[i-1]
	}
	if i+1 < len(s.words) && s.words[i].after == " " {
		after = s.words[i+1]
	}
	return before, after
}

func (s *setting) placedAsName(i int) bool {
	t := s.words[i]
	if t.letterCase == capitalised && s.sentence && !opensSentence(s.words, i) {
		return true
	}
	before, after := s.neighbours(i)
	switch before.entry.word {
	case "mr", "mrs", "ms", "dr", "prof", "hi", "hey", "hello", "dear", "by", "morning", "afternoon", "evening":
		return true
	}
	switch after.entry.word {
	case "inc", "ltd", "llc", "co", "st", "street", "rd", "road", "ave", "avenue", "lane", "blvd":
		return true
	}
	isName := func(t token) bool { return t.letterCase == capitalised && t.entry.rank >= accepted }
	return isName(before) || isName(after) || t.before == ", " && t.letterCase == capitalised && i == len(s.words)-1
}

// besideForeignWord finds the phrases that English copy borrows whole, such as the names of dishes.
func (s *setting) besideForeignWord(i int) bool {
	before, after := s.neighbours(i)
	for _, t := range [...]token{before, after} {
		switch t.entry.word {
		case "e", "y", "al", "alla", "au", "aux", "con", "da", "de", "del", "della", "der", "des", "di", "du", "el", "en", "et", "la", "le", "les", "los", "und":
			return true
		}
		if t.entry.alien {
			return true
		}
	}
	return false
}

// deliberate reports whether the i-th word is written as it is on purpose: cut short, broken across lines or drawn out.
func (s *setting) deliberate(i int, correction string) bool {
	t := s.words[i]
	word := t.entry.word
	cut := strings.HasPrefix(t.after, "…") || strings.HasPrefix(t.after, "..") || strings.HasPrefix(t.after, ".") && len(word) <= 5
	switch {
	case cut && beginsAWord(word), strings.HasSuffix(t.before, "…") && strings.HasSuffix(correction, word):
		return true
	case correction == word+"g" && (strings.HasPrefix(t.after, "'") || strings.HasPrefix(t.after, "’")):
		return true
	case i > 0 && isBreak(t.before) && Known(s.words[i-1].text+t.text),
		i+1 < len(s.words) && isBreak(t.after) && Known(t.text+s.words[i+1].text):
		return true
	}
	return drawnOut(word)
}

func isBreak(gap string) bool { return gap != "" && strings.Trim(gap, "-\r\n\u2028") == "" }

// drawnOut finds "sooo" and "yummm". In a longer word, or in the middle of one, one letter too many is a typo.
func drawnOut(word string) bool {
	for i := 2; i < len(word); i++ {
		if word[i] == word[i-1] && word[i] == word[i-2] && (len(word) <= 6 && i == len(word)-1 || isVowel(word[i]) || word[i] == letterAt(word, i-3)) {
			return true
		}
	}
	return false
}
