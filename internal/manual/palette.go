package manual

import "strings"

var (
	hexPattern = lazyPattern{source: `(?:^|[^\w&/])#([0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3})\b`}
	rgbPattern = lazyPattern{source: `rgba?\( ?(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})`}
)

// hexesIn returns the hex colours in plain text, as #rrggbb.
func hexesIn(text string) []string {
	if !strings.Contains(text, "#") {
		return nil
	}
	var colors []string
	for _, found := range hexPattern.get().FindAllStringSubmatch(text, -1) {
		digits := found[1]
		if len(digits) == 3 {
			digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
		}
		colors = append(colors, "#"+digits[:6])
	}
	return colors
}

// rgbsIn returns the rgb() colours in plain text, as #rrggbb.
func rgbsIn(text string) []string {
	if !strings.Contains(text, "rgb") {
		return nil
	}
	const hexDigits = "0123456789abcdef"
	var colors []string
	for _, found := range rgbPattern.get().FindAllStringSubmatch(text, -1) {
		color := []byte{'#'}
		for _, channel := range found[1:] {
			value := uint8(numberOf(channel))
			color = append(color, hexDigits[value>>4], hexDigits[value&15])
		}
		colors = append(colors, string(color))
	}
	return colors
}

// readPalette takes the colours of the front matter, or else those listed under a heading about colour.
func readPalette(statements []*statement) (Rule, bool) {
	inFrontMatter := func(s *statement) bool {
		return s.kind == frontMatterEntry && mentions(s.key, aboutColor) && !mentions(s.key, "component")
	}
	for _, lists := range []func(*statement) bool{inFrontMatter, listsColors} {
		var first *statement
		var colors []string
		unread := 0
		for _, s := range statements {
			hexes := hexesIn(s.plain)
			inOtherSpace := len(hexes) == 0 && mentions(s.plain, "oklch(|oklab(|hsl(|lab(|lch(|rgb(") && !mentions(s.plain, "var(")
			switch {
			case len(hexes) == 0 && !inOtherSpace || !lists(s):
			case inOtherSpace:
				unread++
			default:
				if colors = append(colors, hexes...); first == nil {
					first = s
				}
			}
		}
		// With much of the palette unread, the audit would call its colours strays.
		if colors = distinct(colors); len(colors) >= fewestSteps && 3*unread <= len(colors) {
			return first.cite(Palette, colors), true
		}
	}
	return Rule{}, false
}

func listsColors(s *statement) bool {
	const notPalette = "contrast|shadow|elevation|blind|accessib|dark mode|scheme|syntax"
	const partOfPalette = "chart|graph |graphs |data vi|illustration|status|gradient"
	label := s.plain
	if at := strings.IndexByte(label, '#'); at >= 0 {
		label = label[:at]
	}
	switch {
	case s.aside, s.kind == frontMatterEntry, s.extendsDefaults(), mentions(label, "instead of|avoid|don't|do not|never|❌|e.g|for example|such as"):
		return false
	case s.kind == codeEntry && !isTokenName(s):
		return false
	case s.kind == codeEntry && holdsTokens(s):
		return !mentions(s.key, "shadow")
	case len(hexesIn(s.plain)) >= fewestSteps && mentions(label, "palette|brand color|brand colour|colors are|colours are|only these"):
		return true
	}
	context := s.context()
	for t := s.titles; t != nil; context = t.own {
		// "Button colours" belongs to the palette only beneath a heading on colour.
		if mentions(context, aboutColor) && !mentions(context, components+"|"+partOfPalette) {
			return !mentions(context, notPalette) || mentions(context, "palette|color scheme|colour scheme") && s.kind != codeEntry
		}
		if mentions(t.own, "contrast|shadow|elevation") || t.outer == nil {
			break
		}
		t = t.outer
	}
	return false
}
