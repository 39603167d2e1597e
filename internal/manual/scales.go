package manual

import (
	"strconv"
	"strings"
)

// fewestSteps is the least that makes a scale.
const fewestSteps = 3

// scale reads a rule whose value is a set of lengths.
type scale struct {
	name string
	// topic words name the scale in a heading, label and key words in a line of its own, and column words in a table's header.
	topic, label, key, column string
	// others rule a heading or label out, beyond components and otherMeasures.
	others      string
	least, most float64
}

func scales() []scale {
	const fontSize = "font size|font-size|fontsize|text size|type size|type scale|type ramp|font scale|typographic scale|typography scale|字号|кегл|размер шрифта|размеры шрифт|schriftgr|tamaños de fuente"
	return []scale{
		{name: SpacingScale, topic: aboutSpacing, label: aboutSpacing, key: "spacing|space |spaces |spacer|gap ", column: "spacing|space",
			others: "white|padding|margin|gutter|negative|colo", least: 1, most: 400},
		{name: FontSizes, topic: aboutType + "|heading", label: fontSize, key: "font size|text |font scale|type scale|fs ", column: "size|字号|размер|кегл|tamaño|taille|größe|サイズ",
			others: aboutSpacing + "|contrast|" + aboutColor, least: 6, most: 300},
		{name: Radii, topic: aboutRadius + "|shape", label: aboutRadius, key: "radius|radii|rounded|corner", column: aboutRadius, most: 99999},
	}
}

// listing is one place where the manual lists a scale's steps.
type listing struct {
	at     *statement
	values []float64
	// topic is the section that is about the scale. Listings that share one add up.
	topic *section
}

// settle returns the scale, unless the manual gives two that disagree.
func (c scale) settle(statements []*statement, runs [][]*statement) (Rule, bool) {
	found := c.tokens(statements, frontMatterEntry)
	if len(found) == 0 {
		for _, run := range runs {
			found = append(found, c.listings(run)...)
		}
	}
	if len(found) == 0 {
		return Rule{}, false
	}
	var values []float64
	for _, l := range found {
		if l.topic == found[0].topic {
			values = append(values, l.values...)
		}
	}
	values = ascending(values)
	steps := map[float64]bool{}
	for _, value := range values {
		steps[value] = true
	}
	for _, l := range found {
		shared := 0
		for _, value := range l.values {
			if steps[value] {
				shared++
			}
		}
		if 3*shared < 2*len(l.values) {
			return Rule{}, false
		}
	}
	return found[0].at.cite(c.name, values), len(values) >= fewestSteps
}

func (c scale) listings(run []*statement) []listing {
	first := run[0]
	if first.aside || first.kind == frontMatterEntry || first.kind == headingEntry {
		return nil
	}
	var found []listing
	for _, s := range run {
		found = append(found, c.inline(s)...)
	}
	topic := c.topicOf(first)
	switch {
	case len(found) > 0:
	case first.kind == rowEntry:
		found = c.table(run, topic != nil)
	case first.kind == codeEntry && (topic != nil || holdsTokens(first)):
		if found = c.tokens(run, codeEntry); len(found) == 0 && topic != nil {
			found = c.list(run)
		}
	case first.kind == itemEntry && topic != nil:
		found = c.list(run)
	case first.kind == proseEntry && topic != nil:
		found = c.bareSeries(first)
	}
	for i := range found {
		if found[i].topic = topic; topic == nil {
			found[i].topic = first.section
		}
	}
	return found
}

// holdsTokens reports a code block that is the system's own tokens, and no lesson in CSS.
func holdsTokens(s *statement) bool {
	const tokens = "design token|tokens |our theme|foundation|our tailwind|tailwind config|tailwind.config|tailwind theme"
	for depth := 0; s != nil && depth <= maxNesting; s, depth = s.lead, depth+1 {
		if mentions(s.context(), tokens) {
			return !mentions(s.context(), hedged)
		}
	}
	return false
}

func (c scale) excludes(text string) bool {
	return mentions(text, components+"|"+otherMeasures) || c.others != "" && mentions(text, c.others)
}

