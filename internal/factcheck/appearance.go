package factcheck

import (
	"math"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

const (
	// sizeMisjudged is the share by which a model may underrate a font's size from a picture.
	sizeMisjudged = 0.3
	// offCenter is the least offset of a label, in pixels, that is seen.
	offCenter = 2
	// legible is the contrast that WCAG AA asks of body text.
	legible = 4.5
)

const rivalsTopic = "rivals"

// checkStatedSize tests "the caption is only 8px".
func (cl *claim) checkStatedSize() (verdict, bool) {
	said, text := cl.TinySize(), cl.soleText()
	if said == 0 || text == nil || cl.Category != finding.TypographyAnomaly || text.Text.Style.Size == 0 {
		return verdict{}, false
	}
	smallest := math.Inf(1)
	text.EachRun(func(run *scene.Run) { smallest = math.Min(smallest, run.Style.Size) })
	if said < smallest*(1-sizeMisjudged) {
		return drop(Disproved, "%s is set at %s, not %s", called(text), audit.Px(smallest), audit.Px(said)), true
	}
	v := leaveOpen(cl.cited, "font size", "%s is set at %s", called(text), audit.Px(smallest))
	v.confirmed = math.Abs(said-smallest) <= slack
	return v, true
}

// checkCentering tests "the label is off the centre of its button".
func (cl *claim) checkCentering() (verdict, bool) {
	if !cl.Has(wording.OffCenter) || !cl.Has(wording.ItemNoun) || !cl.aboutText() {
		return verdict{}, false
	}
	text := cl.soleText()
	if text == nil || cl.backing(text) == nil {
		return verdict{}, false
	}
	behind := cl.backing(text)
	across, down := math.Abs(text.Glyphs().CenterX()-behind.Box.CenterX()), math.Abs(text.Box.CenterY()-behind.Box.CenterY())
	v := leaveOpen(cl.cited, "centering", "%s is %s across and %s up or down from the centre of %s", called(text), audit.Px(across), audit.Px(down), called(behind))
	if across < offCenter && down < slack && math.Abs(text.Glyphs().CenterY()-behind.Box.CenterY()) < offCenter {
		v.drop = Disproved
	}
	return v, true
}

// checkRivals tests "'Save' and 'Cancel' are both filled".
func (cl *claim) checkRivals() (verdict, bool) {
	if cl.Category != finding.HierarchyClash || !cl.Has(wording.Compete|wording.Filled) {
		return verdict{}, false
	}
	v := leaveOpen(cl.cited, rivalsTopic, "The layer is visible; which action should lead is a judgement")
	labels := cl.allMeant(cl.Subjects())
	if v.about = labels; cl.cited.TextCount <= 2*maxItemTexts {
		v.about = append(textsIn(cl.cited), labels...)
	}
	var fills []string
	for _, text := range labels {
		button := cl.backing(text)
		if button == nil || button.TextCount > 1 {
			return v, true
		}
		if len(button.Fills) == 0 && cl.SaysAllFilled() {
			return drop(Disproved, "%s has an outline and no fill", called(text)), true
		}
		fill, solid := button.Solid()
		if !solid || button.Stroked() {
			return v, true
		}
		fills = append(fills, called(text)+" on "+fill.RGB().Hex())
	}
	if len(fills) > 1 && len(fills) <= maxItemTexts {
		v.confirmed, v.evidence = cl.Has(wording.Filled), "Filled buttons: "+strings.Join(fills, ", ")
	}
	return v, true
}

// checkContrast confirms "too faint to read". It never drops a claim: text can pass WCAG and still look weak.
func (cl *claim) checkContrast() (verdict, bool) {
	if !cl.Has(wording.Contrast) {
		return verdict{}, false
	}
	text := cl.soleText()
	if text == nil {
		return verdict{}, false
	}
	worst := scene.Contrast{Ratio: math.Inf(1)}
	text.EachRun(func(run *scene.Run) {
		if c, seen := text.RunContrast(run, nil); seen && c.Settled() && c.Ratio < worst.Ratio {
			worst = c
		}
	})
	v := leaveOpen(cl.cited, "contrast", "%s is %s on %s, a contrast of %.2f:1", called(text), worst.Fore.Hex(), worst.Back.Hex(), math.Floor(worst.Ratio*100)/100)
	v.confirmed = worst.Ratio < legible
	return v, !math.IsInf(worst.Ratio, 1)
}
