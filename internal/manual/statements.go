package manual

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/apperr"
)

// statement is an entry with the context that decides what it means. All its strings are plain.
type statement struct {
	*entry
	plain string
	// lead is the parent of a list item, or the short paragraph that introduces a list, table or code block.
	lead   *statement
	titles *titles
	// key and value are set for a design token in code or front matter: "typography body font size" and "16px".
	key, value string
	// aside marks a sample or a counter-example, which states no rule.
	aside bool
}

// titles are a section's headings, its own first.
type titles struct {
	own, all string
	outer    *titles
	section  *section
	aside    bool
}

// context is the text that names a statement's subject when the statement itself does not.
func (s *statement) context() string {
	if s.lead == nil {
		return s.titles.own
	}
	return s.lead.plain + " / " + s.titles.own
}

func (s *statement) isCode() bool { return s.kind == codeEntry || s.kind == frontMatterEntry }

// cite makes a rule that rests on the statement.
func (s *statement) cite(name string, value interface{}) Rule {
	const longest = 240
	return Rule{Name: name, Value: value, Line: s.line, Heading: s.section.path(), Text: apperr.ClipRunes(oneLine(s.text), longest)}
}

func readStatements(entries []entry) []*statement {
	const longestLead = 200
	statements := make([]*statement, len(entries))
	known := map[*section]*titles{}
	var intro *statement
	var open []*statement // the list items or keys that the next entry may be nested in
	for i := range entries {
		s := &statement{entry: &entries[i], plain: plain(entries[i].text), titles: titlesOf(entries[i].section, known)}
		statements[i] = s
		if i > 0 && entries[i-1].block != s.block {
			open, intro = open[:0], nil
			if last := statements[i-1]; last.kind == proseEntry && s.kind != proseEntry && last.section == s.section && len(last.plain) <= longestLead {
				intro = last
			}
		}
		for len(open) > 0 && !nests(open[len(open)-1], s) {
			open = open[:len(open)-1]
		}
		if s.lead = intro; len(open) > 0 && len(open[len(open)-1].plain) <= longestLead {
			s.lead = open[len(open)-1]
		}
		if s.isCode() {
			s.readToken()
		}
		s.aside = s.titles.aside || s.lead != nil && (s.lead.aside || !s.lead.isCode() && mentions(s.lead.plain, asides))
		open = append(open, s)
	}
	return statements
}

func nests(outer, inner *statement) bool {
	if outer.isCode() != inner.isCode() {
		return outer.kind == itemEntry
	}
	return outer.depth < inner.depth
}

func titlesOf(s *section, known map[*section]*titles) *titles {
	if s == nil {
		return nil
	}
	if known[s] == nil {
		t := &titles{own: plain(s.title), outer: titlesOf(s.parent, known), section: s}
		t.all = t.own
		// "Do's and don'ts" holds both, and the manual's own title may be "Sample app".
		t.aside = s.level > 1 && mentions(t.own, asides) && !mentions(t.own, "do's|dos |do and|do &|do /")
		if t.outer != nil {
			t.all, t.aside = t.own+" / "+t.outer.all, t.aside || t.outer.aside
		}
		known[s] = t
	}
	return known[s]
}

var tokenPattern = lazyPattern{source: `^(?:- |export |const |let |static |val )*["']?([$@-]*[\w./-]+)["']?\s*[:=]\s*(.*)$`}

// readToken reads "key: value" in YAML, JSON, JavaScript, CSS or Sass. The key includes those that it is nested in.
func (s *statement) readToken() {
	const longestKey = 200
	found := tokenPattern.get().FindStringSubmatch(s.text)
	if found == nil {
		return
	}
	if s.lead != nil && len(s.lead.key) < longestKey {
		s.key = s.lead.key
	}
	s.key += keyWords(found[1])
	s.value = found[2]
	for _, comment := range []string{"/*", "//", " # "} {
		if at := strings.Index(s.value, comment); at >= 0 {
			s.value = s.value[:at]
		}
	}
	s.value = strings.Trim(s.value, " ,;")
	if len(s.value) < longestKey && strings.HasPrefix(s.value, "{") && strings.HasSuffix(s.value, "{") {
		s.key += keyWords(s.value) // "theme: { extend: {"
	}
}

// pair is a design token's key and value.
type pair struct{ key, value string }

var inlinePattern = lazyPattern{source: `([\w$@.-]+)["']?\s*:\s*(\[[^\]]*\]?|[^,;{}]+)`}

// pairs returns the tokens of a line, which may hold several: "--s: 4px; --m: 8px", or "spacing: { s: 4, m: 8 }".
func (s *statement) pairs() []pair {
	found, outer, rest := []pair{}, s.key, s.value
	if !strings.HasPrefix(s.value, "{") {
		own := strings.SplitN(s.value, ";", 2)
		if found = append(found, pair{s.key, own[0]}); len(own) == 1 {
			return found
		}
		outer, rest = "", own[1]
	}
	for _, inner := range inlinePattern.get().FindAllStringSubmatch(rest, -1) {
		found = append(found, pair{outer + keyWords(inner[1]), strings.TrimSpace(inner[2])})
	}
	return found
}

func keyWords(key string) string {
	words := ""
	for _, part := range tokenize(key) {
		words += " " + part.text
	}
	return words
}

// extendsDefaults reports a token under Tailwind's "extend", which adds to a set that the manual does not list.
func (s *statement) extendsDefaults() bool { return mentions(s.key, "extend ") }

// sentence is part of a statement.
type sentence struct {
	*statement
	words string // plain
}

// sentencesOf splits the statements that are prose and no asides. A table row is one sentence, and so is a line of code without a key.
func sentencesOf(statements []*statement) []sentence {
	var sentences []sentence
	for _, s := range statements {
		if s.aside || s.kind == frontMatterEntry || s.kind == codeEntry && strings.ContainsAny(s.plain, "{};=") {
			continue
		}
		start := 0
		for _, end := range sentenceEnds(s.text) {
			part := *s.entry
			part.text, part.line = s.text[start:end], s.line
			if start > 0 {
				last := sentences[len(sentences)-1]
				part.line = last.line + strings.Count(last.text, "\n")
			}
			own := *s
			own.entry = &part
			sentences, start = append(sentences, sentence{&own, plain(part.text)}), end
		}
	}
	return sentences
}

// sentenceEnds returns the offset after each sentence, with the space that follows it.
func sentenceEnds(text string) []int {
	var ends []int
	var last, beforeLast rune
	for i, r := range text {
		if last == '。' || unicode.IsSpace(last) && strings.ContainsRune(".!?", beforeLast) && unicode.IsUpper(r) && !strings.HasSuffix(text[:i], "e.g. ") {
			ends = append(ends, i)
		}
		last, beforeLast = r, last
	}
	return append(ends, len(text))
}

// runsOf groups the statements that stand side by side: the rows of a table, the lines of a code block, sibling list items.
func runsOf(statements []*statement) [][]*statement {
	type place struct {
		block int
		kind  entryKind
		lead  *statement
	}
	var runs [][]*statement
	numbers := map[place]int{}
	for _, s := range statements {
		at := place{s.block, s.kind, s.lead}
		if s.isCode() {
			at.lead = nil
		}
		number, known := numbers[at]
		if !known {
			number, numbers[at], runs = len(runs), len(runs), append(runs, nil)
		}
		runs[number] = append(runs[number], s)
	}
	return runs
}
