package rules

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

const (
	// maxBodySize parts body text from headings, which often have a family of their own.
	maxBodySize = 18
	// A family is a stray if the main one sets at least this many times as many body texts.
	strayRatio = 3
)

var mixedFonts = &audit.Rule{
	ID: "mixed-fonts", Tool: "tokens", Severity: finding.Low, Visual: finding.TypographyAnomaly,
	Finds: "A font family that sets a few of a screen's body texts while another sets at least three times as many. " +
		"Headings, code, icons, wordmarks, other scripts and text with a style are left alone.",
	Why:  "It is usually left over from pasting, and would make the app ship another font.",
	Mend: "Use the screen's main family.",
	Run: func(p *audit.Pass) {
		var body []*scene.Layer
		counts, main := map[string]int{}, ""
		for _, l := range p.Screen.Texts {
			if family := l.Text.Style.Family; l.Text.Style.Size <= maxBodySize && family != "" && !isMonospace(family) && !scene.IsIconFont(family) && hasLatinWord(l.Text.Characters) {
				body = append(body, l)
				if counts[family]++; counts[family] > counts[main] {
					main = family
				}
			}
		}
		for _, l := range body {
			l, family := l, l.Text.Style.Family
			if strayRatio*counts[family] <= counts[main] && firstWord(family) != firstWord(main) && !hasTextToken(l) && l.Owns("fontFamily") && !l.Unseen() && !isWordmark(l) {
				p.Report(l, family+"\n"+main, func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%q is set in %s, while %d other texts on its screen are in %s.", l.Says(), scene.Excerpt(family, 40), counts[main], scene.Excerpt(main, 40)),
						Fix:     "Use " + scene.Excerpt(main, 40) + ".", Actual: scene.Excerpt(family, 40), Expected: scene.Excerpt(main, 40),
					}
				})
			}
		}
	},
}

// isWordmark reports whether the text is in a logo, or in a small group with one.
func isWordmark(l *scene.Layer) bool {
	if l.IsRoot() || l.Parent.IsRoot() || l.Parent.TextCount > 2 {
		return l.Named.Is(scene.KindLogo)
	}
	for _, near := range append(l.Neighbors(2), l, l.Parent) {
		if near.Named.Is(scene.KindLogo) {
			return true
		}
	}
	return false
}

// firstWord is what the members of a superfamily share, such as its text and display cuts.
func firstWord(family string) string {
	if end := strings.IndexAny(family, " -"); end > 0 {
		return family[:end]
	}
	return family
}

// hasLatinWord is false for text with another script in it, which may need another font.
func hasLatinWord(text string) bool {
	found := false
	for _, c := range text {
		if unicode.IsLetter(c) {
			if found = true; c > unicode.MaxLatin1 && !unicode.Is(unicode.Latin, c) {
				return false
			}
		}
	}
	return found
}
