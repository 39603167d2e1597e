// Package wording reads what a model's English prose asserts: what it quotes, which properties it compares and
// which colours it names. It knows nothing of designs. What it cannot read, it leaves out.
package wording

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Role is what a quotation stands for.
type Role uint8

// In "the 'Save' button below 'Total' says 'Svae'", these are 'Svae', 'Save' and 'Total'.
const (
	Text Role = iota
	Item
	Landmark
)

// Quote is a piece of copy that a claim quotes.
type Quote struct {
	// Written is as the model wrote it, and Folded as Fold leaves it.
	Written, Folded string
	Role            Role
	// Correction marks what the copy should say, as opposed to what it is said to say.
	Correction bool
	at         int
}

// Reading is what one claim asserts.
type Reading struct {
	// Cues leaves out what the claim says will follow from the fault.
	Cues Cue
	// Quotes are the description's, and Proposed the suggestion's. Single letters are left out.
	Quotes, Proposed []Quote
	// Words are the description's outside its quotations, and Advice the suggestion's.
	Words, Advice []string
	// Rewrites is true if the claim says that the copy should be other copy.
	Rewrites bool

	description tokens
}

// Read reads a claim's two sentences.
func Read(description, suggestion string) *Reading {
	said, advised := tokenize(description), tokenize(suggestion)
	r := &Reading{
		Cues: said.cues(), Quotes: said.quotes(), Proposed: advised.quotes(), Words: said.words(), Advice: advised.words(),
		description: said,
	}
	var anywhere Cue
	for i, t := range said {
		anywhere |= t.starts
		if t.starts&letterFault != 0 && said.namesLetter(i+1) && !r.Has(Cut|Overlap|Spill) {
			anywhere |= Spelling
		}
	}
	r.Cues |= (anywhere | advised.cues()) & Spelling
	r.Rewrites = anywhere&(rewrite|beforeWrong) != 0
	for i := range r.Proposed {
		r.Proposed[i].Correction = !advised.at(r.Proposed[i].at-1).is("replace", "change", "correct", "fix", "from", "of", "than", "not")
	}
	return r
}

// Has reports whether the claim has any of the cues.
func (r *Reading) Has(cues Cue) bool { return r.Cues&cues != 0 }

// Subjects are the quotations that name what the claim is about.
func (r *Reading) Subjects() []Quote {
	var subjects []Quote
	for _, q := range r.Quotes {
		if q.Role != Landmark && !r.description[q.at].aside && !r.description.follows(q.at, rewrite) {
			subjects = append(subjects, q)
		}
	}
	return subjects
}

// PointsAway recognises "the row below this heading", which cites a layer only to say where something else is.
func (r *Reading) PointsAway() bool {
	for i, t := range r.description.clauseAround(0) {
		if t.ends&place != 0 && r.description.at(i+1).is("this") {
			return true
		}
	}
	return false
}

// TinySize returns the size in "the caption is only 8px", or 0 if the claim states no such size.
func (r *Reading) TinySize() float64 {
	if r.Has(Gap|Untestable|LineHeight|LetterSpacing|Radius|Part|differ|opposed) || !r.Has(tiny|FontSize) {
		return 0
	}
	for i, t := range r.description {
		if t.aside || t.starts&(reference|place) != 0 || t.is("than") {
			break
		}
		if size := r.description.pixels(i); size > 0 {
			return size
		}
	}
	return 0
}

// pixels reads "14px" or "14 pt" at the token, or returns 0.
func (ts tokens) pixels(i int) float64 {
	number := strings.TrimSuffix(strings.TrimSuffix(ts[i].text, "px"), "pt")
	if ts[i].quoted || number == ts[i].text && !ts.at(i+1).is("px", "pt", "pixels") {
		return 0
	}
	value, _ := strconv.ParseFloat(number, 64)
	return value
}

func (ts tokens) words() []string {
	words := make([]string, 0, len(ts))
	for _, t := range ts {
		if !t.quoted && !t.endsClause() {
			words = append(words, t.text)
		}
	}
	return words
}

// namesLetter recognises what ends "missing an m", "an extra 'i'" and "lacks its final letter".
func (ts tokens) namesLetter(from int) bool {
	for i := from; i < from+3; i++ {
		t := ts.at(i)
		if first, width := utf8.DecodeRuneInString(t.text); t.is("letter", "vowel", "consonant") ||
			width == len(t.text) && inWord(first) && (t.quoted || first > 'a') {
			return true
		}
	}
	return false
}

