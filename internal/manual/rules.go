package manual

import (
	"math"
	"sort"
	"strings"
)

// readRules finds the rules that the entries state, in the order of their lines.
func readRules(entries []entry) []Rule {
	statements := readStatements(entries)
	stated := map[string]Rule{}
	keep := func(rule Rule, found bool) {
		if found {
			stated[rule.Name] = rule
		}
	}
	sentences, runs := sentencesOf(statements), runsOf(statements)
	for _, l := range limits() {
		keep(l.settle(sentences))
	}
	for _, c := range scales() {
		keep(c.settle(statements, runs))
	}
	keep(readPalette(statements))
	keep(readFamilies(statements))
	dropContradicted(stated)

	rules := make([]Rule, 0, len(stated))
	for _, rule := range stated {
		rule.Also = exceptions(rule, statements)
		rules = append(rules, rule)
	}
	sort.Slice(rules, func(i, j int) bool {
		return rules[i].Line < rules[j].Line || rules[i].Line == rules[j].Line && rules[i].Name < rules[j].Name
	})
	return rules
}

// dropContradicted removes a rule that the manual's own scale breaks.
func dropContradicted(stated map[string]Rule) {
	if step, ok := stated[Grid].Value.(float64); ok {
		steps, _ := stated[SpacingScale].Value.([]float64)
		off := 0
		for _, value := range steps {
			if math.Mod(value, step) != 0 {
				off++
			}
		}
		// A half step or two is an exception; more, and the grid is only a manner of speaking.
		if 2*off > len(steps) {
			delete(stated, Grid)
		}
	}
	least, _ := stated[MinFontSize].Value.(float64)
	if sizes, ok := stated[FontSizes].Value.([]float64); ok && sizes[0] < least {
		delete(stated, MinFontSize)
	}
}

// exceptions returns the values outside a rule that the manual itself prescribes somewhere, such as one button's padding.
func exceptions(rule Rule, statements []*statement) interface{} {
	topic := map[string]string{Grid: aboutSpacing, SpacingScale: aboutSpacing, Radii: aboutRadius, FontSizes: "font|text size|type size"}[rule.Name]
	if topic == "" && rule.Name != Palette {
		return nil
	}
	var lengths []float64
	var colors []string
	for _, s := range statements {
		switch {
		case s.aside || !strings.ContainsAny(s.plain, "0123456789#"):
		case rule.Name == Palette:
			if found := append(hexesIn(s.plain), rgbsIn(s.plain)...); len(found) > 0 && prescribes(s) {
				colors = append(colors, found...)
			}
		case mentions(s.plain+" "+s.titles.own, topic) && prescribes(s):
			lengths = append(lengths, lengthsAbout(s, topic)...)
		}
	}
	if listed, ok := rule.Value.([]string); ok {
		if extra := distinct(append(append([]string{}, listed...), colors...))[len(listed):]; len(extra) > 0 {
			return extra
		}
		return nil
	}
	var extra []float64
	for _, length := range ascending(lengths) {
		if !rule.Allows(length) {
			extra = append(extra, length)
		}
	}
	if len(extra) == 0 {
		return nil
	}
	return extra
}

func prescribes(s *statement) bool {
	return !mentions(s.plain, negative+"|doesn't|prefer") || mentions(s.plain, "accept|exception|allowed")
}

// lengthsAbout returns the lengths in the clauses that are on the topic, and in those that follow a label on it.
func lengthsAbout(s *statement, topic string) []float64 {
	var lengths []float64
	labelled := mentions(labelOf(s.plain), topic) || mentions(s.plain, "accept|exception")
	for _, part := range clausesOf(s.plain) {
		if (labelled || mentions(part, topic)) && !mentions(part, "letter|line|width|blur") {
			lengths = append(lengths, lengthsIn(part)...)
		}
	}
	return lengths
}
