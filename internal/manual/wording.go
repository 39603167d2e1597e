package manual

import (
	"regexp"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The words that tell what a line is about. See mentions for the notation.
const (
	aboutSpacing = "spacing|space |spaces |spacer|padding|margin|gap|gutter|间距|間距|余白|間隔|간격|отступ|espaci|espaç|espacement|abstand|abstände"
	aboutRadius  = "radius|radii|corner|rounded|rounding|圆角|角丸|모서리|скруглен|радиус|radio de|arrondi|eckenradi"
	aboutType    = "font|type |typo|typeface|text|字体|字号|文字|フォント|글꼴|폰트|шрифт|типограф|текст|tipograf|fuente|schrift|police"
	aboutColor   = "color|colour|palette|颜色|色彩|色板|配色|カラー|색상|цвет|палитр|paleta|cores |couleur|farb"
	// negative lines show what not to do, and hedged ones leave the choice open.
	negative = "instead of|avoid|don't|do not|never|not |no |bad |wrong|incorrect|deprecated|legacy|old |❌|✗|🚫|不要|禁止|не "
	hedged   = "e.g|for example|for instance|such as|consider|ideal|may |might|could|optional|prefer|typical|usually|often|sometimes|some |if you|whichever|either|was |were |used to|例如|например"
	// asides are headings above samples and counter-examples.
	asides = "example|sample|prompt|demo |legacy|deprecated|migrat|changelog|history|anti-pattern|antipattern|mistake|pitfall|bad |don't|avoid|示例|пример"
	// components are the things whose own measures are not the whole system's.
	components = "button|card|input|icon|avatar|badge|chip|modal|dialog|table|tooltip|logo|image|form |forms |nav|tab |tabs |toast|menu|banner|component|list |按钮|кноп"
	// otherMeasures share words with the scales: "letter spacing", "blur radius".
	otherMeasures = "letter|line height|line-height|line spacing|line length|lineheight|tracking|leading|word|paragraph|breakpoint|shadow|blur|elevation|width|height|weight|column|duration|opacity"
)

// mentions reports whether lower-case text has a word that starts with one of the "|"-separated stems.
// A stem that ends in a space must be the whole word.
func mentions(text, stems string) bool {
	for stems != "" {
		stem := stems
		if bar := strings.IndexByte(stems, '|'); bar >= 0 {
			stem = stems[:bar]
		}
		stems = strings.TrimPrefix(stems[len(stem):], "|")
		if hasWord(text, strings.TrimSuffix(stem, " "), strings.HasSuffix(stem, " ")) {
			return true
		}
	}
	return false
}

func hasWord(text, word string, whole bool) bool {
	for from := 0; ; {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return false
		}
		at += from
		from = at + len(word)
		first, _ := utf8.DecodeRuneInString(word)
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[from:])
		if !(continuesWord(before) && continuesWord(first)) && !(whole && continuesWord(after)) {
			return true
		}
	}
}

func continuesWord(r rune) bool { return unicode.IsLetter(r) && !isGlyph(r) }

// plain is text as the rule readers match it.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '’':
			return '\''
		case '：':
			return ':'
		case '\u00a0', '\n':
			return ' '
		}
		return unicode.ToLower(r)
	}, text)
}

// lazyPattern compiles on first use, to keep the program's start quick.
type lazyPattern struct {
	source   string
	once     sync.Once
	compiled *regexp.Regexp
}

func (p *lazyPattern) get() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.source) })
	return p.compiled
}

const (
	number = `(\d+(?:\.\d+)?|\.\d+)`
	unit   = `(?:css ?)?(?:px|pt|dp|sp|pixels?|points?|像素|пикс)`
)

var (
	lengthPattern  = lazyPattern{source: `(?:^|[^\w.#])` + number + `(?:\s*(?:–|-|to)\s*` + number + `)?[ -]?(` + unit + `|rem)`}
	bracketPattern = lazyPattern{source: `\([^()]*\)|（[^（）]*）`}
)

// remSize is the browser's default, and what design tokens assume.
const remSize = 16

// lengthsIn returns the lengths in plain text, in pixels. A range gives both its ends.
func lengthsIn(text string) []float64 {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	var lengths []float64
	for _, found := range lengthPattern.get().FindAllStringSubmatch(text, -1) {
		for _, digits := range found[1:3] {
			if value, err := strconv.ParseFloat(digits, 64); err == nil {
				if found[3] == "rem" {
					value *= remSize
				}
				lengths = append(lengths, value)
			}
		}
	}
	return lengths
}

// numberOf reads digits, with a point or a comma, or a small number in English words. Anything else is 0.
func numberOf(text string) float64 {
	for i, word := range strings.Fields("one two three four five six seven eight nine ten") {
		if text == word {
			return float64(i + 1)
		}
	}
	value, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value
}

func withoutBrackets(text string) string { return bracketPattern.get().ReplaceAllString(text, " ") }

// ascending sorts values and drops the repeats.
func ascending(values []float64) []float64 {
	sorted := append([]float64{}, values...)
	sort.Float64s(sorted)
	distinct := sorted[:0]
	for i, value := range sorted {
		if i == 0 || value != sorted[i-1] {
			distinct = append(distinct, value)
		}
	}
	return distinct
}

// distinct drops the repeats among names, whatever their case, and keeps the order.
func distinct(names []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, name := range names {
		if key := strings.ToLower(name); !seen[key] {
			seen[key], kept = true, append(kept, name)
		}
	}
	return kept
}
