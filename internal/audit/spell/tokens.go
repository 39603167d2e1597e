package spell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type letterCase uint8

const (
	lowerCase letterCase = iota
	capitalised
	upperCase
	// mixedCase is that of brands and code: "iPhone", "userId".
	mixedCase
)

// token is one word of a text.
type token struct {
	// text is the word as written; before and after are what parts it from the words beside it.
	text, before, after string
	letterCase          letterCase
	entry               *entry
}

// tokenize returns the words of a text, leaving out links, addresses, handles, file names and code.
func tokenize(text string) []token {
	tokens, lastEnd := make([]token, 0, strings.Count(text, " ")+1), 0
	for start := 0; start < len(text); {
		end := start + runLength(text[start:], func(r rune) bool { return !unicode.IsSpace(r) })
		for at := start; at < end && (at > start || !isCode(text[start:end])); {
			at += runLength(text[at:end], func(r rune) bool { return !unicode.IsLetter(r) })
			size := wordLength(text[at:end])
			if size == 0 {
				break
			}
			word := text[at : at+size]
			if len(tokens) > 0 {
				tokens[len(tokens)-1].after = text[lastEnd:at]
			}
			tokens = append(tokens, token{text: word, before: text[lastEnd:at], letterCase: caseOf(word)})
			at += size
			lastEnd = at
		}
		start = end + runLength(text[end:], unicode.IsSpace)
	}
	if len(tokens) > 0 {
		tokens[len(tokens)-1].after = text[lastEnd:]
	}
	return tokens
}

// runLength is the size in bytes of the leading characters that pass the test.
func runLength(text string, test func(rune) bool) int {
	for i, r := range text {
		if !test(r) {
			return i
		}
	}
	return len(text)
}

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || r > unicode.MaxASCII && unicode.IsMark(r) || r == softHyphen
}

const softHyphen = '\u00ad'

// wordLength takes in an apostrophe that has letters on both sides.
func wordLength(text string) int {
	size := runLength(text, isWordPart)
	for size > 0 {
		r, width := utf8.DecodeRuneInString(text[size:])
		if r != '\'' && r != '’' {
			break
		}
		more := runLength(text[size+width:], isWordPart)
		if more == 0 {
			break
		}
		size += width + more
	}
	return size
}

// isCode reports whether a run of characters without spaces is something other than words and their punctuation.
func isCode(chunk string) bool {
	if chunk[0] == '/' && len(chunk) > 1 && strings.Count(chunk, "/") > 1 || strings.HasPrefix(chunk, "--") {
		return true
	}
	for i := 0; i < len(chunk); i++ {
		letterBefore, letterAfter := isASCIILetter(letterAt(chunk, i-1)), isASCIILetter(letterAt(chunk, i+1))
		switch c := chunk[i]; {
		case isASCIILetter(c):
		case strings.IndexByte("@_\\={}<>`", c) >= 0,
			c >= '0' && c <= '9' && (letterBefore || letterAfter),
			(c == '#' || c == '$' || c == '%') && letterAfter,
			c == '.' && letterAfter && letterAt(chunk, i-1) != '.',
			c == ':' && letterAt(chunk, i+1) == '/',
			(c == '(' || c == '*') && letterBefore && (letterAfter || letterAt(chunk, i+1) == c || letterAt(chunk, i+1) == ')'):
			return true
		}
	}
	return false
}

func isASCIILetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func caseOf(word string) letterCase {
	capitals, small, startsUpper := 0, 0, false
	for i, r := range word {
		if unicode.IsUpper(r) {
			capitals++
			startsUpper = startsUpper || i == 0
		} else if unicode.IsLower(r) {
			small++
		}
	}
	switch {
	case capitals == 0:
		return lowerCase
	case capitals == 1 && startsUpper:
		return capitalised
	case small == 0:
		return upperCase
	}
	return mixedCase
}

// inCaseOf writes a correction in the letter case of the token, with its possessive ending.
func (t token) inCaseOf(word string) string {
	if strings.HasPrefix(word, "i'") {
		word = "I" + word[1:]
	}
	if lower := strings.ToLower(t.text); strings.HasSuffix(lower, "'s") {
		word += "'s"
	} else if strings.HasSuffix(lower, "’s") {
		word += "’s"
	}
	switch t.letterCase {
	case upperCase:
		return strings.ToUpper(word)
	case capitalised:
		return strings.ToUpper(word[:1]) + word[1:]
	}
	return word
}
