package factcheck

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/sketch"
)

func reasons(result Result) (all []string) {
	for _, d := range result.Dropped {
		all = append(all, d.Reason)
	}
	return all
}

func TestTheFunnelCountsAndAMovedClaimRemembersItsLayer(t *testing.T) {
	result := Filter{Link: func(id string) string { return "figma/" + id }}.Verify(sceneOf(bakery()), []finding.Claim{
		says("9:9", hierarchy, "Loud."), says("2:6", hierarchy, "Loud."), says("2:1", "Typography-Anomaly", "'delivred' is a typo."),
		says("2:3", "layout", "Odd."), says("", hierarchy, "Loud."), says("2:3", hierarchy, " "), says("2:3", hierarchy, strings.Repeat("x", MaxClaimBytes+1)),
	})
	assert.Equal(t, finding.Funnel{Claimed: 7, Grounded: 2, Kept: 1}, result.Funnel)
	assert.Equal(t, []string{"ghost-node", "hidden-text", "malformed", "malformed", "malformed", "malformed"}, reasons(result))
	assert.Less(t, len(result.Dropped[5].Description), 50, "a huge field is not echoed")
	assert.Equal(t, []finding.Enrichment{{
		Claim: says("2:2", typography, "'delivred' is a typo."), Source: "model", Verdict: "confirmed",
		Evidence: `The layer reads "Fresh bread delivred daily"; the dictionary has "delivered", and not "delivred"`,
		NodeName: "Fresh bread delivred daily", FigmaURL: "figma/2:2", Bounds: &finding.Bounds{X: 20, Y: 40, Width: 260, Height: 30}, CitedNodeID: "2:1",
	}}, result.Enrichments)
}

func TestOnlyClaimsThatSayTheSameAreMerged(t *testing.T) {
	result := Verify(sceneOf(bakery()), []finding.Claim{
		says("2:2", typography, "'delivred' is a typo."), says("1:1", typography, "Delivred should be delivered."),
		says("4:0", clipping, "The offer is cut."), says("4:2", clipping, "The last word is lost."),
		says("2:2", typography, "The heading feels old-fashioned."), says("2:2", typography, "This heading feels rather old-fashioned."),
		says("2:2", typography, "One word is left alone on the last line."),
		says("1:1", symmetry, "The 'Cakes' tile is taller than the 'Rolls' tile."), says("1:1", symmetry, "The 'Cakes' tile is taller than the 'Name' field."),
	})
	assert.Equal(t, []string{"duplicate", "duplicate", "duplicate"}, reasons(result))
	assert.Equal(t, finding.Funnel{Claimed: 9, Grounded: 9, Kept: 6}, result.Funnel)
}

func TestAClaimThatRepeatsAMeasuredFindingIsKeptInIt(t *testing.T) {
	measured := func(rule, id, actual, message string, category finding.Category) Measured {
		return Measured{finding.Finding{Rule: rule, NodeID: id, Actual: actual, Message: message + " Mend it.", Fix: "Mend it."}, category}
	}
	filter := Filter{Measured: []Measured{
		measured("misspelling", "2:2", "delivred", `"delivred" looks misspelt.`, typography),
		measured("uneven-peers", "3:3", "108px", `The height of "Tile" is 108px; its peers have 100px.`, symmetry),
		measured("competing-primary-actions", "8:2", "", "Both are filled buttons.", hierarchy),
		measured("overlapping-text", "6:4", "", `"Tomorrow" collides with "Today".`, typography),
		measured("clipped-text", "4:2", "", "It is cut.", clipping),
	}}
	result := filter.Verify(sceneOf(bakery()), []finding.Claim{
		says("1:1", typography, "'delivred' is a typo."), says("3:0", symmetry, "The tiles differ in height."),
		says("8:2", hierarchy, "It is as solid as the one above, so they compete."), says("6:3", clipping, "The days overlap."),
		says("2:2", typography, "Typo: 'delivred'."), says("2:2", typography, "The heading feels old-fashioned."),
	})
	assert.Equal(t, finding.Funnel{Claimed: 6, Grounded: 6, Kept: 5}, result.Funnel)
	var got []string
	for _, e := range result.Enrichments {
		got = append(got, fmt.Sprint(e.NodeID, " ", e.Source, " ", e.Verdict, " ", e.AlsoClaimed))
	}
	assert.Equal(t, []string{
		"2:2 measured confirmed true", "3:3 measured confirmed true", "8:2 measured confirmed true", "6:4 measured confirmed true",
		"4:2 measured confirmed false", "2:2 model unchecked false",
	}, got)
	assert.Equal(t, `"delivred" looks misspelt.`, result.Enrichments[0].Description)
}

func TestAnotherComplaintIsNotLostInAMeasuredFindingOnItsLayer(t *testing.T) {
	filter := Filter{Measured: []Measured{{finding.Finding{Rule: "near-duplicate-color", NodeID: "2:4", Message: "#bbbbbb cannot be told from #bcbcbc."}, colors}}}
	result := filter.Verify(sceneOf(bakery()), []finding.Claim{
		says("2:4", colors, "Its colour is too faint to read."), says("2:4", colors, "Its grey is slightly off that of the other notes.")})
	require.Len(t, result.Enrichments, 2)
	assert.True(t, result.Enrichments[0].AlsoClaimed)
	assert.Equal(t, "Its colour is too faint to read.", result.Enrichments[1].Description)
}

