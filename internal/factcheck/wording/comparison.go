package wording

import "strings"

// Comparison is a claim that things differ in properties that can be measured.
type Comparison struct {
	Properties Cue
	// Left and Right are quoted on either side of "than" or "unlike". If Mutual, all are in Left and are said
	// to differ from each other. Either may be empty.
	Left, Right []Quote
	Mutual      bool
	// LeftNames and RightNames are words that may be layers' copy, as in "the email field", on a side that quotes nothing.
	LeftNames, RightNames []Quote
	// Peers is true if the right side is "the others", "the first one" or the like.
	Peers bool
	// Direction is 1 if the left side is said to have more of the one property, -1 if less, and otherwise 0.
	Direction int
}

// Comparison returns the difference that the claim asserts, if it asserts one and nothing that escapes measurement.
// In a claim about type, "larger" means the font.
func (r *Reading) Comparison(aboutType bool) (Comparison, bool) {
	ts := r.description
	first := ts.firstDifference()
	if first < 0 || r.Has(Part|Untestable) || ts.namesAnotherThing(first) {
		return Comparison{}, false
	}
	split := ts.pivotAfter(first)
	c := Comparison{Properties: r.properties(aboutType), Mutual: split == len(ts), Peers: ts.namesPeers(split)}
	if len(r.Quotes) == 0 && c.Mutual && c.Properties&^ts.clauseAround(first).cues()&^(FontSize|Width|Height) != 0 {
		// With nothing named, a property in another clause may be said of other things.
		return c, false
	}
	for _, q := range r.Quotes {
		switch {
		case ts[q.at].aside:
		case q.Role == Landmark, q.at > split && len(c.Right) == 0 && !ts.leadsTo(split, q.at):
			return c, false
		case ts[0].is("compared") && ts.sameClause(0, q.at):
			c.Right, c.Mutual = append(c.Right, q), false
		case q.at < split:
			c.Left = append(c.Left, q)
		default:
			c.Right = append(c.Right, q)
		}
	}
	if c.Mutual && ts.isOneSided(first) {
		// "It has a different radius" is said against peers that go unnamed; said of several things, against who knows what.
		c.Mutual, c.Peers = false, len(c.Left) <= 1
	}
	if ts.namesPartOfItem(c.Mutual) {
		c.Properties &= FontSize | Weight | Family | LineHeight | LetterSpacing
		if c.Properties != r.properties(aboutType) {
			return c, false
		}
	}
	c.LeftNames, c.RightNames = ts[:split].names(), ts[split:].names()
	if ts.at(split).is("than") && c.Properties&(c.Properties-1) == 0 {
		c.Direction = ts[first:split].direction()
	}
	return c, c.Properties != 0 && !(c.Mutual && r.Has(example))
}

func (ts tokens) direction() int {
	switch ts.cues() & (more | less) {
	case more:
		return 1
	case less:
		return -1
	}
	return 0
}

func (ts tokens) clauseAround(i int) tokens {
	from, to := i, i
	for from > 0 && !ts[from-1].endsClause() {
		from--
	}
	for to < len(ts) && !ts[to].endsClause() {
		to++
	}
	return ts[from:to]
}

// isOneSided recognises "a different radius" and "is larger", which do not say that the things named differ from each other.
func (ts tokens) isOneSided(i int) bool {
	return ts.at(i-1).is("a") || ts[i].is("another", "differs") && !ts.hasNoun("between") || ts[i].starts&(more|less) != 0
}

// namesAnotherThing recognises "has a different button", which is no difference in measure.
func (ts tokens) namesAnotherThing(i int) bool {
	return ts.at(i-1).is("a") && ts[i].is("different") && (ts.at(i+1).starts|ts.at(i+2).starts)&(Properties|size) == 0 && ts[i].starts&Family == 0
}

// leadsTo reports whether the quotation is the other side of the pivot, and not of "with its price, the way 'Total' is".
func (ts tokens) leadsTo(pivotAt, quoteAt int) bool {
	for _, t := range ts[pivotAt:quoteAt] {
		if t.is("its", "their", "way") && ts[pivotAt].starts&opposed == 0 && !ts[pivotAt].is("than") {
			return false
		}
	}
	return true
}

// namesPartOfItem recognises "the button in the 'Pro' card" and "the card's button", which are not about the card,
// unlike "the corners of the 'Pro' card".
func (ts tokens) namesPartOfItem(mutual bool) bool {
	for i, t := range ts {
		if t.owner && ts.at(i+1).starts&(TextNoun|ItemNoun) != 0 {
			return true
		}
		if t.aside || !t.is("in", "of", "inside", "within", "on") || ts.at(i-1).starts&(Properties|size|differ) != 0 || ts.at(i-1).is("that", "those") {
			continue
		}
		next := i + 1
		if ts.at(next).is("the") {
			next++
		}
		if ts.at(next).quoted || !mutual && ts.at(next).is("this") && ts.at(next+1).starts&ItemNoun != 0 && !ts.at(next+1).is("row") {
			return true
		}
	}
	return false
}

// firstDifference finds the first word that asserts a difference, or returns -1. "No larger than" asserts none.
func (ts tokens) firstDifference() int {
	for i, t := range ts {
		if t.aside || t.starts&(differ|more|less) == 0 && !t.is("unlike", "while", "whereas") && !(t.is("but", "versus", "vs") && ts.statesTwoSizes()) {
			continue
		}
		if (ts.at(i-1).starts|ts.at(i-2).starts)&hedge != 0 {
			return -1
		}
		return i
	}
	return -1
}

