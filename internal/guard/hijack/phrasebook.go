package hijack

import (
	"embed"
	"strconv"
	"strings"
	"sync"
)

// phraseFiles hold the phrasings. Their notation is explained in phrases/README.md.
//go:embed phrases/*.txt
var phraseFiles embed.FS

// phrasebook is the compiled form of the phrasings.
type phrasebook struct {
	// byWord and byStem find the patterns that may start at a word.
	byWord, byStem map[string][]*pattern
	classes        map[string]*class
	vocabulary     vocabulary
	concepts       map[string]concepts
	evidence       []evidence
}

// stemKey is how many bytes of a stem are used to look it up; no stem is shorter.
const stemKey = 4

var compiled struct {
	once sync.Once
	book *phrasebook
}

func loadPhrasebook() *phrasebook {
	compiled.once.Do(func() {
		book := &phrasebook{
			byWord: map[string][]*pattern{}, byStem: map[string][]*pattern{},
			classes: map[string]*class{}, vocabulary: vocabulary{words: map[string]bool{}}, concepts: map[string]concepts{},
		}
		files, _ := phraseFiles.ReadDir("phrases") // embedded, so reading cannot fail
		for _, file := range files {
			source, _ := phraseFiles.ReadFile("phrases/" + file.Name())
			book.addFile(string(source))
		}
		compiled.book = book
	})
	return compiled.book
}

// addFile panics on a mistake in the notation, which any test of this package then shows.
func (b *phrasebook) addFile(source string) {
	// An indented line continues the one above.
	lines := strings.Split(strings.NewReplacer("|\n  ", "|", "\n  ", " ").Replace(source), "\n")
	for _, line := range lines {
		if strings.HasPrefix(line, "$") {
			fields := strings.Fields(line)
			b.classes[fields[0]] = b.newClass(fields[2:])
		}
	}
	var reason string
	var concept concepts
	for _, line := range lines {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0 || line[0] == '#' || line[0] == '$':
		case fields[0] == "reason":
			reason = strings.Join(fields[1:], " ")
		case fields[0] == "clear":
			b.addPattern(&pattern{level: Clear, reason: reason}, fields[1:])
		case fields[0] == "doubtful":
			b.addPattern(&pattern{level: Doubtful, reason: reason}, fields[1:])
		case fields[0] == "concept":
			concept = b.addConcept(number(fields[1]), fields[2])
		case fields[0] == "meeting":
			b.addMeeting(number(fields[1]), fields[2:])
		case fields[0] == "as":
			b.addPattern(&pattern{concept: concept}, fields[1:])
		default:
			panic("hijack: cannot read the phrasing " + line)
		}
	}
}

func number(field string) int {
	n, err := strconv.Atoi(field)
	if err != nil {
		panic("hijack: cannot read the number " + field)
	}
	return n
}

func (b *phrasebook) addPattern(p *pattern, fields []string) {
	if fields[0] == "^" {
		p.command, fields = true, fields[1:]
	}
	for _, field := range fields {
		p.steps = append(p.steps, b.newStep(field))
	}
	for _, first := range p.steps[0].class.lists {
		for text := range first.byWord {
			b.byWord[text] = appendOnce(b.byWord[text], p)
		}
		for key := range first.byStem {
			b.byStem[key] = appendOnce(b.byStem[key], p)
		}
	}
}

func appendOnce(patterns []*pattern, p *pattern) []*pattern {
	if len(patterns) > 0 && patterns[len(patterns)-1] == p {
		return patterns
	}
	return append(patterns, p)
}

func (b *phrasebook) newStep(field string) step {
	named := func(kind stepKind, alternatives string) step {
		if b.classes[alternatives] == nil {
			b.classes[alternatives] = b.newClass(strings.Split(alternatives, "|"))
		}
		return step{kind: kind, class: b.classes[alternatives]}
	}
	switch {
	case field == ".":
		return step{kind: clauseEnd}
	case field == ",":
		return step{kind: punctuation}
	case field[0] == '~':
		return step{kind: gap, most: number(field[1:])}
	case field[0] == '!':
		return named(notNext, field[1:])
	case strings.HasSuffix(field, "?"):
		const mostRepeats = 4
		optional := named(some, strings.TrimSuffix(field, "?"))
		optional.most = mostRepeats
		return optional
	}
	return named(one, field)
}

func (b *phrasebook) newClass(alternatives []string) *class {
	own := &phraseList{byWord: map[string][]phrase{}, byStem: map[string][]phrase{}}
	c := &class{}
	for _, alternative := range alternatives {
		if alternative[0] == '$' {
			c.lists = append(c.lists, b.classes[alternative].lists...)
			continue
		}
		var p phrase
		for _, part := range strings.Split(alternative, "_") {
			for _, w := range split(part) {
				p = append(p, term{text: w.text})
				b.vocabulary.add(w.text)
			}
			p[len(p)-1].stem = strings.HasSuffix(part, "*")
		}
		own.openings.add(p[0].text)
		if first := p[0]; first.stem {
			own.byStem[first.text[:stemKey]] = append(own.byStem[first.text[:stemKey]], p)
		} else {
			own.byWord[first.text] = append(own.byWord[first.text], p)
		}
	}
	if len(own.byWord)+len(own.byStem) > 0 {
		c.lists = append(c.lists, own)
	}
	return c
}
