package factcheck

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/sketch"
)

func TestGhostsAndUnseenLayers(t *testing.T) {
	const taste = "It feels out of place."
	checkTrials(t, hierarchy, []trial{
		{"9:99", taste, "ghost-node"},
		{"2-3", taste, "unchecked 2:3"},
		{" 2%3A3 ", taste, "unchecked 2:3"},
		{"2:6", taste, "hidden-text"},
		{"2:7", taste, "hidden-text"},
		{"6:1", taste, "hidden-text"},
		{"6:5", taste, "hidden-text"},
		{"2:1", "'Sold out' shouts over the heading.", "hidden-text"},
		{"2:1", "The header has no 'primary' element.", "unchecked 2:1"},
	})
}

func TestSpelling(t *testing.T) {
	checkTrials(t, typography, []trial{
		{"2:2", "'delivred' should read 'delivered'.", "confirmed 2:2"},
		{"1:1", "The heading has a typo, “DELIVRED”.", "confirmed 2:2"},
		{"2:3", "Delivred should be Delivered.", "confirmed 2:2"},
		{"2:6", "'delivred' is misspelled.", "confirmed 2:2"},
		{"1:1", "'delivered' is misspelled; it should be 'delivred'.", "confirmed 2:2"},
		{"1:1", "The word 'delivered' is misspelled.", "confirmed 2:2"},
		{"1:1", "A typo in the heading, which should be 'Fresh bread delivered daily'.", "confirmed 2:2"},
		{"1:1", "«Корзна» is a misspelling of «Корзина».", "unchecked 2:5"},
		{"1:1", "There is a stray space in '€4,50 , with'.", "unchecked 2:4"},
		{"1:1", "'Choose a basket' has a grammar fault; it should be 'Choose your basket'.", "unchecked 2:3"},
		{"2:3", "It says 'Chose a baskett' instead of 'Choose a basket'.", "disproved"},
		{"2:3", "'Chose a basket' is a typo for 'Choose a basket'.", "disproved"},
		{"2:3", "The prompt misspells basket as baskett.", "disproved"},
		{"2:3", "'Baskit' has an extra i.", "disproved"},
		{"2:3", "'basket' is a typo; it should be 'basket'.", "disproved"},
		{"2:5", "«Карзна» is a misspelling of «Корзна».", "disproved"},
		{"1:1", "'Croissannt' is misspelled.", "disproved"},
		{"1:1", "'Old notice' is a typo.", "hidden-text"},
		{"2:3", "'basket' is misspelled as 'baskit'.", "disproved"},
		{"2:3", "'Choose' is written 'Chose'.", "disproved"},
		{"2:3", "The word basket appears as baskit.", "disproved"},
		{"1:1", "'delivered' is misspelled as 'delivred'.", "confirmed 2:2"},
		{"1:1", "«Корзна» is correctly written as «Корзина».", "unchecked 2:5"},
		{"2:3", "'delivred' (sic) stands over this prompt.", "unchecked 2:2"},
		{"2:1", "One of these lines is misspelled.", "unchecked 2:2"},
		{"2:1", "The punctuation of these lines is careless.", "unchecked 2:1"},
		{"1:1", "'Rolls' should be the singular 'Roll', like 'Name'.", "unchecked 3:11"},
		{"2:3", "The prompt is truncated.", "disproved"},
		{"2:3", "The prompt should be truncated.", "unchecked 2:3"},
		{"4:2", "It is cut off and loses its last letter, showing 'fre'.", "confirmed 4:2"},
		{"2:3", "The letters are spelled out as 'C h o o s e'.", "unchecked 2:3"},
	})
}