func (ts tokens) quotes() []Quote {
	var quotes []Quote
	for i, t := range ts {
		first, width := utf8.DecodeRuneInString(t.text)
		if !t.quoted || width == len(t.text) && (first < '0' || first > '9') && first < '\u2e80' {
			continue
		}
		q := Quote{Written: t.text, Folded: Fold(t.text), Role: ts.role(i), at: i}
		q.Correction = ts.follows(i, beforeRight) || ts.at(i+1).starts&afterRight != 0
		if last := len(quotes) - 1; last >= 0 && !q.Correction && ts.isWrittenAs(quotes[last].at, i) && Resembles(quotes[last].Folded, q.Folded) {
			quotes[last].Correction = true
		}
		// The members of a list share the noun that ends it, and the words that lead into it.
		if last := len(quotes) - 1; last >= 0 && ts.listed(quotes[last].at, i) {
			q.Correction = q.Correction || quotes[last].Correction
			if quotes[last].Role != Text {
				q.Role = quotes[last].Role
			}
			for next := i; last >= 0 && ts.listed(quotes[last].at, next); last-- {
				quotes[last].Role, next = q.Role, quotes[last].at
			}
		}
		quotes = append(quotes, q)
	}
	// "The 'New in' cards" are those under that heading, unlike "the two 'Buy' buttons".
	if len(quotes) == 1 && quotes[0].Role == Item {
		at := quotes[0].at
		if strings.HasSuffix(ts.at(at+1).text, "s") && ts.at(at+1).starts&ItemNoun != 0 && ts.at(at-1).is("the") {
			quotes[0].Role = Landmark
		}
	}
	return quotes
}

// isWrittenAs recognises "'Basket' is misspelled as 'Baskit'", where the right spelling comes first.
func (ts tokens) isWrittenAs(right, wrong int) bool {
	return ts.follows(wrong, beforeWrong) && !ts.at(wrong-1).is("spelled", "spelt") &&
		ts.sameClause(right, wrong) && ts[right:wrong].cues()&(rewrite|hedge) == 0
}

// listed reports whether only "and", "or" and commas part two quotations.
func (ts tokens) listed(from, to int) bool {
	for _, t := range ts[from+1 : to] {
		if !t.is(",", "and", "or") {
			return false
		}
	}
	return true
}

// follows reports whether a phrase of the cue leads up to the token, articles aside.
func (ts tokens) follows(i int, cue Cue) bool {
	for i--; ts.at(i).is("the", "a", "an", "its", "word", ":") && ts[i].ends&cue == 0; {
		i--
	}
	return ts.at(i).ends&cue != 0
}

func (ts tokens) role(i int) Role {
	if ts.follows(i, place) || ts.at(i-1).ends&(TextNoun|ItemNoun) != 0 && ts.follows(i-1, place) {
		return Landmark
	}
	role := Text
	if ts.at(i-1).ends&ItemNoun != 0 {
		role = Item
	}
	// The noun may come after another, as in "the 'Basic' price card" and "the 'Save' button label".
	for next := i + 1; next <= i+2; next++ {
		switch t := ts.at(next); {
		case t.starts&TextNoun != 0:
			role = Text
		case t.starts&(ItemNoun|Part) != 0:
			role = Item
		case t.starts&areaNoun != 0:
			role = Landmark
		case t.quoted || t.endsClause() || t.starts != 0 || len(t.text) <= len("and"):
			return role
		}
	}
	return role
}

// SaysAllFilled recognises "both are solid" and "three filled buttons", said of all that the claim quotes.
func (r *Reading) SaysAllFilled() bool {
	return r.Has(Filled) && !r.Has(Untestable|opposed|hedge) && (r.says("both") || r.says("all"))
}

// SaysTextIsHarmed recognises a cut or a collision in words that cannot be a figure of speech, or a wish.
func (r *Reading) SaysTextIsHarmed() bool {
	return r.Has(Collision) || r.Has(truncation) && !r.Has(hedge|Properties|size)
}

// Edge is "left", "right", "top" or "bottom" if the claim names one of them and no other.
func (r *Reading) Edge() (edge string) {
	for _, t := range r.description {
		if !t.aside && t.is("left", "right", "top", "bottom") {
			if edge != "" && edge != t.text {
				return ""
			}
			edge = t.text
		}
	}
	return edge
}