// topicOf returns the section whose heading, or lead, says that the statement belongs to the scale.
func (c scale) topicOf(s *statement) *section {
	const general = "scale|hierarchy|token|size|sizing|value|step|rule|system|base|ramp|style|level|role|variable|unit|heading|body|display|desktop|mobile|standard|reference"
	if s.lead != nil && !s.lead.isCode() && len(s.lead.plain) < 60 {
		switch named := mentions(s.lead.plain, c.topic); {
		case c.excludes(s.lead.plain) || s.lead.kind == itemEntry && !named && !mentions(s.lead.plain, general):
			return nil
		case named && mentions(s.lead.plain, c.label) && !mentions(s.titles.own, components):
			return s.section
		}
	}
	var topic *section
	for t := s.titles; t != nil; t = t.outer {
		named := mentions(t.own, c.topic)
		// "Spacing and shadows" is about spacing; "Letter spacing" is not.
		if c.excludes(t.own) && !(named && mentions(t.own, "and |&|,")) || !named && !mentions(t.own, general) {
			break
		}
		if named {
			topic = t.section
		}
	}
	return topic
}

var (
	seriesPattern = lazyPattern{source: `(?:` + number + ` ?(?:` + unit + `|rem)?(?: ?[,/·、|] ?(?:and |or )?| and | or | и )){2,}` + number + ` ?(?:` + unit + `|rem)?`}
	numberPattern = lazyPattern{source: number}
)

// inline reads "Spacing scale: 4, 8, 16 and 24px", and "Tokens: xs 4px, sm 8px, md 16px" under a heading on the topic.
func (c scale) inline(s *statement) []listing {
	const closed = "scale|tokens |values |steps |sizes |radii |only|allowed|one of|ramp|шкал|размеры|escala|échelle|skala"
	digit := strings.IndexAny(s.plain, "0123456789")
	if digit < 0 || s.key != "" && !strings.HasPrefix(s.value, "[") || s.kind == rowEntry || !mentions(s.plain, closed) {
		return nil
	}
	label, series := labelOf(s.plain), seriesPattern.get().FindStringIndex(s.plain)
	if series != nil {
		label = s.plain[:series[0]]
		label = label[strings.LastIndex(label, ". ")+1:]
	}
	if !mentions(label, closed) || c.excludes(label) && !mentions(label, "spacing") || mentions(label, hedged+"|"+negative+"|letter|line ") ||
		!mentions(label, c.label) && (c.topicOf(s) == nil || mentions(label, aboutRadius+"|"+aboutSpacing+"|font")) {
		return nil
	}
	values := lengthsIn(withoutBrackets(s.plain[len(labelOf(s.plain)):]))
	if series != nil {
		text := s.plain[series[0]:series[1]]
		values = nil
		for _, digits := range numberPattern.get().FindAllString(text, -1) {
			value := numberOf(digits)
			if strings.Contains(text, "rem") {
				value *= remSize
			}
			values = append(values, value)
		}
	}
	return c.listingOf(s, values)
}

// bareSeries reads a paragraph that is only steps and their names: "sm (2px), md (6px), lg (8px)".
func (c scale) bareSeries(s *statement) []listing {
	const longestStep = 30
	var values []float64
	for _, step := range strings.FieldsFunc(s.plain, func(r rune) bool { return strings.ContainsRune(",·|", r) }) {
		length := firstLength(step)
		if len(length) == 0 || len(step) > longestStep {
			return nil
		}
		values = append(values, length...)
	}
	if len(values) < fewestSteps {
		return nil
	}
	return c.listingOf(s, values)
}

// listingOf keeps the values if they can be the scale's steps.
func (c scale) listingOf(at *statement, values []float64) []listing {
	var steps []float64
	for _, value := range values {
		if value >= c.least && value <= c.most {
			steps = append(steps, value)
		} else if value != 0 {
			return nil
		}
	}
	if steps = ascending(steps); len(steps) < 2 {
		return nil
	}
	return []listing{{at: at, values: steps}}
}

// firstLength reads the length that an item or cell gives, with the other end if it is a range.
func firstLength(text string) []float64 {
	all := lengthPattern.get().FindAllStringSubmatchIndex(text, 2)
	if len(all) == 0 {
		return nil
	}
	end := all[0][1]
	if len(all) == 2 && strings.Contains("–-", strings.TrimSpace(text[end:all[1][2]])) && !strings.HasPrefix(text[end:], " ") {
		end = all[1][1]
	}
	return lengthsIn(text[:end])
}