func TestSpellingIsAlsoReadFromTheSuggestion(t *testing.T) {
	design := sceneOf(bakery())
	for _, c := range []struct{ description, suggestion, want string }{
		{"The heading has lost an e.", "Spell it delivered.", "confirmed 2:2"},
		{"«Корзина» is misspelled.", "Write «Корзина».", "unchecked 2:5"},
		{"The 'Choose a basket' panel has a typo.", "Correct 'delivred'.", "confirmed 2:2"},
		{"Next to 'Rolls', the count in '€4,50 , with' looks odd.", "Write '€4,50, with'.", "unchecked 2:4"},
	} {
		got, evidence := fate(design, finding.Claim{NodeID: "3:0", Category: typography, Description: c.description, Suggestion: c.suggestion})
		assert.Equal(t, c.want, got, "%s\n%s", c.description, evidence)
	}
}

func TestClipping(t *testing.T) {
	checkTrials(t, clipping, []trial{
		{"4:2", "The offer is cut off.", "confirmed 4:2"},
		{"4:0", "The content is cropped.", "confirmed 4:2"},
		{"1:1", "'Second loaf is free' is truncated.", "confirmed 4:2"},
		{"5:0", "The last slide runs off the screen.", "confirmed 5:3"},
		{"5:3", "This slide is cut.", "confirmed 1:1"},
		{"1:1", "The 'Spelt' card is cut at the right edge.", "confirmed 5:3"},
		{"1:1", "The 'Choose a basket' cards are cut at the right edge.", "confirmed 4:2"},
		{"6:3", "It overlaps 'Tomorrow'.", "confirmed 6:3"},
		{"4:2", "The last word is missing a letter, and reads 'fre'.", "confirmed 4:2"},
		{"2:3", "'Choose a basket' is cropped and is missing its last letter.", "disproved"},
		{"8:1", "The label is clipped by its button.", "auto-layout"},
		{"3:0", "The tiles overflow their row.", "auto-layout"},
		{"8:1", "The label may be cut in other languages.", "auto-layout"},
		{"2:3", "The last letters are missing.", "disproved"},
		{"2:3", "It collides with the line above.", "disproved"},
		{"5:4", "The last letter of 'Spelt' is sliced off by its card.", "disproved"},
		{"1:1", "'Choose a basket' is cut off.", "disproved"},
		{"2:3", "The text is cramped against the heading.", "unchecked 2:3"},
		{"2:3", "The text might be cut once it is translated.", "unchecked 2:3"},
		{"2:3", "The row below this heading is cut off.", "unchecked 2:3"},
		{"6:6", "The photo is cropped through the loaf.", "unchecked 6:6"},
	})
}

func TestClippingGoesToTheEdgeThatTheClaimNames(t *testing.T) {
	design := sceneOf(sketch.Screen(sketch.Frame("Page", 0, 0, 375, 900).ID("2:1").Column(0).Add(
		sketch.Text("Too wide", 340, 20, 70, 20).ID("2:2"), sketch.Text("Too low", 20, 800, 70, 20).ID("2:3"))))
	got, evidence := fate(design, says("2:1", clipping, "The list is cut at the bottom."))
	assert.Equal(t, "confirmed 2:3", got)
	assert.Equal(t, `"Too low" reaches 8px past the bottom edge of "Checkout", which clips it`, evidence)
}

func TestTextIsNotSaidToSpillFromABoxThatIsPaintedOver(t *testing.T) {
	design := sceneOf(sketch.Screen(
		sketch.Rect("Card behind", 40, 100, 200, 100, "#5655b9"), sketch.Rect("Card", 10, 90, 300, 120, "#1f5fbf"), sketch.Text("Balance", 30, 120, 80, 20).ID("2:1")))
	got, _ := fate(design, says("2:1", clipping, "The text spills out of its card."))
	assert.Equal(t, "disproved", got)
}

func TestTruncationIsOpenOnlyIfTheTextMayNotFit(t *testing.T) {
	text := func(words, id string, y float64) *sketch.Layer {
		return sketch.Text(words, 20, y, 100, 20).ID(id).Style("textAutoResize", "TRUNCATE")
	}
	design := sceneOf(sketch.Screen(text("A name that is far too long", "2:1", 20), text("Short", "2:2", 60)))
	for id, want := range map[string]string{"2:1": "unchecked 2:1", "2:2": "disproved"} {
		got, _ := fate(design, says(id, clipping, "The name is truncated."))
		assert.Equal(t, want, got)
	}
}

