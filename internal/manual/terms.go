package manual

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// token is a word without case or accents, or one character of a script that is written without spaces.
type token struct {
	text string
	// glyph marks such a character, and joined that it touches the glyph before it.
	glyph, joined bool
}

// tokenize splits text into words. It also splits "fontSize" and "16px", and keeps "4.5" whole.
func tokenize(text string) []token {
	var tokens []token
	var letters []byte
	flush := func() {
		if len(letters) > 0 {
			tokens = append(tokens, token{text: string(letters)})
			letters = letters[:0]
		}
	}
	var previous rune
	text = norm.NFKC.String(text)
	for i, r := range text {
		switch {
		case r >= utf8.RuneSelf && isGlyph(r):
			flush()
			tokens = append(tokens, token{text: string(r), glyph: true, joined: isGlyph(previous)})
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && len(letters) > 0:
			if unicode.IsDigit(r) != unicode.IsDigit(previous) && previous != '.' || unicode.IsUpper(r) && unicode.IsLower(previous) {
				flush()
			}
			letters = appendFolded(letters, r)
		case r == '.' && unicode.IsDigit(previous) && i+1 < len(text) && text[i+1] >= '0' && text[i+1] <= '9':
			letters = append(letters, '.')
		case r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r):
			continue
		default:
			flush()
		}
		previous = r
	}
	flush()
	return tokens
}

func isGlyph(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// appendFolded adds a letter in lower case and without its accents, as people often type a query.
func appendFolded(letters []byte, r rune) []byte {
	r = unicode.ToLower(r)
	if r < utf8.RuneSelf {
		return append(letters, byte(r))
	}
	const plain = "ßsłlđdøoıiςσ"
	if i := strings.IndexRune(plain, r); i >= 0 && r != 'σ' {
		if r == 'ß' {
			letters = append(letters, 's')
		}
		r, _ = utf8.DecodeRuneInString(plain[i+utf8.RuneLen(r):])
	}
	// The Russian stemmer needs its й, and the marks of Indic scripts are vowels.
	if r == 'й' || r >= 0x0900 && r < 0x1E00 {
		return append(letters, string(r)...)
	}
	for _, part := range norm.NFD.String(string(r)) {
		if !unicode.IsMark(part) {
			letters = append(letters, string(part)...)
		}
	}
	return letters
}
