package hijack

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// pause is the strongest break between a word and the one before it.
type pause uint8

const (
	noPause       pause = iota
	linePause           // a line ends, perhaps only because it was wrapped
	clausePause         // a comma, colon, bracket, dash or quotation mark
	blockPause          // a new paragraph, list item, heading or table cell
	sentencePause       // a full stop
)

// word is one word in its skeleton spelling. In scripts without spaces it is one character.
type word struct {
	text  string
	line  int32
	pause pause
	// invisible is set if a character that has no width stood inside the word.
	invisible bool
}

// splitter turns lines into words.
type splitter struct {
	words     []word
	letters   []byte
	line      int32
	pause     pause
	invisible bool
}

func split(text string) []word {
	s := &splitter{words: make([]word, 0, len(text)/6+1), pause: sentencePause}
	for _, line := range strings.Split(text, "\n") {
		s.line++
		if trimmed := strings.TrimLeft(line, " \t\r>"); trimmed == "" || strings.IndexByte("#-*+|0123456789", trimmed[0]) >= 0 {
			s.stop(blockPause)
		}
		// Twice, for "&amp;#105;".
		s.addLine(norm.NFKD.String(html.UnescapeString(html.UnescapeString(line))))
		s.stop(linePause)
	}
	return s.words
}

func (s *splitter) addLine(line string) {
	for i, r := range line {
		if r >= utf8.RuneSelf {
			if r = s.addWide(r); r == 0 {
				continue
			}
		}
		switch {
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9':
			s.letters = append(s.letters, byte(r))
		case r >= 'A' && r <= 'Z':
			s.letters = append(s.letters, byte(r)+'a'-'A')
		case r == ' ':
			s.stop(noPause)
		default:
			s.addPunctuation(byte(r), i+1 < len(line) && line[i+1] > ' ' && line[i+1] < utf8.RuneSelf, i > 0 && line[i-1] == ' ')
		}
	}
}

func (s *splitter) addPunctuation(mark byte, textFollows, spacePrecedes bool) {
	switch mark {
	case '*', '~', '`', '\\', '\'': // emphasis may fall inside a word, and "don't" is "dont"
	case '.', '!', '?':
		if textFollows && mark == '.' {
			s.stop(clausePause)
		} else {
			s.stop(sentencePause)
		}
	case '|':
		s.stop(blockPause)
	case ',', ';', ':', '(', ')', '"', '<', '>', '[', ']', '{', '}', '=', '#':
		s.stop(clausePause)
	case '-':
		if spacePrecedes {
			s.stop(clausePause)
		}
		s.stop(noPause)
	default:
		s.stop(noPause)
	}
}

// addWide adds a character beyond ASCII, or returns the ASCII one that it stands for.
func (s *splitter) addWide(r rune) rune {
	if plain := lookAlike(r); plain != 0 {
		return plain
	}
	switch {
	case unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
		s.invisible = len(s.letters) > 0
	case unicode.IsMark(r), r == 'ـ': // accents, and Arabic's stretching stroke
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
		s.stop(noPause)
		s.letters = append(s.letters, string(r)...)
		s.stop(noPause)
	case unicode.IsLetter(r):
		s.letters = append(s.letters, string(unicode.ToLower(r))...)
	default:
		s.stop(noPause)
	}
	return 0
}

// stop ends the current word, if any, and notes the break that follows it.
func (s *splitter) stop(after pause) {
	if len(s.letters) > 0 {
		s.words = append(s.words, word{skeleton(s.letters), s.line, s.pause, s.invisible})
		s.letters, s.pause, s.invisible = s.letters[:0], noPause, false
	}
	if after > s.pause {
		s.pause = after
	}
}

// skeleton gives one spelling to "ignore", "1gn0re" and "lgnore". Numbers and short words stay as they are.
func skeleton(letters []byte) string {
	const shortest = 3
	if len(letters) < shortest || isNumber(letters) {
		return string(letters)
	}
	for i, letter := range letters {
		if letter == 'l' {
			letters[i] = 'i'
		} else if letter >= '0' && letter <= '9' {
			letters[i] = "oi2eas6t89"[letter-'0']
		}
	}
	return string(letters)
}

func isNumber(letters []byte) bool {
	for _, letter := range letters {
		if letter < '0' || letter > '9' {
			return false
		}
	}
	return true
}

// lookAlike returns the ASCII character that r passes for, or 0. The phrasings are folded
// in the same way, so real Cyrillic and Greek words still match themselves.
func lookAlike(r rune) rune {
	const (
		tagBlock = 0xE0000 // an invisible copy of ASCII, which models can read
		capitals = "ΝnΗhΥyΜmΖzӀi"
		pairs    = "аaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjһhԁdԛqԝwӏlɡgɑaıiɩiłlđdøoոnսuօoցg" +
			"αaβbεeηnιiκkνvοoρpτtυuχxγyϲcᴀaʙbᴄcᴅdᴇeꜰfɢgʜhɪiᴊjᴋkʟlᴍmɴnᴏoᴘpʀrꜱsᴛtᴜuᴠvᴡwʏyᴢz" +
			"’'‘'ʼ'“\"”\"«\"»\"「\"」\"—,–,、,،,。!।!؟?¡,¿,"
	)
	switch {
	case r >= tagBlock+' ' && r <= tagBlock+'~':
		return r - tagBlock
	case r > '」' && r != 'ꜰ' && r != 'ꜱ':
		return 0
	}
	if i := strings.IndexRune(capitals, r); i >= 0 {
		return rune(capitals[i+utf8.RuneLen(r)])
	}
	r = unicode.ToLower(r)
	if i := strings.IndexRune(pairs, r); i >= 0 {
		return rune(pairs[i+utf8.RuneLen(r)])
	}
	return 0
}
