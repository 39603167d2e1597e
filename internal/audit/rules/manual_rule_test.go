package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/manual"
	"github.com/handofflint/handofflint/internal/sketch"
)

func underManual(t *testing.T, markdown string) func(*audit.Options) {
	parsed, err := manual.Parse([]byte(markdown))
	require.NoError(t, err)
	require.NotEmpty(t, parsed.Rules())
	return func(options *audit.Options) { options.Manual = parsed.Rules() }
}

func spacedBy(gap float64) *sketch.Layer {
	return sketch.Screen(sketch.Frame("Stack", 0, 0, 100, 400).ID("2:1").Column(gap).Add(
		sketch.Rect("One", 0, 0, 100, 40, "#ffffff"), sketch.Rect("Two", 0, 40+gap, 100, 40, "#ffffff")))
}

func copyAt(row int, size, weight float64) *sketch.Layer {
	return sketch.Text("Basket", 0, 100+60*float64(row), 200, 40).Font(size, weight).ID("3:" + audit.Number(float64(row)))
}

func TestManualRuleOnSpacing(t *testing.T) {
	checkFixtures(t, manualRule, map[string]fixture{
		"off the grid":         finds(spacedBy(20), "2:1: A gap of 20px is off the manual's 8px grid (line 1). Use 24px."),
		"on the grid":          clean(spacedBy(24)),
		"prescribed elsewhere": clean(spacedBy(12)),
	}, underManual(t, "All spacing is a multiple of 8.\n\nChip padding is 12px."))
	checkFixtures(t, manualRule, map[string]fixture{
		"off both, told once": finds(spacedBy(13), "2:1: A gap of 13px is off the manual's spacing scale (line 2). Use 16px."),
		"on the scale":        clean(spacedBy(4)),
		"on the grid":         clean(spacedBy(24)),
		"page layout":         clean(spacedBy(150)),
	}, underManual(t, "We use an 8px grid.\n- Spacing scale: 4, 8, 16, 32px"))
}

func TestManualRuleOnSurfaces(t *testing.T) {
	card := func(hex string) *sketch.Layer { return sketch.Rect("Card", 20, 100, 200, 80, hex).ID("2:1") }
	checkFixtures(t, manualRule, map[string]fixture{
		"stray colour": finds(sketch.Screen(card("#2f6040"), sketch.Rect("Bar", 20, 300, 200, 80, "#2f6040").ID("2:2")),
			"2:1 2:2: #2f6040 is not in the manual's palette (line 1). Use #2f5d3a."),
		"far from all": finds(sketch.Screen(card("#dde6ff")),
			"2:1: #dde6ff is not in the manual's palette (line 1). No colour there is close: choose one, or add this one to the manual."),
		"stray radius":    finds(sketch.Screen(card("#2f5d3a").Radius(7)), "2:1: A corner radius of 7px is off the manual's radii (line 3). Use 8px."),
		"by the book":     clean(sketch.Screen(card("#2f5d3a").Radius(4))),
		"pill":            clean(sketch.Screen(card("#2f5d3a").Radius(100))),
		"scrim":           clean(sketch.Screen(card("#000000").Paints(sketch.Solid("#000000", 0.4)))),
		"hidden":          clean(sketch.Screen(card("#ff00ff").Radius(7).Hide())),
		"in an instance":  clean(sketch.Screen(sketch.Shape("INSTANCE", "Tile", 20, 100, 200, 80).Add(card("#ff00ff").Radius(7)))),
		"device's corner": clean(sketch.Screen().Radius(39)),
	}, underManual(t, "Palette: #2f5d3a, #b5651d, #111111\n\nAllowed radii: 4, 8, 16px"))
}

func TestManualRuleOnTargets(t *testing.T) {
	button := func(height float64) *sketch.Layer {
		return sketch.Screen(sketch.Frame("Pay button", 20, 100, 120, height).Fill("#eeeeee").ID("2:1").Add(sketch.Text("Pay", 30, 105, 60, 20)))
	}
	checkFixtures(t, manualRule, map[string]fixture{
		"short": finds(button(36), `2:1: "Pay button" is 120×36px; the manual's targets are at least 44×44px (line 1). Pad it to 44×44px.`),
		"tall":  clean(button(44)),
	}, underManual(t, "Touch targets are at least 44px."))
}

func TestManualRuleOnType(t *testing.T) {
	checkFixtures(t, manualRule, map[string]fixture{
		"off the scale":        finds(sketch.Screen(copyAt(1, 17, 400)), "3:1: A font size of 17px is off the manual's type scale (line 1). Use 16px."),
		"too small, told once": finds(sketch.Screen(copyAt(1, 10, 400)), `3:1: "Basket" is 10px; the manual's text is at least 12px (line 2). Use 12px.`),
		"other family": finds(sketch.Screen(copyAt(1, 16, 400).Style("fontFamily", "Lato")),
			`3:1: "Basket" is set in Lato, which is not among the manual's fonts (line 3). Use inter-var.`),
		"same family":  clean(sketch.Screen(copyAt(1, 16, 400), copyAt(2, 24, 400).Style("fontFamily", "Inter Display"))),
		"other script": clean(sketch.Screen(sketch.Text("购物车", 0, 100, 200, 40).Style("fontFamily", "PingFang SC"))),
	}, underManual(t, "- Font sizes: 12, 16, 24px\n- No text below 12px\n- Font family: inter-var"))
	checkFixtures(t, manualRule, map[string]fixture{
		"too many": finds(sketch.Screen(copyAt(1, 16, 400), copyAt(2, 15, 400), copyAt(3, 16, 400), copyAt(4, 24, 700), copyAt(5, 24, 400)),
			"3:2: This screen has 3 font sizes; the manual allows 2 (line 1). Replace the rarest (15) with the others (16, 24).",
			"3:4: This screen has 2 font weights; the manual allows 1 (line 2). Replace the rarest (700) with the others (400)."),
		"few enough": clean(sketch.Screen(copyAt(1, 16, 400), copyAt(2, 24, 400), copyAt(3, 30, 700).Hide())),
	}, underManual(t, "Use at most two font sizes.\nUse only one font weight."))
}

func TestManualRuleOnContrast(t *testing.T) {
	checkFixtures(t, manualRule, map[string]fixture{
		"under the manual's level": finds(sketch.Screen(copyAt(1, 16, 400).Fill("#666666")),
			"3:1: #666666 on #ffffff is 5.74:1; the manual (line 1) needs 7:1. Use #595959."),
		"large text": clean(sketch.Screen(copyAt(1, 32, 400).Fill("#666666"))),
	}, underManual(t, "Text contrast is at least 7:1."))
	checkFixtures(t, manualRule, map[string]fixture{
		"left to insufficient-contrast": clean(sketch.Screen(copyAt(1, 16, 400).Fill("#aaaaaa"))),
	}, underManual(t, "Text contrast is at least 4.5:1."))
}

func TestManualRuleCitesTheLineAndKeepsItsID(t *testing.T) {
	const markdown = "# Layout\n\nGaps are multiples of 8px."
	found := lint(t, manualRule, spacedBy(20), underManual(t, markdown)).Findings[0]
	assert.Equal(t, &finding.Citation{Heading: "Layout", Line: 3, Text: "Gaps are multiples of 8px."}, found.Citation)
	assert.Equal(t, found.ID, lint(t, manualRule, spacedBy(20), underManual(t, "Hello.\n\n"+markdown)).Findings[0].ID)
	assert.Empty(t, lint(t, manualRule, spacedBy(20)).Findings)
}