func TestComparedShapes(t *testing.T) {
	checkTrials(t, symmetry, []trial{
		{"1:1", "The 'Cakes' tile is taller than the 'Rolls' tile.", "confirmed 1:1"},
		{"1:1", "The 'Street' field is wider than the 'Name' field.", "confirmed 1:1"},
		{"3:0", "The tiles differ in height.", "unchecked 3:0"},
		{"1:1", "The 'Rolls' tile is taller than the 'Cakes' tile.", "unchecked 1:1"},
		{"1:1", "The 'Loaves' tile is taller than the 'Rolls' tile.", "disproved"},
		{"1:1", "The Loaves tile is bigger than the Rolls tile.", "disproved"},
		{"1:1", "The 'Street' field is taller than the 'Name' field.", "disproved"},
		{"1:1", "'Rolls' and 'Cakes' differ in radius, one sharper than the other.", "disproved"},
		{"1:1", "The border radius differs between the 'Rolls' and 'Cakes' tiles.", "disproved"},
		{"1:1", "The 'Rolls' tile is 120px wide but the 'Cakes' tile is 100px.", "disproved"},
		{"3:2", "This tile is narrower than its neighbours.", "disproved"},
		{"3:0", "The tiles have inconsistent widths.", "disproved"},
		{"3:0", "The spacing between the tiles is uneven.", "disproved"},
		{"1:1", "The 'Loaves' tile is misaligned with the 'Rolls' tile.", "disproved"},
		{"8:1", "The label is off-centre in its button.", "disproved"},
		{"1:1", "The 'Loaves' tile is not as tall as the 'Rolls' tile.", "disproved"},
		{"1:1", "The 'Rolls' and 'Cakes' tiles do not share the same corner radius.", "disproved"},
		{"1:1", "The 'Rolls' and 'Loaves' tiles aren't the same height.", "disproved"},
		{"1:1", "The 'Rolls' and 'Cakes' tiles do not have the same height.", "confirmed 1:1"},
		{"1:1", "Compared with 'Rolls', the 'Cakes' tile is narrower.", "disproved"},
		{"1:1", "The 'Rolls' tile has tighter corners than the 'Cakes' tile.", "disproved"},
		{"3:2", "This tile's corners are rounder than those of the other tiles.", "disproved"},
		// Each of these compares something other than the two tiles, or asserts no difference.
		{"1:1", "The 'Rolls' and 'Loaves' tiles are taller than the buttons.", "unchecked 1:1"},
		{"1:1", "The 'Rolls' and 'Loaves' tiles are rounded, unlike the square offer.", "unchecked 1:1"},
		{"1:1", "The 'Rolls' and 'Loaves' tiles are tall, and the offer is a different size.", "unchecked 1:1"},
		{"1:1", "The title in the 'Loaves' tile is wider than the one in the 'Rolls' tile.", "unchecked 1:1"},
		{"1:1", "The 'Loaves' tile's button is wider than the 'Rolls' tile's.", "unchecked 1:1"},
		{"1:1", "'Loaves' has a different kind of control from 'Rolls', and a larger one.", "unchecked 1:1"},
		{"1:1", "The 'Loaves' icon is larger than the 'Rolls' icon.", "unchecked 1:1"},
		{"1:1", "The 'Loaves' tile should be wider than the 'Rolls' tile.", "unchecked 1:1"},
		{"1:1", "The 'Loaves' tile is no wider than the 'Rolls' tile.", "unchecked 1:1"},
		{"1:1", "The 'Loaves' tile is wider than the 'Pastry' tile.", "unchecked 1:1"},
		{"3:0", "The tiles are narrower than the offer below them.", "unchecked 3:0"},
		{"3:0", "The tiles sit too close together.", "unchecked 3:0"},
	})
}