func TestSwappedSpellingsAreTurnedRound(t *testing.T) {
	swapped := says("1:1", typography, "'delivered' is misspelled.")
	swapped.Suggestion = "Change it to 'delivred'."
	kept := Verify(sceneOf(bakery()), []finding.Claim{swapped}).Enrichments[0]
	assert.Equal(t, `"delivred" is a misspelling of "delivered".`, kept.Description)
	assert.Equal(t, `Write "delivered" in place of "delivred".`, kept.Suggestion)
}

func TestDecodeTakesWhatModelsWrite(t *testing.T) {
	const one = `{"nodeId": "2:3", "violationCategory": "hierarchy_clash", "perceptualFlawDescription": "Loud.", "codegenPromptSuggestion": "Mend it."}`
	for _, data := range []string{`{"note": 1, "enrichments": [` + one + `]}`, " [" + one + "]\r\n", "```json\n[" + one + "]\n```"} {
		claims, err := Decode([]byte(data))
		require.NoError(t, err)
		assert.Equal(t, []finding.Claim{says("2:3", hierarchy, "Loud.")}, claims)
	}
	claims, err := Decode([]byte(`[7, null, {"nodeId": 3, "perceptualFlawDescription": "Loud."}, ` + one + `]`))
	require.NoError(t, err)
	assert.Equal(t, []string{"malformed", "malformed", "malformed"}, reasons(Verify(sceneOf(bakery()), claims)))
}

func TestDecodeNeverTakesABrokenAnswerForAnEmptyOne(t *testing.T) {
	for _, data := range []string{"", "{}", "null", `{"enrichments": null}`, `{"enrichments": "none"}`, `{"enrichments": [`, `[{}`, `[{},`, `[] []`, "Looks fine!"} {
		_, err := Decode([]byte(data))
		assert.True(t, apperr.Is(err, apperr.Invalid), "%q: %v", data, err)
	}
	_, err := Decode([]byte("{\"enrichments\": [\n{},\n]}"))
	assert.EqualError(t, err, "Cannot read the claims as JSON on line 3: invalid character ']' looking for beginning of value")
	_, err = Decode([]byte("[" + strings.Repeat("{},", MaxClaims) + "{}]"))
	assert.True(t, apperr.Is(err, apperr.TooLarge))
}

func TestAnyWordsOnAnyLayerAreAccountedFor(t *testing.T) {
	words := strings.Fields(`the the this is than than and , ; . ' " 'Rolls' 'Loaves' 'Cakes' 'Name' 'Today' 'Order now' 'delivred' '' tile tiles label other others
		taller wider smaller bolder different differ between uneven spacing misaligned radius colour font cut overlaps spills typo should be as green #21a366
		rgb(1,2,3) 9px only off-centre button both solid compete faint Rolls in of below bottom 好 ’ ` + "\xff")
	random := rand.New(rand.NewSource(1))
	for _, root := range []*sketch.Layer{bakery(), sketch.Document(sketch.Page("Shop", bakery(), sketch.Text("Rolls", 0, 0, 9, 9))), sketch.Text("Rolls", 0, 0, 9, 9)} {
		design := sceneOf(root)
		var claims []finding.Claim
		for len(claims) < 6000 {
			screen, description := design.Screens[random.Intn(len(design.Screens))], "So"
			for i := random.Intn(9); i >= 0; i-- {
				description += " " + words[random.Intn(len(words))]
			}
			claims = append(claims, says(screen.All[random.Intn(len(screen.All))].ID, finding.Categories()[random.Intn(5)], description))
		}
		result := Verify(design, claims)
		require.Len(t, result.Enrichments, len(claims)-len(result.Dropped))
		for _, e := range result.Enrichments {
			l := design.Find(e.NodeID)
			require.False(t, l.Concealed, e.Description)
			require.NotEmpty(t, e.Evidence)
			require.False(t, e.Category == clipping && l.Layout != nil && e.CitedNodeID == "", "a clipping claim stayed on auto layout: %s", e.Description)
		}
	}
}

// BenchmarkVerify grows the screen with the claims, so that any work per claim and layer would show.
func BenchmarkVerify(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		page := sketch.Frame("Catalogue", 0, 0, 400, float64(count*12)).ID("1:1").Fill("#ffffff").Clip()
		var claims []finding.Claim
		for i := 0; i < count/5; i++ {
			id, name, y := fmt.Sprint("2:", i), fmt.Sprint("Basket ", i), float64(i*60)
			page.Add(sketch.Frame("Row", 0, y, 400, 50).ID(id).Row(0).Fill("#eef1f6").Add(sketch.Text(name, 10, y+10, 100, 20)))
			claims = append(claims,
				says(id, clipping, "The label is cut off by its row."),
				says("1:1", typography, fmt.Sprintf("'Baskit %d' should read '%s'.", i, name)),
				says("1:1", symmetry, fmt.Sprintf("The '%s' row is taller than the 'Basket 0' row.", name)),
				says(id, colors, "The row is filled with #21a366."),
				says("1:1", hierarchy, fmt.Sprintf("Remark%d and note%d: it feels busy.", i, i)))
		}
		design := sceneOf(page)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				if kept := Verify(design, claims).Funnel.Kept; kept > count/5+1 {
					b.Fatal("kept", kept)
				}
			}
		})
	}
}
