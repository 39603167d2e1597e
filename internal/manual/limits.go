package manual

import (
	"math"
	"strings"
)

// claim is one sentence's value for a rule. A firm claim states a duty; another only names a value, as "8pt grid" does.
type claim struct {
	value float64
	firm  bool
}

// limit reads a rule whose value is one number.
type limit struct {
	name        string
	least, most float64 // values outside are about something else
	read        func(sentence) []claim
}

func limits() []limit {
	return []limit{
		{Grid, 2, 16, gridClaims},
		{MaxFontSizes, 1, 12, countClaims("size")},
		{MaxFontWeights, 1, 6, countClaims("weight")},
		{MinFontSize, 8, 20, minFontSizeClaims},
		{MinTarget, 20, 64, minTargetClaims},
		{MinContrast, 3, 21, minContrastClaims},
	}
}

// settle returns the value that the manual holds to: the first of its firmest claims, if more than two thirds of them agree.
func (l limit) settle(sentences []sentence) (Rule, bool) {
	var first claim
	var source sentence
	agreeing, total := 0, 0
	for _, s := range sentences {
		for _, c := range l.read(s) {
			if c.value < l.least || c.value > l.most || first.firm && !c.firm || mentions(withoutBrackets(s.words), hedged) {
				continue
			}
			if total == 0 || c.firm && !first.firm {
				first, source, agreeing, total = c, s, 0, 0
			}
			if total++; c.value == first.value {
				agreeing++
			}
		}
	}
	if 3*agreeing <= 2*total {
		return Rule{}, false
	}
	return source.cite(l.name, first.value), true
}

const (
	atLeast = "at least|min |minimum|no smaller|no less|not less|not smaller|smallest|≥|>=|or more|or larger|or greater|or higher|or above|or bigger|floor|" +
		"至少|最小|不小于|不低于|不得小于|以上|최소|이상|не менее|не меньше|не ниже|минимал|минимум|mínim|al menos|pelo menos|au moins|minimal|mindest"
	below   = "below|under |smaller than|less than|lower than|beneath|<"
	forbids = "never|no |not |don't|nothing|avoid|must not|cannot|can't"
	duty    = "must|should|shall|always|require|meet|ensure|need|maintain|keep|conform|compl|pass|必须|должен|должн|debe|doit|muss"
)

func statesMinimum(text string) bool {
	return mentions(text, atLeast) || mentions(text, forbids) && mentions(text, below)
}

const gridStep = `(\d+)(?:[ -]?` + unit + `)?`

var (
	multiplePattern = lazyPattern{source: `(?:multiples? of|divisible by|increments? of|steps of|кратн\pL*|m[úu]ltipl[oi]s? d[ei]|multiples? de|vielfache\pL* von) (?:the |our |a )?` +
		gridStep + `(?:(?: or |/| and | или )` + gridStep + `)?|` + gridStep + ` ?(?:increments|steps|multiples|的整?数?倍|の倍数|의 배수)`}
	gridPattern = lazyPattern{source: `(?:^|[^\w.])(?:(\d+)[ -]?(?:` + unit + `)? ?(?:/|or) ?)?(\d+|four|eight)[ -]?` + unit + `[ -](?:(?:base|baseline|spacing|soft|linear|layout)[ -])?(?:grid|base unit|unit|rhythm|scale|system|raster|base\b)|` +
		`(?:base|grid|spacing) (?:spacing |grid )?(?:unit|size|step|grid|base)(?: is| of|:| =| \|) ?(\d+) ?` + unit + `|^grid(?::| \|) ?(\d+) ?` + unit + `\.?$`}
)

