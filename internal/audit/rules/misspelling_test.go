package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/sketch"
)

func saying(text string) *sketch.Layer { return sketch.Text(text, 16, 100, 300, 20).ID("1:2") }

func TestMisspelling(t *testing.T) {
	checkFixtures(t, misspelling, map[string]fixture{
		"a typo": finds(sketch.Screen(saying("Forgot your pasword?")), `1:2: "pasword" looks misspelt. Write "password".`),
		"one finding a word, in any case and below the fold": finds(
			sketch.Screen(saying("Shiping adress"), sketch.Text("Free shiping on your order", 16, 1200, 300, 20).ID("1:3")),
			`1:2 1:3: "Shiping" looks misspelt. Write "Shipping".`, `1:2: "adress" looks misspelt. Write "address".`),
		"inside an instance": finds(sketch.Screen(sketch.Shape("INSTANCE", "Button", 16, 90, 320, 44).Add(saying("Contniue"))),
			`1:2: "Contniue" looks misspelt. Write "Continue".`),
		"right":                 clean(sketch.Screen(saying("Forgot your password?"))),
		"under a hidden parent": clean(sketch.Screen(sketch.Frame("Banner", 0, 90, 375, 44).Hide().Add(saying("Recieve offers")))),
		"an icon's name":        clean(sketch.Screen(saying("favorit").Style("fontFamily", "Material Icons"))),
		"code":                  clean(sketch.Screen(saying("const adress = 1;").Style("fontFamily", "Roboto Mono"))),
	})
}

func TestMisspellingGivesTheWordAndItsCorrection(t *testing.T) {
	found := lint(t, misspelling, sketch.Screen(saying("Your Walet"))).Findings
	require.Len(t, found, 1)
	assert.Equal(t, []string{"Walet", "Wallet"}, []string{found[0].Actual, found[0].Expected})
}

func TestMisspellingAcceptsTheTeamsWords(t *testing.T) {
	checkFixtures(t, misspelling, map[string]fixture{"a brand": clean(sketch.Screen(saying("Your Walet")))},
		func(o *audit.Options) { o.Words = []string{"walet"} })
}
