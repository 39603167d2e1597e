package factcheck

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/audit/spell"
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

const (
	// typoTopic, with the word after it, is the topic of a misspelling.
	typoTopic = "typo "
	// maxTypoWords bounds the words of a claim that are paired with each other.
	maxTypoWords = 80
)

// typoClaim is a claim that the copy is written wrongly.
type typoClaim struct {
	*claim
	// wrong and right are the phrases that the copy is said to have and to need.
	wrong, right []wording.Quote
	// accused is the words that may be the misspelt one, and mentioned all words of the claim.
	accused, mentioned []string
}

// checkSpelling trusts the file and the dictionary over the claim's own order, since models swap the wrong and
// the right spelling, and over the layer that it cites, since they cite the card or the frame.
func (cl *claim) checkSpelling() (verdict, bool) {
	t := cl.readTypo()
	if !cl.Has(wording.Spelling) && !(cl.Category == finding.TypographyAnomaly && t.respells()) {
		return verdict{}, false
	}
	for _, test := range []func() (verdict, bool){t.correctedWord, t.absentWord, t.suspectWord, t.phrase, t.unnamedTypo} {
		if v, settled := test(); settled {
			// What is left of a cut word is in no layer either.
			return v, v.drop == "" || cl.Category != finding.VisualClipping
		}
	}
	return verdict{}, false
}

func (cl *claim) readTypo() *typoClaim {
	t := &typoClaim{claim: cl}
	for i, q := range append(cl.Quotes[:len(cl.Quotes):len(cl.Quotes)], cl.Proposed...) {
		words := wording.Words(q.Folded)
		t.mentioned = append(t.mentioned, words...)
		switch {
		case q.Role == wording.Landmark && i < len(cl.Quotes):
		case q.Correction || len(t.wrong) > 0 && (i >= len(cl.Quotes) || wording.Resembles(t.wrong[len(t.wrong)-1].Folded, q.Folded)):
			t.right = append(t.right, q)
		default:
			t.wrong, t.accused = append(t.wrong, q), append(t.accused, words...)
		}
	}
	t.mentioned = firstWords(append(append(t.mentioned, cl.Words...), cl.Advice...))
	own := firstWords(cl.Words)
	for _, word := range own {
		if (cl.Has(wording.Spelling) || cl.Rewrites && (t.holder(word) != nil || partnerAmong(own, word) != "")) && isNonWord(word) {
			t.accused = append(t.accused, word)
		}
	}
	t.accused = firstWords(t.accused)
	return t
}

func firstWords(words []string) []string {
	if len(words) > maxTypoWords {
		return words[:maxTypoWords]
	}
	return words
}

// respells recognises "it says 'Baskit' instead of 'Basket'", which never uses the word typo.
func (t *typoClaim) respells() bool {
	for _, wrong := range t.wrong {
		for _, right := range t.right {
			if wording.Resembles(wrong.Folded, right.Folded) && (t.Rewrites || right.Correction && len(t.meant(right)) == 0) {
				return true
			}
		}
	}
	for _, word := range t.accused {
		if isNonWord(word) && t.partner(word) != "" {
			return true
		}
	}
	return false
}

// partner is the dictionary word in the claim that this word is a slip or two from, or is empty.
func (t *typoClaim) partner(word string) string { return partnerAmong(t.mentioned, word) }

func partnerAmong(words []string, word string) string {
	for _, other := range words {
		if initial(word) == initial(other) && wording.Near(word, other) && spell.Known(other) {
			return other
		}
	}
	return ""
}

// correctedWord finds a word that the design holds and the dictionary lacks, with its correction in the claim.
func (t *typoClaim) correctedWord() (verdict, bool) {
	for _, word := range t.mentioned {
		if l := t.holder(word); l != nil && isNonWord(word) && t.partner(word) != "" {
			return t.confirmTypo(l, word, t.partner(word)), true
		}
	}
	return verdict{}, false
}

func (t *typoClaim) confirmTypo(l *scene.Layer, word, correction string) verdict {
	v := confirm(l, typoTopic+word, "The layer reads %s; the dictionary has %s, and not %s", called(l), quoted(correction), quoted(word))
	if anyHolds(t.right, word) && anyHolds(t.wrong, correction) && !anyHolds(t.wrong, word) {
		// Followed as it stands, the claim would keep the typo.
		t.Description = fmt.Sprintf("%s is a misspelling of %s.", quoted(word), quoted(correction))
		t.Suggestion = fmt.Sprintf("Write %s in place of %s.", quoted(correction), quoted(word))
		v.evidence += ". The model had the two swapped, so its wording was replaced"
	}
	return v
}

func anyHolds(quotes []wording.Quote, word string) bool {
	for _, q := range quotes {
		if wording.Holds(q.Folded, word) {
			return true
		}
	}
	return false
}

// absentWord judges an accused word that the design lacks, by the word that the design has in its place.
func (t *typoClaim) absentWord() (verdict, bool) {
	for _, word := range t.accused {
		if t.holder(word) != nil {
			continue
		}
		if v, found := t.typoNear(word); found {
			return v, true
		}
		for _, actual := range t.copy().near(word) {
			if t.quotesOnlyTheRemedy() {
				return t.undecided(t.holder(actual), actual), true
			}
			if isNonWord(word) && (len(t.wrong) > 0 || t.partner(word) != "" || t.cited.Holds(t.holder(actual))) {
				return t.notThere(word, t.holder(actual)), true
			}
		}
	}
	return verdict{}, false
}