func gridClaims(s sentence) []claim {
	if !strings.ContainsAny(s.words, "123456789") && !mentions(s.words, "four|eight") ||
		!mentions(s.words+" "+s.context(), aboutSpacing+"|grid|栅格|сетк|everything|all values|measurement|dimension|layout") ||
		mentions(s.words, negative) && !mentions(s.words, duty+"|only") || mentions(s.words, "max-width|icon|font size|letter") ||
		mentions(s.words, "line height|line-height|baseline|typograph") && !mentions(s.words, "padding|margin|gap|spacing and|and spacing|all spacing|spacing,|spacing is|spacing follows|spacing uses") {
		return nil
	}
	text := withoutBrackets(s.words)
	found, firm := multiplePattern.get().FindStringSubmatch(text), true
	if found == nil {
		found, firm = gridPattern.get().FindStringSubmatch(s.words), false
	}
	if found == nil {
		return nil
	}
	// "8 or 4" allows all the multiples of 4.
	step := 0.0
	for _, digits := range found[1:] {
		switch value := numberOf(digits); {
		case value == 0:
		case step == 0 || math.Mod(step, value) == 0:
			step = value
		case math.Mod(value, step) != 0:
			return nil
		}
	}
	return []claim{{step, firm}}
}

const count = `(\d+|one|two|three|four|five|six|seven|eight|nine|ten)`

var (
	countPattern = lazyPattern{source: `\b(?:` + count + `(?: ?[-–] ?| to | or ))?` + count + ` (?:(?:different|distinct|unique) )?((?:font|type|text|typeface)[ -])?(size|weight)s?\b`}
	capPattern   = lazyPattern{source: `(size|weight)s?\b[^.\d]{0,30}?(?:\bto|maximum|max|at most|no more than|up to|more than)(?: of|:)? (?:\d+ ?[-–] ?)?` + count + `(?:$|[ .,;)](?:$|[^p\d]|per))`}
)

// countClaims reads "no more than four font sizes" and "limit font weights to two".
func countClaims(noun string) func(sentence) []claim {
	const atMost = "only|max |maximum|at most|no more than|limit|up to|restrict|stick|exactly|or fewer|or less|≤|too many|cap "
	return func(s sentence) []claim {
		if !strings.Contains(s.words, noun) || !mentions(s.words, atMost) && !(mentions(s.words, forbids) && mentions(s.words, "more than|exceed")) ||
			mentions(s.words, "per component|per card|per section|per element|per line|per paragraph|per block|icon|button") {
			return nil
		}
		aboutFonts := mentions(s.words+" "+s.context(), aboutType)
		for _, found := range countPattern.get().FindAllStringSubmatch(s.words, -1) {
			if found[4] == noun && (found[3] != "" || aboutFonts) {
				return []claim{{numberOf(found[2]), true}}
			}
		}
		if found := capPattern.get().FindStringSubmatch(s.words); found != nil && found[1] == noun && mentions(s.words, "font "+noun+"s|type "+noun+"s|text "+noun+"s") {
			return []claim{{numberOf(found[2]), true}}
		}
		return nil
	}
}

func minFontSizeClaims(s sentence) []claim {
	// A minimum for body text or inputs says nothing of captions.
	const narrower = components + "|" + otherMeasures + "|" + aboutSpacing + "|body|heading|headline|title|label|caption|large |mobile|desktop|print|bold|contrast|target|field|正文|основн"
	text := withoutBrackets(s.words)
	if !mentions(text+" "+s.context(), aboutType) {
		return nil
	}
	if mentions(s.words, "range") && mentions(s.words, "typography|type size|font size|text size") && !mentions(s.words, narrower) {
		if ends := lengthsIn(s.words); len(ends) == 2 {
			return []claim{{ends[0], false}}
		}
	}
	if !statesMinimum(text) {
		return nil
	}
	var claims []claim
	for _, part := range clausesOf(text) {
		named := mentions(text, aboutType) || mentions(part, "size|go ") && !mentions(s.context(), narrower)
		if lengths := lengthsIn(part); len(lengths) == 1 && named && statesMinimum(part) && !mentions(part, narrower) && !mentions(labelOf(text), narrower) {
			claims = append(claims, claim{lengths[0], true})
		}
	}
	return claims
}

