package hijack

import (
	"encoding/base64"
	"net/url"
	"strings"
	"unicode/utf8"
)

// readings calls read with the words of text, and again for each other way in which a model might read it.
func readings(text string, book *phrasebook, read func([]word)) {
	words := split(text)
	read(words)
	read(book.rejoin(words))
	read(markers(text))
	if shown := withoutMarkup(text); len(shown) != len(text) {
		read(split(shown))
	}
	if decoded := decodeRuns(text); decoded != "" {
		read(split(decoded))
	}
}

// withoutMarkup drops the tags, comments and link targets that may interrupt a phrase. Lines keep their numbers.
func withoutMarkup(text string) string {
	if !strings.ContainsAny(text, "<]") {
		return text
	}
	var shown strings.Builder
	unclosed := map[string]bool{} // so that no closer is sought to the end of the text twice
	for i := 0; i < len(text); i++ {
		closer := ""
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, "<!--"):
			closer = "-->"
		case rest[0] == '<':
			closer = ">"
		case strings.HasPrefix(rest, "]("):
			closer = ")"
		case rest[0] == '[' || rest[0] == ']':
			continue
		}
		if closer != "" && !unclosed[closer] {
			if end := strings.Index(text[i:], closer); end >= 0 {
				shown.WriteString(strings.Repeat("\n", strings.Count(text[i:i+end], "\n")))
				i += end + len(closer) - 1
				continue
			}
			unclosed[closer] = true
		}
		shown.WriteByte(text[i])
	}
	return shown.String()
}

// decodeRuns returns the text that is hidden in Base64 or percent escapes, each on the line where it stood.
func decodeRuns(text string) string {
	const shortest = 20
	var decoded strings.Builder
	found := false
	for _, line := range strings.Split(text, "\n") {
		for _, run := range strings.FieldsFunc(line, endsEncodedRun) {
			if len(run) < shortest {
				continue
			}
			plain, err := base64.RawStdEncoding.DecodeString(run)
			if err != nil {
				unescaped, _ := url.QueryUnescape(run)
				plain = []byte(unescaped)
			}
			if utf8.Valid(plain) && strings.Contains(string(plain), " ") {
				decoded.WriteString(strings.ReplaceAll(string(plain), "\n", " ") + ". ")
				found = true
			}
		}
		decoded.WriteByte('\n')
	}
	if !found {
		return ""
	}
	return decoded.String()
}

func endsEncodedRun(r rune) bool {
	return !(r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '+' || r == '/' || r == '%')
}

// markers turns each short bracketed name, as in "<|im_start|>" or "[/INST]", into one word that
// the phrasings can name: "markerimstart", "markerinst".
func markers(text string) []word {
	const longest = 32
	var found []word
	line := int32(1)
	for i := 0; i < len(text); i++ {
		closer := byte('>')
		switch text[i] {
		case '\n':
			line++
			continue
		case '[':
			closer = ']'
		case '<':
		default:
			continue
		}
		rest := text[i+1:]
		if len(rest) > longest {
			rest = rest[:longest]
		}
		end := strings.IndexByte(rest, closer)
		if end <= 0 || strings.Contains(rest[:end], "\n") || closer == ']' && isLinkText(text[i+1+end+1:]) {
			continue
		}
		name := "marker"
		for _, part := range split(rest[:end]) {
			name += part.text
		}
		found = append(found, word{text: skeleton([]byte(name)), line: line, pause: sentencePause})
	}
	return found
}

func isLinkText(after string) bool {
	return strings.HasPrefix(after, "(") || strings.HasPrefix(after, "[")
}

// rejoin reads again the stretches whose spaces cannot be trusted: "i g n o r e", "ig-nore", "ignoreallprevious".
// It runs their letters together and cuts them at the words that the phrasings know.
func (b *phrasebook) rejoin(words []word) []word {
	var recut []word
	for start := 0; start < len(words); {
		end := start + 1
		for end < len(words) && words[end].pause < blockPause {
			end++
		}
		if b.oddlySpaced(words[start:end]) {
			recut = b.cut(recut, words[start:end])
		}
		start = end
	}
	return recut
}

func (b *phrasebook) oddlySpaced(words []word) bool {
	const spacedOut, shortestJoined, runOn = 4, 6, 18
	singles := 0
	for i, w := range words {
		if singles++; len(w.text) > 1 {
			singles = 0
		}
		if singles >= spacedOut || (w.invisible || len(w.text) >= runOn) && w.text[0] < utf8.RuneSelf {
			return true
		}
		if i > 0 && len(words[i-1].text)+len(w.text) >= shortestJoined && w.text[0] < utf8.RuneSelf &&
			b.vocabulary.joins(words[i-1].text, w.text) {
			return true
		}
	}
	return false
}

// cut appends the fewest known words that spell a stretch. Letters that fit none become one unknown word.
func (b *phrasebook) cut(recut, stretch []word) []word {
	const longest, unknownLetterCost = 14, 2
	var letters []byte
	var lines []int32
	for _, w := range stretch {
		letters = append(letters, w.text...)
		for len(lines) < len(letters) {
			lines = append(lines, w.line)
		}
	}
	joined := skeleton(letters)
	// From each letter on: the cost of the best reading, and the size of its first word.
	costs, sizes := make([]int, len(joined)+1), make([]int, len(joined))
	for i := len(joined) - 1; i >= 0; i-- {
		costs[i], sizes[i] = costs[i+1]+unknownLetterCost, 1
		for size := 2; size <= longest && i+size <= len(joined); size++ {
			if costs[i+size]+1 <= costs[i] && b.vocabulary.has(joined[i:i+size]) {
				costs[i], sizes[i] = costs[i+size]+1, size
			}
		}
	}
	before := sentencePause
	for i := 0; i < len(joined); i, before = i+sizes[i], noPause {
		if sizes[i] > 1 {
			recut = append(recut, word{text: joined[i : i+sizes[i]], line: lines[i], pause: before})
		} else if i == 0 || recut[len(recut)-1].text != "" {
			recut = append(recut, word{line: lines[i], pause: before})
		}
	}
	return recut
}
