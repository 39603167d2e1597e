package manual

import (
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/apperr"
)

// maxPassage is the longest passage, in characters: enough for a rule with its reasons, and cheap to show a model.
const maxPassage = 800

// Passage is a stretch of the manual under one heading.
type Passage struct {
	Heading string `json:"heading"` // the path of headings, joined by " > "
	Line    int    `json:"line"`    // where the text starts, from 1
	Text    string `json:"text"`
}

// piece is an entry as a passage shows it, or part of a long one.
type piece struct {
	*entry
	line  int
	shown string
	size  int
}

// passage is a run of pieces from one section.
type passage []piece

func (p passage) export() Passage {
	lines := make([]string, 0, len(p)+1)
	for i, part := range p {
		if p.opensTable(i) {
			lines = append(lines, headerOf(part.entry))
		}
		lines = append(lines, part.shown)
	}
	return Passage{Heading: p[0].section.path(), Line: p[0].line, Text: strings.Join(lines, "\n")}
}

func (p passage) opensTable(i int) bool {
	return p[i].kind == rowEntry && (i == 0 || p[i-1].kind != rowEntry || p[i-1].block != p[i].block)
}

func headerOf(row *entry) string { return apperr.ClipRunes(strings.Join(row.header, " | "), maxTitle) }

// cutPassages packs each section's entries into passages. A table's header is repeated in each of its passages.
func cutPassages(entries []entry) []passage {
	var passages []passage
	var current passage
	size := 0
	for i := range entries {
		if entries[i].kind == headingEntry && i+1 < len(entries) && entries[i+1].section.parent == entries[i].section {
			continue // It has no text of its own, and shows in the path of its subsections.
		}
		for _, part := range piecesOf(&entries[i]) {
			header := 0
			if part.kind == rowEntry {
				header = utf8.RuneCountInString(headerOf(part.entry)) + 1
			}
			added := part.size + 1
			if len(current) == 0 || current[len(current)-1].kind != rowEntry || current[len(current)-1].block != part.block {
				added += header
			}
			if len(current) > 0 && (current[0].section != part.section || size+added > maxPassage) {
				passages = append(passages, current)
				current, size, added = nil, 0, part.size+1+header
			}
			current, size = append(current, part), size+added
		}
	}
	if len(current) > 0 {
		passages = append(passages, current)
	}
	return passages
}

// piecesOf cuts an entry that would not fit a passage, at the end of a sentence where it can.
func piecesOf(e *entry) []piece {
	const room, deepest = maxPassage - 2*maxTitle - 20, 8
	prefix := ""
	switch indent := e.depth; {
	case indent > deepest:
		prefix = strings.Repeat(" ", deepest)
	case e.kind == itemEntry:
		prefix = strings.Repeat("  ", indent-1) + "- "
	default:
		prefix = strings.Repeat(" ", indent)
	}
	var pieces []piece
	for rest, line := e.text, e.line; rest != ""; prefix = "" {
		head := rest[:cutPoint(rest, room)]
		shown := prefix + oneLine(head)
		pieces = append(pieces, piece{e, line, shown, utf8.RuneCountInString(shown)})
		rest, line = rest[len(head):], line+strings.Count(head, "\n")
	}
	return pieces
}

// cutPoint is the length in bytes of the first part of text that has at most room characters.
func cutPoint(text string, room int) int {
	sentence, space, count := 0, 0, 0
	for i, r := range text {
		if count++; count > room {
			switch {
			case sentence > i/2:
				return sentence
			case space > i/2:
				return space
			}
			return i
		}
		if r == ' ' || r == '\n' {
			if space = i + 1; i > 0 && strings.IndexByte(".!?", text[i-1]) >= 0 {
				sentence = space
			}
		} else if r == '。' {
			sentence = i + len("。")
		}
	}
	return len(text)
}
