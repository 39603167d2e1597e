package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// token is a word in lower case, a number, a hex colour, a mark of punctuation or a whole quotation.
type token struct {
	text            string
	quoted, capital bool
	// owner marks a possessive, whose text lacks the ending.
	owner bool
	// starts and ends hold the cues of the phrases that start and end at this token.
	starts, ends Cue
	// aside marks what a sentence says will follow from the fault, which is not the fault itself.
	aside bool
}

func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if !t.quoted && t.text == text {
			return true
		}
	}
	return false
}

func (t token) endsClause() bool { return t.is(",", ";", ":", ".") }

type tokens []token

// at returns an empty token beyond either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// cues gathers the cues of all tokens that are not asides.
func (ts tokens) cues() (all Cue) {
	for _, t := range ts {
		if !t.aside {
			all |= t.starts
		}
	}
	return all
}

// maxQuoteBytes bounds the search for a closing mark, so that a text of opening marks costs no more than any other.
const maxQuoteBytes = 400

func tokenize(text string) tokens {
	ts := make(tokens, 0, len(text)/4)
	for at := 0; at < len(text); {
		r, width := utf8.DecodeRuneInString(text[at:])
		if quote, length := quotation(text[at:], r, width); length > 0 {
			ts = append(ts, token{text: quote, quoted: true})
			width = length
		} else if inWord(r) || r == '#' {
			width += wordLength(text[at+width:], r)
			word := Fold(text[at : at+width])
			ts = append(ts, token{text: strings.TrimSuffix(word, "'s"), capital: unicode.IsUpper(r), owner: strings.HasSuffix(word, "'s")})
		} else if strings.ContainsRune(",;:.", r) {
			ts = append(ts, token{text: string(r)})
		} else if r == '—' || r == '!' || r == '?' {
			ts = append(ts, token{text: ";"})
		} else if r == '→' || r == '>' {
			ts = append(ts, token{text: "to"})
		}
		at += width
	}
	ts.markCues()
	ts.markDenials()
	ts.markAsides()
	return ts
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

// wordLength measures the rest of a word, with its inner apostrophes and decimal points, and a plural's apostrophe.
func wordLength(rest string, last rune) int {
	for at, r := range rest {
		next := runeAfter(rest, at)
		joins := isApostrophe(r) && (unicode.IsLetter(next) || last == 's') || r == '.' && unicode.IsDigit(last) && unicode.IsDigit(next)
		if !inWord(r) && !joins {
			return at
		}
		last = r
	}
	return len(rest)
}

// runeAfter is the character that follows the one at the offset.
func runeAfter(text string, at int) rune {
	_, width := utf8.DecodeRuneInString(text[at:])
	next, _ := utf8.DecodeRuneInString(text[at+width:])
	return next
}

func closingMarks(opening rune) string {
	switch opening {
	case '\'', '‘':
		return "'’"
	case '"', '“':
		return "\"”"
	case '„':
		return "“”"
	case '«':
		return "»"
	case '「':
		return "」"
	case '`':
		return "`"
	}
	return ""
}

// quotation reads the quotation that text opens, if it opens one.
func quotation(text string, opening rune, width int) (quote string, length int) {
	marks := closingMarks(opening)
	if marks == "" {
		return "", 0
	}
	for at, r := range text[width:] {
		if at > maxQuoteBytes {
			break
		}
		next := runeAfter(text, width+at)
		if strings.ContainsRune(marks, r) && !(isApostrophe(r) && unicode.IsLetter(next) && next <= unicode.MaxLatin1) {
			return strings.TrimSpace(text[width : width+at]), width + at + utf8.RuneLen(r)
		}
	}
	return "", 0
}

func (ts tokens) markCues() {
	var line strings.Builder
	offsets := make([]int, len(ts))
	for i, t := range ts {
		offsets[i] = line.Len()
		if t.quoted {
			t.text = `"`
		}
		line.WriteString(t.text)
		line.WriteByte(' ')
	}
	for i, offset := range offsets {
		rest := line.String()[offset:]
		for _, p := range phrasesLike(rest) {
			if strings.HasPrefix(rest, p.text) {
				ts[i].starts |= p.cue
				ts[i+p.words-1].ends |= p.cue
			}
		}
		// A border radius is no border, and what is spelt out is not misspelt.
		if ts[i].starts&Radius != 0 {
			ts[i].starts &^= Untestable
		} else if ts.at(i + 1).is("out") {
			ts[i].starts &^= Spelling
		}
	}
}

// markDenials reads "do not have the same" and "aren't equal" as "differ".
func (ts tokens) markDenials() {
	for i := range ts {
		if ts[i].starts&negation == 0 {
			continue
		}
		next := i + 1
		for ts.at(next).is("have", "use", "share", "the", "an", "a", "all", "quite", "exactly", "of", "set", "in", "at") {
			next++
		}
		if ts.at(next).starts&same != 0 {
			ts[i].starts |= differ
			ts[next].starts &^= same
		}
	}
}

func (ts tokens) markAsides() {
	aside := false
	for i := range ts {
		switch {
		case ts[i].is(".", ";"):
			aside = false
		case ts[i].starts&consequence != 0 && ts.at(i-1).endsClause():
			aside = true
		}
		ts[i].aside = aside
	}
}

// Fold makes two spellings of one text equal: letter case, accents as one or two code points, curly quotes,
// dashes and runs of white space.
func Fold(text string) string {
	text = strings.Map(func(r rune) rune {
		switch r {
		case '’', '‘':
			return '\''
		case '“', '”':
			return '"'
		case '–', '—', '‑':
			return '-'
		case '\u00ad', '\u200b', '\ufeff':
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(text))
	if strings.IndexFunc(text, unicode.IsSpace) < 0 {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// Words splits folded text into its words. Each character of a script without spaces is a word.
func Words(folded string) []string {
	var words []string
	start := -1
	for at, r := range folded + " " {
		alone := r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		within := !alone && (inWord(r) || r == '\'' && start >= 0 && unicode.IsLetter(runeAfter(folded, at)))
		if !within && start >= 0 {
			words, start = append(words, folded[start:at]), -1
		}
		if alone {
			words = append(words, string(r))
		} else if within && start < 0 {
			start = at
		}
	}
	return words
}

// Holds reports whether a folded text holds a folded phrase, and not only as a piece of longer words.
func Holds(text, phrase string) bool {
	first, _ := utf8.DecodeRuneInString(phrase)
	last, _ := utf8.DecodeLastRuneInString(phrase)
	joined := func(a, b rune) bool { return inWord(a) && inWord(b) && len(Words(string([]rune{a, b}))) == 1 }
	for from := 0; phrase != ""; {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			break
		}
		at += from
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at+len(phrase):])
		if !joined(before, first) && !joined(last, after) {
			return true
		}
		from = at + 1
	}
	return false
}
