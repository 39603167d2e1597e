package factcheck

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/audit/spell"
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/scene"
)

// isNonWord is true of Latin letters that the English dictionary lacks. It can judge no other script.
func isNonWord(word string) bool {
	foreign := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && r != '\'' }
	return len(word) > 2 && strings.IndexFunc(word, foreign) < 0 && !spell.Known(word)
}

// holder is the visible text nearest to the cited layer that has the word, or nil.
func (cl *claim) holder(word string) *scene.Layer {
	if holders := nearest(cl.cited, cl.copy().seen[word]); len(holders) > 0 {
		return holders[0]
	}
	return nil
}

// correction is what the spelling rule would put for a word of the design, or is empty.
func (cl *claim) correction(word string) string {
	if cl.holder(word) == nil || !isNonWord(word) {
		return ""
	}
	x := cl.copy()
	correction, known := x.corrections[word]
	if !known {
		for _, typo := range x.speller.Check([]string{cl.holder(word).Text.Characters}) {
			x.corrections[wording.Fold(typo.Word)] = wording.Fold(typo.Correction)
		}
		correction = x.corrections[word]
		x.corrections[word] = correction
	}
	return correction
}

// soleTypo is the misspelt word in the cited layer if it has just one, and is otherwise empty.
func (cl *claim) soleTypo() string {
	x := cl.copy()
	sole, known := x.soleTypos[cl.cited]
	if known {
		return sole
	}
	typos := map[string]bool{}
	for _, l := range textsIn(cl.cited) {
		for _, word := range firstWords(wording.Words(x.said[l])) {
			if cl.correction(word) != "" {
				typos[word], sole = true, word
			}
		}
	}
	if len(typos) > 1 {
		sole = ""
	}
	x.soleTypos[cl.cited] = sole
	return sole
}

// mentionedTypo is the text with a typo that a claim opens with or has among its own words, or nil.
func (cl *claim) mentionedTypo() *scene.Layer {
	words := firstWords(cl.Words)
	if subjects := cl.Subjects(); len(subjects) > 0 && subjects[0].Role == wording.Text {
		words = firstWords(append(wording.Words(subjects[0].Folded), words...))
	}
	for _, word := range words {
		if cl.correction(word) != "" {
			return cl.holder(word)
		}
	}
	return nil
}