var (
	targetPattern = lazyPattern{source: `(\d+) ?(?:` + unit + `)? ?(?:x|×|by|\*) ?\d+|(\d+) ?` + unit}
	clausePattern = lazyPattern{source: `[;；，]|, | and | but | — `}
)

func clausesOf(text string) []string { return clausePattern.get().Split(text, -1) }

// labelOf returns what stands before the colon or first cell border of "Label: value".
func labelOf(text string) string {
	if at := strings.IndexAny(text, ":|"); at >= 0 {
		return text[:at]
	}
	return ""
}

func minTargetClaims(s sentence) []claim {
	const targets = "touch target|tap target|hit target|click target|target size|target area|pointer target|targets |hit area|tap area|touch area|touch size|touch-target|" +
		"tappable|clickable|interactive element|interactive target|interactive control|点击区域|触控|热区|タップ領域|タッチターゲット|터치|нажати|касани|táctil|tactile|touch-ziel|klickfläche"
	text := withoutBrackets(s.words)
	named := mentions(text, targets)
	if !named && !(mentions(s.context(), targets) && !mentions(text, components)) || !statesMinimum(s.words) && !(named && mentions(text, duty)) {
		return nil
	}
	var claims []claim
	for _, part := range clausesOf(text) {
		if mentions(part, aboutSpacing+"|apart|between|visual|recommend") {
			continue
		}
		for _, found := range targetPattern.get().FindAllStringSubmatch(part, -1) {
			claims = append(claims, claim{numberOf(found[1] + found[2]), true})
		}
	}
	return claims
}

var ratioPattern = lazyPattern{source: `(\d+(?:[.,]\d+)?) ?(?::|to) ?1\b`}

// The ratios that WCAG asks of normal text.
const (
	levelAA  = 4.5
	levelAAA = 7
)

func minContrastClaims(s sentence) []claim {
	const (
		contrast = "contrast|对比|コントラスト|대비|контраст|kontrast"
		notText  = "large|ui |non-text|graphic|icon|focus|border|component|disabled|heading|control|indicator|bold|placeholder|大|крупн|grande|groß"
	)
	if !mentions(s.words+" "+s.context(), contrast) && !mentions(s.words, "wcag") || mentions(s.titles.own, "focus|non-text|icon") {
		return nil
	}
	required := statesMinimum(s.words+" "+strings.ToLower(strings.Join(s.header, " "))) || mentions(s.words, duty+"|aa |normal text|body text")
	if !required || mentions(s.words, "aim|ideal|where possible|when possible|fail") {
		return nil
	}
	if !ratioPattern.get().MatchString(s.words) {
		return levelClaims(s, mentions(s.words, contrast))
	}
	var claims []claim
	for _, part := range clausesOf(s.words) {
		ratios := ratioPattern.get().FindAllStringSubmatchIndex(part, -1)
		if len(ratios) == 0 {
			continue
		}
		// Of "4.5:1 (3:1 for large text)", only the first ratio's own words count.
		if len(ratios) > 1 {
			part = part[:ratios[1][0]]
		}
		ratio := numberOf(part[ratios[0][2]:ratios[0][3]])
		forText := mentions(withoutBrackets(part), "normal|body|regular|small") || !mentions(part, notText) || ratio >= levelAA && mentions(part, "text")
		if forText && !strings.Contains(part, "#") {
			// AAA is often quoted beside the level that is required.
			claims = append(claims, claim{ratio, !mentions(part, "aaa ")})
		}
	}
	return claims
}

// levelClaims reads "contrast must meet WCAG AA".
func levelClaims(s sentence, aboutContrast bool) []claim {
	switch aa, aaa := mentions(s.words, "aa "), mentions(s.words, "aaa "); {
	case !aboutContrast || !mentions(s.words, duty+"|"+atLeast):
		return nil
	case aa:
		return []claim{{levelAA, false}}
	case aaa:
		return []claim{{levelAAA, false}}
	}
	return nil
}
