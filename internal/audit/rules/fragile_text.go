package rules

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var fragileText = &audit.Rule{
	ID: "fragile-text", Tool: "layout", Severity: finding.Low,
	Finds: "Text that fits only its present words: a sentence wrapped with the Return key, words spaced with the space bar, or a price or date with no room to grow.",
	Why:   "It looks right only with these words at this width. A translation, a larger font or a bigger number breaks it.",
	Mend:  "Let the box wrap the text, space things with auto layout, and set changing values to auto width.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Texts {
			l := l
			if fault, fix := fragility(l); fault != "" && !l.Unseen() {
				p.Report(l, p.Habit()+" "+fault, func() audit.Detail {
					return audit.Detail{Message: fmt.Sprintf("%q %s.", l.Says(), fault), Fix: fix}
				})
			}
		}
	},
}

func fragility(l *scene.Layer) (fault, fix string) {
	text := strings.TrimRightFunc(l.Text.Characters, unicode.IsSpace)
	switch {
	case isMonospace(l.Text.Style.Family):
		return "", ""
	case breaksMidSentence(text):
		return "has a line break typed in mid-sentence", "Delete the break and let the box's width wrap the text."
	case strings.HasPrefix(text, "  ") || strings.Contains(text, "   "):
		return "is padded with spaces", "Use separate layers with a gap or padding."
	case inTightFixedBox(l) && isPriceOrDate(strings.TrimSpace(text)):
		return "is a changing value in a box of fixed size", "Set the text to auto width."
	}
	return "", ""
}

func isMonospace(family string) bool {
	return strings.Contains(family, "Mono") || strings.Contains(family, "Code") || strings.Contains(family, "Courier") ||
		family == "Menlo" || family == "Consolas" || family == "Monaco"
}

// breaksMidSentence needs a sentence, which starts with a capital, going on in lower case after the break.
func breaksMidSentence(text string) bool {
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsUpper(first) {
		return false
	}
	for {
		at := strings.IndexAny(text, "\n\u2028")
		if at < 0 {
			return false
		}
		last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:at], " \r"))
		_, width := utf8.DecodeRuneInString(text[at:])
		text = strings.TrimLeft(text[at+width:], " ")
		word := text
		if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
			word = text[:end]
		}
		address := strings.ContainsAny(strings.TrimRight(word, "."), "@./_")
		if next, _ := utf8.DecodeRuneInString(word); unicode.IsLower(next) && (unicode.IsLetter(last) || last == ',') && !address {
			return true
		}
	}
}

func inTightFixedBox(l *scene.Layer) bool {
	// Files too old to have render bounds do not tell how a text resizes either.
	return l.HasRender && l.Text.Style.AutoResize == "" && !l.Text.Style.Truncates && l.SizingX != figma.SizingFill &&
		l.Box.W < 1.5*l.Glyphs().W && l.Owns("textAutoResize")
}

var (
	priceOrDate     *regexp.Regexp
	priceOrDateOnce sync.Once
)

// isPriceOrDate allows a word before the value and a unit after it, as in "From $9 / month".
func isPriceOrDate(text string) bool {
	if len(text) > len("Delivered 30 September, 2021") || !strings.ContainsAny(text, "0123456789") {
		return false
	}
	priceOrDateOnce.Do(func() {
		const amount, month = `\d[\d.,\s]*`, `(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?`
		priceOrDate = regexp.MustCompile(`^(?:\pL+:? )?(?:[-+−]? ?\p{Sc} ?` + amount + `|` + amount + `(?:\p{Sc}|USD|EUR|GBP)` +
			`|\d\d?[/.]\d\d?[/.]\d\d+|\d{4}-\d\d-\d\d|\d\d? ` + month + `(?:,? \d{4})?|` + month + ` \d\d?(?:,? \d{4})?)(?: ?/ ?\pL+)?$`)
	})
	return priceOrDate.MatchString(text)
}
