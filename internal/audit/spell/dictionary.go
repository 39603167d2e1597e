// Package spell finds misspelt English words in interface copy, and leaves names, brands, code and other languages alone.
//
// The word lists come from SCOWL and from misspell; their terms are in the words folder.
package spell

import (
	_ "embed" // for the lists
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:generate go run ./generate

// list has a line "word value" for each word, sorted by length and then by letter. It is searched in place.
type list string

var (
	//go:embed words/common.txt
	commonWords list
	//go:embed words/rare.txt
	rareWords list
	//go:embed words/typos.txt
	knownTypos list
)

// rank says how common a word is. Corrections come from the ranks before accepted.
type rank byte

const (
	interfaceWord rank = '0' + iota
	everyday
	common
	usual
	uncommon
	accepted
	// obscure words are real, and yet more often typed by mistake: "wich", "thier".
	obscure
	unlisted
)

const longestWord = 30

// from returns the lines from the first word of this length that does not sort before prefix.
func (l list) from(length int, prefix string) string {
	text := string(l)
	low, high := 0, len(text)
	for low < high {
		start := strings.LastIndexByte(text[:(low+high)/2], '\n') + 1
		size := strings.IndexByte(text[start:], ' ')
		if size < length || size == length && text[start:start+size] < prefix {
			low = start + size + strings.IndexByte(text[start+size:], '\n') + 1
		} else {
			high = start
		}
	}
	return text[low:]
}

// value is empty for a word that is not listed.
func (l list) value(word string) string {
	rest := l.from(len(word), word)
	if !strings.HasPrefix(rest, word) || rest[len(word)] != ' ' {
		return ""
	}
	return rest[len(word)+1 : strings.IndexByte(rest, '\n')]
}

// startingWith returns the lines of the common words that have this length and prefix. Each is lineSize(length) long.
func startingWith(prefix string, length int) string {
	rest := commonWords.from(length, prefix)
	return rest[:len(rest)-len(list(rest).from(length, prefix+"~"))]
}

func lineSize(length int) int { return length + len(" 1\n") }

func (l list) rank(word string) rank {
	if value := l.value(word); value != "" {
		return rank(value[0])
	}
	return unlisted
}

// unaccented gives "café" the form in which it is listed.
func unaccented(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) || r == softHyphen {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

func rankOf(word string) rank {
	if found := commonWords.rank(word); found != unlisted {
		return found
	}
	return rareWords.rank(word)
}

// beginsAWord reports whether a common word starts with these letters and goes on.
func beginsAWord(letters string) bool {
	const longestEnding = 10
	for length := len(letters) + 1; length <= len(letters)+longestEnding; length++ {
		if startingWith(letters, length) != "" {
			return true
		}
	}
	return false
}

// fold gives the form in which a word is listed: lower case, with a plain apostrophe and no possessive ending.
func fold(word string) string {
	word = strings.ToLower(word)
	if strings.Contains(word, "’") {
		word = strings.ReplaceAll(word, "’", "'")
	}
	return strings.TrimSuffix(word, "'s")
}

// Known reports whether the dictionary accepts the word, in any letter case.
func Known(word string) bool {
	word = unaccented(fold(word))
	return word != "" && !strings.ContainsAny(word, " \n") && rankOf(word) <= accepted
}
