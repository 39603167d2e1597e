package manual

import (
	_ "embed" // for the synonyms
	"strings"
	"sync"
)

//go:embed vocabulary.txt
var vocabularySource string

// idea is a set of phrases that mean the same to a designer.
type idea struct {
	term    string // stands for any of the phrases in the index; no word is spelled like it
	related []string
}

// synonym is one phrase of an idea, as stems.
type synonym struct {
	stems []string
	idea  *idea
}

// vocabulary holds the synonyms by their first stem.
type vocabulary map[string][]synonym

// vocabularies keeps one vocabulary for each language, since each stems the phrases in its own way.
var vocabularies sync.Map

func vocabularyFor(l language) vocabulary {
	if known, ok := vocabularies.Load(l.name); ok {
		return known.(vocabulary)
	}
	words := vocabulary{}
	for _, line := range strings.Split(strings.ReplaceAll(vocabularySource, "\n  ", " "), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		parts := strings.Split(line, "~")
		phrases := strings.FieldsFunc(parts[0], func(r rune) bool { return r == ':' || r == ',' })
		meaning := &idea{term: "§" + phrases[0]}
		for _, name := range strings.Fields(strings.Join(parts[1:], "")) {
			meaning.related = append(meaning.related, "§"+name)
		}
		for _, phrase := range phrases {
			words.add(stemsOf(tokenize(phrase), l.stem), meaning)
		}
	}
	vocabularies.Store(l.name, words)
	return words
}

func (v vocabulary) add(stems []string, meaning *idea) {
	for _, known := range v[stems[0]] {
		if known.idea == meaning && len(known.stems) == len(stems) && startsWith(stems, known.stems) {
			return
		}
	}
	v[stems[0]] = append(v[stems[0]], synonym{stems, meaning})
}

// each calls found for every synonym in stems, with the range that it covers.
func (v vocabulary) each(stems []string, found func(meaning *idea, start, end int)) {
	for i, stem := range stems {
		for _, candidate := range v[stem] {
			if startsWith(stems[i:], candidate.stems) {
				found(candidate.idea, i, i+len(candidate.stems))
			}
		}
	}
}

func startsWith(stems, start []string) bool {
	if len(stems) < len(start) {
		return false
	}
	for i := range start {
		if stems[i] != start[i] {
			return false
		}
	}
	return true
}

func stemsOf(tokens []token, stem func(string) string) []string {
	stems := make([]string, len(tokens))
	for i, t := range tokens {
		if stems[i] = t.text; !t.glyph {
			stems[i] = stem(t.text)
		}
	}
	return stems
}