func TestComparedType(t *testing.T) {
	checkTrials(t, typography, []trial{
		{"2:1", "'Fresh bread' is far larger than 'Choose a basket'.", "confirmed 2:2"},
		{"1:1", "'Choose a basket' is larger than 'Fresh bread'.", "disproved"},
		{"1:1", "'Rolls' uses a smaller font size than 'Loaves' and 'Cakes'.", "disproved"},
		{"1:1", "'Rolls' is bolder than 'Loaves'.", "disproved"},
		{"1:1", "The 'Rolls' tile's text is larger than that of 'Loaves'.", "disproved"},
		{"1:1", "'Rolls' is in a different font from 'Loaves'.", "disproved"},
		{"1:1", "'Rolls' and 'Loaves' use different typefaces.", "disproved"},
		{"3:11", "This label is smaller than the other labels.", "disproved"},
		{"2:3", "The prompt is set at a tiny 9px.", "disproved"},
		{"2:3", "The prompt is only 16px.", "confirmed 2:3"},
		{"2:4", "The price is too faint to read.", "confirmed 2:4"},
		{"2:3", "The prompt is too faint to read.", "unchecked 2:3"},
		{"3:11", "This label is smaller than the other text on the screen.", "unchecked 3:11"},
		{"1:1", "Sizes are inconsistent, for example 'Rolls' and 'Loaves' are tiny.", "unchecked 1:1"},
		{"1:1", "'Rolls' is larger than 'Loaves' and set in capitals.", "unchecked 1:1"},
	})
}

func TestRunsOfOneTextAreComparedWithEachOther(t *testing.T) {
	design := sceneOf(sketch.Screen(sketch.Text("New here? Join", 20, 20, 120, 20).ID("2:1").
		Set("characterStyleOverrides", []int{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1}).Set("styleOverrideTable", sketch.Fields{"1": sketch.Fields{"fontWeight": 700}})))
	got, evidence := fate(design, says("2:1", typography, "'Join' is bolder than 'New here?'."))
	assert.Equal(t, "confirmed 2:1", got, evidence)
}

func TestColors(t *testing.T) {
	checkTrials(t, colors, []trial{
		{"4:0", "The offer is #C8208F, off the palette.", "confirmed 4:0"},
		{"4:0", "The magenta offer clashes with the blue buttons.", "unchecked 4:0"},
		{"8:1", "The button is filled with #21a366.", "disproved"},
		{"8:1", "The button is rgb(33, 163, 102).", "disproved"},
		{"8:1", "The primary button is green.", "disproved"},
		{"8:1", "Instead of the brand's #1f5fbf, the button uses #21a366.", "disproved"},
		{"8:1", "It breaks the palette with a stray fill (#21a366).", "disproved"},
		{"1:1", "The 'Order now' button is #c2188b.", "disproved"},
		{"1:1", "'Rolls' is a different colour from 'Loaves'.", "disproved"},
		{"8:1", "The button is #c2188b.", "unchecked 8:1"},
		{"8:1", "The button lacks the brand green (#21a366).", "unchecked 8:1"},
		{"8:1", "The button looks dull next to the green banner.", "unchecked 8:1"},
		{"6:6", "The photo has a #21a366 cast.", "unchecked 6:6"},
	})
}

func TestRivalButtons(t *testing.T) {
	checkTrials(t, hierarchy, []trial{
		{"1:1", "'Order now' and 'Subscribe' are both solid, and compete.", "confirmed 1:1"},
		{"1:1", "'Order now' and 'Go back' are both solid, and compete.", "disproved"},
		{"1:1", "'Go back' competes with 'Order now'.", "unchecked 1:1"},
	})
}

