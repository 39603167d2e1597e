package wizard_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/browsertest"
	"github.com/handofflint/handofflint/internal/geom"
)

// tabTo presses Tab until the selector has the focus, and checks that the focus can be seen.
func (s *site) tabTo(selector string) {
	for presses := 0; s.value("document.activeElement.matches(`"+selector+"`)") != "true"; presses++ {
		require.Less(s.t, presses, 60, "Tab never reaches %s", selector)
		s.Press(kb.Tab)
	}
	assert.Equal(s.t, "solid", s.value("getComputedStyle(document.activeElement).outlineStyle"), selector)
}

func keyboardAlone(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser)
	s.Text(".sample")
	s.tabTo(".sample")
	s.Press(kb.Enter)
	s.Text(".box")
	assert.Equal(t, "H1", s.value("document.activeElement.tagName"), "the focus follows the step")

	s.tabTo(".row-head")
	s.Press(kb.Enter + kb.ArrowDown)
	assert.Regexp(t, `^2\+?$`, s.Text(".box.selected"))
	s.Press(kb.Escape)
	assert.Empty(t, s.texts(".box.selected, .details"))

	s.tabTo(".download summary")
	s.Press(kb.Enter + kb.Tab)
	assert.Equal(t, "html", s.value("document.activeElement.value"))
	s.Press(kb.Escape)
	assert.Empty(t, s.texts(".menu"))

	s.tabTo(".viewport")
	fitted := s.Text(".zoom-level")
	s.Press("+")
	assert.NotEqual(t, fitted, s.Text(".zoom-level"))
	s.Press("0")
	assert.Equal(t, fitted, s.Text(".zoom-level"))

	s.tabTo("[data-step=review]")
	s.Press(kb.Enter)
	s.Text(".start")
	s.tabTo(".start")
	s.Press(kb.Enter)
	s.Text("#review-view .row")
	assert.Equal(t, "true", s.value(`document.activeElement.matches(".start")`), "the focus is not lost with the Cancel button")
}

// inksOnThePage lists the colour of every text and field outline, with the opaque colour behind it.
const inksOnThePage = `[...document.querySelectorAll("body *")].filter(e => e.getClientRects().length && !e.matches(".specimen, .unseen")).flatMap(e => {
	const rgb = color => color.match(/[\d.]+/g).slice(0, 3).map(Number);
	let behind = e;
	while (getComputedStyle(behind).backgroundColor.startsWith("rgba")) behind = behind.parentElement;
	const ink = (color, least) => ({where: e.tagName + "." + e.className, fore: rgb(color), back: rgb(getComputedStyle(behind).backgroundColor), least});
	const style = getComputedStyle(e);
	if (e.matches(".field input, .field select, .field textarea")) {
		return [ink(style.color, 4.5), ink(getComputedStyle(e, "::placeholder").color, 4.5), ink(style.borderColor, 3)];
	}
	return [...e.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim()) ? [ink(style.color, 4.5)] : [];
})`

// checkLooks holds what is on screen to WCAG AA in both schemes, and to the width of a phone.
func (s *site) checkLooks(view string) {
	for _, scheme := range []string{"dark", "light"} {
		s.prefer(scheme)
		var inks []struct {
			Where      string
			Fore, Back geom.RGB
			Least      float64
		}
		s.Eval(inksOnThePage, &inks)
		require.Greater(s.t, len(inks), 10)
		for _, ink := range inks {
			assert.GreaterOrEqual(s.t, geom.Contrast(ink.Fore, ink.Back), ink.Least, "%s, %s: %s is %s on %s", view, scheme, ink.Where, ink.Fore.Hex(), ink.Back.Hex())
		}
	}
	s.Run(chromedp.EmulateViewport(390, 844))
	assert.Empty(s.t, s.value(`[...document.querySelectorAll("html, main, .top, .panel-body")].filter(e => e.scrollWidth > e.clientWidth).map(e => e.tagName + e.className)`), "%s scrolls sideways", view)
	s.Run(chromedp.EmulateViewport(1440, 900))
}

func contrastAndWidth(t *testing.T, browser *browsertest.Page) {
	s := open(t, browser, withKeys)
	s.gemini.Play(inspectTurn(), submitTurn())
	s.Type("[name=manual]", s.manuals+"/good.md")
	s.Text(".accepted")
	s.Click(".joined button")
	s.Text(".problem")
	s.checkLooks("choose")

	s.trySample()
	s.Click(".settings summary")
	s.Click(`.row[data-node="1:61"] .row-head`)
	s.Click(".download summary")
	s.checkLooks("audit")

	s.Click(".next")
	s.Click(".start")
	s.Click("#review-view .row-head")
	s.checkLooks("review")

	s.Click("[data-step=guardrails]")
	s.Text(".examples .high")
	s.Text(".filtered .claim")
	s.checkLooks("guardrails")
}
