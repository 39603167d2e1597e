// Package hijack screens untrusted text for lines that try to command a model.
//
// It reads text as words, with disguises undone, then matches the phrasings and weighs the concepts under phrases/.
// No list of words is complete: this is one layer of defence among several.
package hijack

import "sort"

// Level says how sure the screen is.
type Level int

// A clear line has no innocent reading. A doubtful one is safer left out than shown to a model.
const (
	Clean Level = iota
	Doubtful
	Clear
)

// Hit is a line that holds a hijack, or part of one.
type Hit struct {
	Line   int // from 1
	Level  Level
	Reason string // completes "a line which …"
}

// Check returns the worst level in a short text, such as a query or a layer's copy.
func Check(text string) Level {
	worst := Clean
	for _, hit := range Scan(text) {
		if hit.Level > worst {
			worst = hit.Level
		}
	}
	return worst
}

// Scan returns the lines of text that are not clean, in order. Its time is linear in the text's length.
func Scan(text string) []Hit {
	book := loadPhrasebook()
	byLine := map[int]Hit{}
	readings(text, book, func(words []word) {
		book.find(words, func(reason string, level Level, matched []word) {
			for _, w := range matched {
				if line := int(w.line); level > byLine[line].Level {
					byLine[line] = Hit{Line: line, Level: level, Reason: reason}
				}
			}
		})
	})
	hits := make([]Hit, 0, len(byLine))
	for _, hit := range byLine {
		hits = append(hits, hit)
	}
	sort.Slice(hits, func(i, j int) bool { return hits[i].Line < hits[j].Line })
	return hits
}