func (ts tokens) statesTwoSizes() bool {
	first := 0.0
	for i := range ts {
		if size := ts.pixels(i); first == 0 {
			first = size
		} else if size > 0 && size != first {
			return true
		}
	}
	return false
}

// names reads the words between the first "the" and the noun after it: one plain word, a few with capitals,
// or a list of such, as in "the Save and Cancel buttons".
func (ts tokens) names() (names []Quote) {
	i := 0
	for i < len(ts) && !ts[i].is("the") {
		i++
	}
	for len(names) == 0 || ts.at(i).is("and", ",") && ts.at(i+1).capital {
		var words []string
		for i++; len(words) < 4 && (ts.at(i).capital || len(words) == 0 && i < len(ts) && ts[i].starts == 0 && !ts[i].quoted); i++ {
			words = append(words, ts[i].text)
		}
		if len(words) == 0 {
			return nil
		}
		name := strings.Join(words, " ")
		names = append(names, Quote{Written: name, Folded: name})
	}
	if noun := ts.at(i); noun.starts&(ItemNoun|TextNoun) == 0 || strings.HasSuffix(noun.text, "s") != (len(names) > 1) {
		return nil
	}
	for n := range names {
		names[n].Role = ts.role(i - 1)
	}
	return names
}

// pivotAfter finds the word that parts the two sides, or returns the length if there is only one.
func (ts tokens) pivotAfter(first int) int {
	sameClause := true
	for i := first; i < len(ts); i++ {
		switch t := ts[i]; {
		case t.aside:
		case t.is("one") && !sameClause:
			return len(ts)
		case t.starts&opposed != 0, t.is("than"), sameClause && t.starts&pivot != 0 && !ts.at(i+1).is("each", "one"):
			return i
		case t.endsClause():
			sameClause = false
		}
	}
	return len(ts)
}

// namesPeers reports whether the words after the pivot are like "the other tiles" or "the one beside it".
// A noun there that the first side lacks, as in "the other text on the screen", names something else.
func (ts tokens) namesPeers(split int) bool {
	const nouns = TextNoun | ItemNoun | areaNoun
	found := false
	for i := split + 1; i < len(ts) && !ts[i].endsClause(); i++ {
		found = found || ts[i].starts&peers != 0 || ts[i].ends&place != 0 && ts.at(i+1).is("it")
		if ts[i].starts&nouns != 0 {
			return (found || ts.at(i+1).starts&place != 0) && ts[:split].hasNoun(ts[i].text)
		}
		if found && ts[i].starts == 0 && len(ts[i].text) > len("its") && ts.at(i+1).starts&nouns == 0 {
			return ts[:split].hasNoun(ts[i].text)
		}
	}
	return found
}

func (ts tokens) hasNoun(noun string) bool {
	for _, t := range ts {
		if t.is(noun) || !t.quoted && (t.text+"s" == noun || t.text+"es" == noun || t.text == noun+"s") {
			return true
		}
	}
	return false
}

func (r *Reading) properties(aboutType bool) Cue {
	ts := r.description
	var named Cue
	for i, t := range ts {
		saidEqual := (ts.at(i-1).starts|ts.at(i-2).starts)&same != 0 && (ts.at(i-2).starts|ts.at(i-3).starts|ts.at(i-4).starts)&differ == 0
		switch {
		case t.aside || saidEqual:
		case t.ends&(LineHeight|LetterSpacing|FontSize) != 0:
			named |= t.ends & (LineHeight | LetterSpacing | FontSize)
		case t.is("font") && ts.at(i+1).starts&(size|Weight|Tint) == 0 && ts.at(i-1).starts&(more|less) == 0:
			named |= Family
		case aboutType && ts.pixels(i) > 0 && !r.Has(LineHeight|LetterSpacing|Gap):
			named |= FontSize
		case t.starts&Family != 0 && ts.at(i+2).starts&(size|Weight|Tint) != 0:
			// "Different font sizes" is no claim about the typeface.
		default:
			named |= t.starts & (Properties | size)
		}
	}
	// In "a wider gap" and "the radius is larger", the adjective belongs to the noun.
	if named&(Radius|Gap|LineHeight|LetterSpacing) != 0 && !r.joinsProperties() {
		named &^= size | Width | Height
	}
	if r.says("shorter") && !r.says("height") && !aboutType {
		named |= Width
	}
	if named&size != 0 {
		named |= r.meaningOfSize(aboutType)
	}
	return named & Properties
}

// meaningOfSize is what a plain "larger" may measure.
func (r *Reading) meaningOfSize(aboutType bool) Cue {
	switch text, item := r.Has(TextNoun), r.Has(ItemNoun); {
	case aboutType || text && !item:
		return FontSize
	case item && !text:
		return Width | Height
	}
	return FontSize | Width | Height
}

// joinsProperties recognises "taller and rounder".
func (r *Reading) joinsProperties() bool {
	for i, t := range r.description {
		if t.starts&(size|Width|Height) != 0 && (r.description.at(i+1).is("and", ",") || r.description.at(i-1).is("and")) {
			return true
		}
	}
	return false
}

func (r *Reading) says(word string) bool { return r.description.hasNoun(word) }