// list reads items that each give one step.
func (c scale) list(run []*statement) []listing {
	const longestLabel = 40
	var values []float64
	steps := 0
	for _, s := range run {
		at := lengthPattern.get().FindStringIndex(s.plain)
		if at == nil || at[0] > longestLabel || s.extendsDefaults() || s.kind == codeEntry && strings.HasSuffix(s.plain, ";") {
			continue
		}
		label := s.plain[:at[0]]
		if mentions(label, negative+"|"+otherMeasures+"|at least|max|base unit") || c.namesAnother(s.plain) {
			continue
		}
		values = append(values, firstLength(s.plain)...)
		steps++
	}
	if steps < fewestSteps || 3*steps < 2*len(run) {
		return nil
	}
	return c.listingOf(run[0], values)
}

// namesAnother reports a line whose label is another scale's, as under the heading "Spacing and radius".
func (c scale) namesAnother(text string) bool {
	label := labelOf(text)
	for _, other := range scales() {
		if other.name != c.name && other.name != SpacingScale && mentions(label, other.label) && !mentions(label, c.label) {
			return true
		}
	}
	return false
}

// table reads the columns that hold the steps. Off the topic, only a header that names the scale will do.
func (c scale) table(rows []*statement, onTopic bool) []listing {
	header := rows[0].header
	var named, general []int
	for i, title := range header {
		switch title = plain(title); {
		case c.excludes(title) && !mentions(title, "size"), mentions(title, "use|usage|note|description|example|purpose"):
		case onTopic && mentions(title, c.column):
			named = append(named, i)
		case onTopic && (mentions(title, "value|px|pixel|rem |size|dp |pt |desktop|mobile|tablet|значени|值") || len(header) == 2):
			general = append(general, i)
		case c.name == FontSizes && mentions(title, c.label) && !mentions(rows[0].titles.all+" "+plain(header[0]), components):
			named = append(named, i)
		}
	}
	for _, columns := range [][]int{named, general} {
		var values []float64
		for _, column := range columns {
			values = append(values, c.columnLengths(rows, column)...)
		}
		if found := c.listingOf(rows[0], values); found != nil {
			return found
		}
	}
	return nil
}

func (c scale) columnLengths(rows []*statement, column int) []float64 {
	title := plain(rows[0].header[column])
	var values []float64
	filled := 0
	for _, row := range rows {
		if column >= len(row.cells) || c.namesAnother(row.plain) {
			continue
		}
		cell := plain(row.cells[column])
		lengths := firstLength(cell)
		if value, err := strconv.ParseFloat(strings.TrimSpace(strings.Split(cell, "/")[0]), 64); err == nil && mentions(title, "px|pixel|size|dp |pt |value") && !mentions(title, "rem ") {
			lengths = []float64{value}
		}
		if len(lengths) > 0 {
			values = append(values, lengths...)
			filled++
		}
	}
	if 2*filled < len(rows) {
		return nil
	}
	return values
}

// tokens reads "--space-4: 16px", or nested keys such as "rounded: {sm: 4px}".
func (c scale) tokens(statements []*statement, kind entryKind) []listing {
	var first *statement
	var values []float64
	for _, s := range statements {
		// A bare "font-size" or "gap" is one element's style, and no token.
		if s.kind != kind || s.extendsDefaults() ||
			kind == codeEntry && (!isTokenName(s) || mentions(s.plain, "fontsize:|borderradius:") && !holdsTokens(s)) {
			continue
		}
		for _, p := range s.pairs() {
			if step, ok := c.stepIn(p); ok {
				if values = append(values, step); first == nil {
					first = s
				}
			}
		}
	}
	if len(ascending(values)) < fewestSteps {
		return nil
	}
	return c.listingOf(first, values)
}

func (c scale) stepIn(p pair) (float64, bool) {
	if !mentions(p.key, c.key) || mentions(p.key, "component|letter|word|line height|shadow|blur|indent|offset") {
		return 0, false
	}
	value := strings.Trim(plain(p.value), `"'[ `)
	lengths := firstLength(value)
	if bare, err := strconv.ParseFloat(value, 64); err == nil && (bare == 0 || bare >= 2) {
		lengths = []float64{bare}
	}
	if strings.Contains(value, "(") || len(lengths) != 1 || c.name == FontSizes && lengths[0] < c.least {
		return 0, false
	}
	return lengths[0], true
}

func isTokenName(s *statement) bool {
	return strings.HasPrefix(s.text, "--") || strings.ContainsAny(s.text[:1], "$@") || !strings.HasSuffix(s.text, ";")
}