// quotesOnlyTheRemedy recognises "'Basket' has a letter too many. Write 'Basket'."
func (t *typoClaim) quotesOnlyTheRemedy() bool {
	return len(t.wrong) == 1 && len(t.right) == 1 && t.wrong[0].Folded == t.right[0].Folded
}

func (t *typoClaim) undecided(l *scene.Layer, phrase string) verdict {
	return leaveOpen(l, typoTopic+phrase, "The layer reads %s; the dictionary cannot say whether that is wrong", called(l))
}

// typoNear finds a real typo that a claim misquotes, or quotes only as it should be.
func (t *typoClaim) typoNear(word string) (verdict, bool) {
	for _, actual := range t.copy().near(word) {
		if correction := t.correction(actual); correction != "" {
			return t.confirmTypo(t.holder(actual), actual, correction), true
		}
	}
	return verdict{}, false
}

// suspectWord finds a typo among the accused words when the claim offers no correction, or only the correction.
func (t *typoClaim) suspectWord() (verdict, bool) {
	var proposed []string
	for _, q := range t.right {
		proposed = firstWords(append(proposed, wording.Words(q.Folded)...))
	}
	for _, words := range [][]string{t.accused, proposed} {
		for _, word := range words {
			if t.correction(word) != "" {
				return t.confirmTypo(t.holder(word), word, t.correction(word)), true
			}
		}
	}
	for i := 0; i < len(proposed) && len(t.wrong) == 0; i++ {
		if v, found := t.typoNear(proposed[i]); found {
			return v, true
		}
	}
	return verdict{}, false
}

// unnamedTypo finds the typo of a claim that quotes none: the one whose right spelling it uses, or the only one in the cited layer.
func (t *typoClaim) unnamedTypo() (verdict, bool) {
	if len(t.wrong) > 0 || t.Has(wording.Grammar) {
		return verdict{}, false
	}
	for _, right := range t.mentioned {
		for _, word := range t.copy().near(right) {
			if t.correction(word) == right {
				return t.confirmTypo(t.holder(word), word, right), true
			}
		}
	}
	word := t.soleTypo()
	return leaveOpen(t.holder(word), typoTopic+word, "The claim quotes no word; the one typo there is %s", quoted(word)), word != ""
}

// phrase settles what no dictionary can: punctuation, spacing, a wrong real word, another language.
func (t *typoClaim) phrase() (verdict, bool) {
	var held, absent []wording.Quote
	for _, q := range t.wrong {
		if len(t.meant(q)) > 0 {
			held = append(held, q)
		} else {
			absent = append(absent, q)
		}
	}
	for _, q := range absent {
		for _, right := range t.right {
			if fixed := t.meant(right); len(fixed) > 0 && (len(held) == 0 || wording.Resembles(q.Folded, right.Folded)) {
				return t.notThere(q.Written, fixed[0]), true
			}
		}
		for _, word := range wording.Words(q.Folded) {
			if t.holder(word) == nil && (len(held) == 0 || len(t.copy().near(word)) > 0 && t.partner(word) != "") {
				return t.notThere(q.Written, t.nearestHolder(word)), true
			}
		}
	}
	if len(held) == 0 {
		return verdict{}, false
	}
	q := t.mended(held)
	l := t.meant(q)[0]
	for _, right := range t.right {
		if right.Written == q.Written && len(t.right) == 1 && right.Correction && strings.Contains(l.Text.Characters, right.Written) && t.allWords(l) {
			return drop(Disproved, "%s already reads as the claim says that it should", called(l)), true
		}
	}
	return t.undecided(l, q.Folded), true
}

// mended is the quotation that the claim offers a correction for, or else the last.
func (t *typoClaim) mended(quotes []wording.Quote) wording.Quote {
	for _, q := range quotes {
		for _, right := range t.right {
			if wording.Resembles(q.Folded, right.Folded) {
				return q
			}
		}
	}
	return quotes[len(quotes)-1]
}

func (t *typoClaim) allWords(l *scene.Layer) bool {
	for _, word := range wording.Words(t.copy().said[l]) {
		if !spell.Known(word) {
			return false
		}
	}
	return true
}

func (t *typoClaim) nearestHolder(word string) *scene.Layer {
	for _, actual := range t.copy().near(word) {
		return t.holder(actual)
	}
	return nil
}

// notThere drops a claim whose quotation no visible layer holds. The layer, if any, has what stands there instead.
func (t *typoClaim) notThere(written string, instead *scene.Layer) verdict {
	x := t.copy()
	if hidden := x.search(x.unseen, wording.Fold(written)); len(hidden) > 0 {
		return drop(Hidden, "%s", t.whyUnseen(hidden[0]))
	}
	if instead == nil {
		return drop(Disproved, "No visible layer holds %s", quoted(written))
	}
	return drop(Disproved, "No visible layer holds %s; %s reads %s", quoted(written), instead.ID, called(instead))
}
