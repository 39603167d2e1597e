package rules

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/spell"
	"github.com/handofflint/handofflint/internal/finding"
)

var placeholderText = &audit.Rule{
	ID: "placeholder-text", Tool: "copy", Severity: finding.Medium,
	Finds: `Copy that stands in for the real thing: lorem ipsum, "Title goes here", "$XX.XX". ` +
		"Masked data, such as a card number, and the sample text of a main component are left alone.",
	Why:  "Placeholders get shipped, and they hide whether the layout holds the real words.",
	Mend: "Write the real copy, or a value of a realistic length.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Texts {
			if l.InComponent {
				continue
			}
			l, text := l, l.Text.Characters
			key := "lorem ipsum"
			if !spell.IsFiller(text) {
				key = standIn(text)
			}
			if key != "" {
				p.Report(l, key, func() audit.Detail {
					return audit.Detail{Message: fmt.Sprintf("%q is placeholder text.", l.Says()), Fix: "Write the real copy.", Actual: l.Says()}
				})
			}
		}
	},
}

// longestStandIn keeps the search to labels: in a paragraph, "goes here" is ordinary English.
const longestStandIn = 60

// standIn returns what makes a short text a placeholder, or nothing.
func standIn(text string) string {
	if len(text) > longestStandIn {
		return ""
	}
	if strings.HasPrefix(text, "TODO:") || strings.HasPrefix(text, "FIXME") {
		return "note"
	}
	lower := strings.ToLower(text)
	phrase := strings.TrimFunc(lower, func(r rune) bool { return !unicode.IsLetter(r) })
	switch phrase {
	case "placeholder", "placeholder text", "dummy text", "sample text", "some text", "text here", "title here", "name here",
		"your text here", "your title here", "insert text here", "insert title here", "asdf", "asdfg", "asdasd", "blah blah", "blah blah blah":
		return phrase
	}
	if strings.HasSuffix(phrase, " goes here") && strings.Count(phrase, " ") <= 4 {
		return "goes here"
	}
	if !strings.Contains(lower, "xx") {
		return ""
	}
	words := strings.Fields(lower)
	for i, word := range words {
		// Beside other groups of digits or crosses, it is part of a masked number.
		masked := i+1 < len(words) && strings.Trim(words[i+1], "x0123456789") == "" || i > 0 && strings.Contains(words[i-1], "xx")
		if word = strings.Trim(word, ".,;:()"); !masked && isBlankNumber(word) {
			return word
		}
	}
	return ""
}

// isBlankNumber finds a year, a price or a share with crosses for digits: "20xx", "$xx.xx", "xx%".
func isBlankNumber(word string) bool {
	switch word {
	case "20xx", "19xx", "2xxx":
		return true
	}
	digits := strings.TrimFunc(word, func(r rune) bool { return r == '%' || unicode.Is(unicode.Sc, r) })
	return digits != word && strings.Contains(digits, "xx") && strings.Trim(digits, "x.,") == ""
}