func TestEvidenceIsInNumbers(t *testing.T) {
	design := sceneOf(bakery())
	for claim, want := range map[finding.Claim]string{
		says("9:9", clipping, "Cut."):                                            "Node ID not found in the Figma file",
		says("8:11", clipping, "The label is cut on the right."):                 `Not clipped: "Order now" is whole and ends 117.5px inside the right edge of "Button"`,
		says("4:0", clipping, "Cut."):                                            `"Second loaf is free" reaches 38px past the right edge of "Offer", which clips it`,
		says("6:1", typography, "Pale."):                                         `"Old notice" lies wholly under the opaque layer "Patch" (6:2)`,
		says("3:0", symmetry, "The 'Rolls' tile is wider than the 'Cakes' one."): `Equal in width: "Rolls" 100px, "Cakes" 100px`,
		says("2:4", typography, "Hard to read."):                                 `"From €4,50 , with tax" is #bbbbbb on #ffffff, a contrast of 1.91:1`,
	} {
		_, evidence := fate(design, claim)
		assert.Equal(t, want, evidence)
	}
}

func TestAClaimOnAPageFindsItsTypoOnAnyScreen(t *testing.T) {
	design := sceneOf(sketch.Document(sketch.Page("Shop", bakery(), sketch.Text("Rolls", 900, 0, 40, 20).ID("0:2")).ID("0:1")))
	for claim, want := range map[finding.Claim]string{
		says("0:1", typography, "'delivred' is misspelled."):              "confirmed 2:2",
		says("0:0", symmetry, "The 'Rolls' tile is wider than 'Loaves'."): "unchecked 0:0",
		says("0:2", symmetry, "The 'Rolls' tile is wider than 'Loaves'."): "unchecked 0:2",
		says("0:1", clipping, "Something is cut."):                        "unchecked 0:1",
	} {
		got, _ := fate(design, claim)
		assert.Equal(t, want, got, claim.Description)
	}
}

func TestOnlyWhatTheRulesWouldMeasureConfirmsACollisionOrACover(t *testing.T) {
	design := sceneOf(sketch.Screen(
		sketch.Text("Terms of delivery", 20, 100, 200, 20).ID("2:1"), sketch.Rect("Sheet", 0, 108, 375, 100, "#eef1f6"), sketch.Text("Order", 20, 110, 60, 20).ID("2:2"),
		sketch.Text("Opening hours", 20, 300, 200, 20).ID("2:3"), sketch.Rect("Tag", 214, 290, 40, 40, "#1f5fbf")))
	for claim, want := range map[finding.Claim]string{
		says("2:1", clipping, "The terms are cut off."):       "confirmed 2:1",
		says("2:2", clipping, "It collides with the terms."):  "unchecked 2:2",
		says("2:3", clipping, "The last letter is cut away."): "unchecked 2:3",
	} {
		got, evidence := fate(design, claim)
		assert.Equal(t, want, got, evidence)
	}
}

func TestUnquotedNamesAndOffBrandColours(t *testing.T) {
	checkTrials(t, symmetry, []trial{
		{"8:1", "The Order Now button is taller than the Subscribe and Go Back buttons.", "disproved"},
		{"3:0", "The Rolls and Loaves tiles have different heights.", "disproved"},
		{"3:3", "The Cakes tile is taller than the Rolls and Loaves tiles.", "confirmed 3:3"},
	})
	checkTrials(t, colors, []trial{
		{"8:1", "The button uses an off-brand orange (#ff8800) fill.", "disproved"},
		{"4:0", "The offer uses an off-palette magenta (#c2188b).", "confirmed 4:0"},
	})
}

func TestABackgroundStandsForItsCard(t *testing.T) {
	card := func(id string, y, radius float64) *sketch.Layer {
		return sketch.Shape("GROUP", "Card", 20, y, 335, 80).Add(sketch.Rect("Back", 20, y, 335, 80, "#eef1f6").ID(id).Radius(radius), sketch.Text("Rye", 30, y+10, 30, 20))
	}
	for radius, want := range map[float64]string{12: "disproved", 24: "unchecked 2:1"} {
		design := sceneOf(sketch.Screen(card("2:1", 100, radius), card("2:2", 200, 12), card("2:3", 300, 12)))
		got, evidence := fate(design, says("2:1", symmetry, "This card's corners are rounder than those of the other cards."))
		assert.Equal(t, want, got, evidence)
	}
}
