package manual

import (
	"strings"
	"unicode"
)

// systemFonts stand for whatever the platform has, so a manual that names one allows families that it cannot list.
const systemFonts = "system|-apple-system|blinkmacsystemfont|ui-sans|ui-serif|native"

const familyName = `["'“]?((?:[A-Z][\w-]*)(?: (?:[A-Z][\w-]*|\d\b)){0,3})`

// familyPattern finds "the typeface is Inter", "Font family: Inter" and "use Inter for all text".
var familyPattern = lazyPattern{source: `(?i:(?:typefaces?|fonts?|font[ -]famil(?:y|ies)|шрифт|字体|tipografía|schriftart|police)(?: for [a-z ]{3,20}?)?(?: is| are|:|：| —) ?)` + familyName +
	`(?: and ` + familyName + `)?|(?i:\b(?:uses?|using|utili[sz]es?|set in|only) (?:only |the )?)` + familyName +
	`["'”]?(?: (?:for|on|in) [a-z ]{3,20}?,? and ` + familyName + `)? (?:as (?:the|our|its)|for|typeface|font|family|throughout|everywhere|exclusively|across|only)\b`}

// families collects font names and the first statement that gave one.
type families struct {
	first *statement
	names []string
	open  bool
}

// readFamilies takes the fonts of the front matter, or else those that the text names. Fallbacks are left out.
func readFamilies(statements []*statement) (Rule, bool) {
	for _, read := range []func(*families, *statement){(*families).addToken, (*families).addListed, (*families).addNamed} {
		var found families
		for _, s := range statements {
			if !s.aside {
				read(&found, s)
			}
		}
		if found.open {
			break
		}
		for _, name := range found.names {
			// A code font alone says nothing of the other text.
			if lower := strings.ToLower(name); !strings.Contains(lower, "mono") && !mentions(lower, "code|courier|consolas|menlo") {
				return found.first.cite(FontFamilies, distinct(found.names)), true
			}
		}
	}
	return Rule{}, false
}

func (f *families) addToken(s *statement) {
	if s.kind == frontMatterEntry && mentions(s.key, "font famil|typeface") || s.kind == frontMatterEntry && strings.HasPrefix(s.key, " font") && !mentions(s.key, "size|"+otherMeasures) {
		f.add(s, s.value)
	}
}

// addListed reads the items, rows and tokens of a section on fonts.
func (f *families) addListed(s *statement) {
	const familyWords = "font famil|font-famil|typeface|font stack|fonts |families|шрифты|字体|フォント|tipografías|schriftarten"
	onType := mentions(s.titles.all, aboutType) && !mentions(s.titles.all, components)
	listed := mentions(s.context(), familyWords) && !mentions(s.context(), "substitut|fallback|load|icon|pairing|recommend|suggest|option|"+hedged)
	switch s.kind {
	case rowEntry:
		if len(s.cells) == 2 && mentions(plain(s.cells[0]), "font family|typeface ") && !mentions(s.titles.all, components) {
			f.add(s, s.cells[1])
		}
		for i, title := range s.header {
			title = plain(title)
			if i < len(s.cells) && (onType || listed) && (title == "font" || mentions(title, "famil|typeface|font name|font stack")) && !mentions(title, "fallback") {
				f.add(s, s.cells[i])
			}
		}
	case codeEntry:
		if (onType || holdsTokens(s)) && isTokenName(s) && (mentions(s.key, "font famil") || strings.HasPrefix(s.text, "--font-")) &&
			!mentions(s.key, "size|"+otherMeasures) && !mentions(s.titles.all, "custom|self-host|change|changing") {
			for _, p := range s.pairs() {
				f.add(s, p.value)
			}
		}
	case itemEntry, proseEntry:
		f.addLabelled(s, onType, listed)
	}
}

// addLabelled reads "Font family: Lora" anywhere but in a component's section, and "Headings: Lora" in a list of fonts.
func (f *families) addLabelled(s *statement, onType, listed bool) {
	const notFamily = "fallback|substitut|alternat|feature|opentype|weight|size|icon|load|licen|source|note|style|usage|axis|variable|import|format|display swap|why|rule|avoid|never|don't"
	const roles = "title|head|display|body|ui |text|primary|secondary|main|default|brand|accent|sans|serif|mono|code|editorial|label|number|заголов|основн|текст|标题|正文"
	const longestLabel = 40
	label := labelOf(s.plain)
	named := mentions(label, "font |fonts |typeface|family") && (onType || !mentions(s.titles.all, components))
	// Under "Typography", "Headings: Lora" names a font, but "Headings: Sentence case" does not.
	listed = listed || s.kind == itemEntry && mentions(s.titles.own, "typography") && !mentions(s.plain[len(label):], "case|align|bold|weight|caps|colo|size|large|small")
	if colon := strings.IndexAny(s.text, ":："); colon > 0 && len(label) < longestLabel && (named || listed && mentions(label, roles)) && !mentions(label, notFamily) {
		f.add(s, strings.TrimLeft(s.text[colon:], ":："))
	}
}

func (f *families) addNamed(s *statement) {
	if s.isCode() || !mentions(s.plain+" "+s.titles.own, "font|typeface|typograph|шрифт|字体|tipograf|schrift") || mentions(s.plain, hedged+"|never|avoid|don't|do not") {
		return
	}
	for _, found := range familyPattern.get().FindAllStringSubmatch(oneLine(s.text), -1) {
		for _, name := range found[1:] {
			f.add(s, name)
		}
	}
}

// add takes the first family of a stack such as `"Inter", Arial, sans-serif`, if it looks like a name.
func (f *families) add(s *statement, stack string) {
	const notNames = "same|inherit|var |none|use|the |a |an |see |all |any |bold|regular|medium|semibold|light |italic|normal|default|title |sentence|css|" +
		"google|adobe|figma|tailwind|typography|woff|rem |sans |serif |monospace|ui |n "
	const mostWords = 4
	name := strings.TrimLeft(stack, ` "'“[`)
	if end := strings.IndexAny(name, `,;("'”]—–/{|，、`); end >= 0 {
		name = name[:end]
	}
	for _, next := range []string{" with ", " for ", " - ", ". ", " or ", " and ", " at ", " in "} {
		name = strings.Split(name, next)[0]
	}
	name = strings.TrimRight(oneLine(name), ".。")
	lower, words := plain(name), strings.Fields(name)
	if len(words) == 0 || len(words) > mostWords {
		return
	}
	if mentions(lower, systemFonts) {
		f.open = true
		return
	}
	last := []rune(words[len(words)-1])[0]
	if !unicode.IsLetter([]rune(name)[0]) || mentions(tokenize(name)[0].text, notNames) || mentions(lower, "font |fonts |fallback|stack") || len(words) > 1 && unicode.IsLower(last) || len(lengthsIn(lower)) > 0 {
		return
	}
	if f.names = append(f.names, name); f.first == nil {
		f.first = s
	}
}
