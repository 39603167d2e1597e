package manual

import (
	"regexp"
	"strconv"
)

func readRules(entries []entry) []Rule {
	grid := regexp.MustCompile(`multiples? of (\d+)`)
	for _, e := range entries {
		if found := grid.FindStringSubmatch(e.text); found != nil {
			value, _ := strconv.ParseFloat(found[1], 64)
			return []Rule{{Name: Grid, Value: value, Line: e.line, Heading: e.section.path(), Text: e.text}}
		}
	}
	return nil
}
