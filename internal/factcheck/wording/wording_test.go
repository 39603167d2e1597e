package wording

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestQuotationsAndTheirRoles(t *testing.T) {
	for description, want := range map[string][]string{
		`The 'Save' button below 'Total' says 'Svae'.`:         {"Save item", "Total landmark", "Svae text"},
		`The card's title "Men's wear" and the users' «Итог».`: {"Men's wear text", "Итог text"},
		`‘Women’s’ is wrong; it should be “Women”.`:            {"Women’s text", "Women text, correction"},
		`The 'Rolls', 'Buns' and 'Cakes' tiles differ.`:        {"Rolls item", "Buns item", "Cakes item"},
		`The 'Save' button label has an extra 'e'.`:            {"Save text"},
		"It shows `Baskit` where 「住所」 is meant":                {"Baskit text", "住所 text, correction"},
		`An 'unclosed mark`: nil,
	} {
		var got []string
		for _, q := range Read(description, "").Quotes {
			line := q.Written + " " + [...]string{"text", "item", "landmark"}[q.Role]
			if q.Correction {
				line += ", correction"
			}
			got = append(got, line)
		}
		assert.Equal(t, want, got, description)
	}
}

func TestComparisonsNameOnlyWhatIsSaidToDiffer(t *testing.T) {
	for description, want := range map[string]Cue{
		"'Aa' is taller than 'Bb', so the gaps look uneven.":              Height,
		"'Aa' has a larger corner radius than 'Bb'.":                      Radius,
		"The 'Aa' card is taller and rounder than the 'Bb' card.":         Height | Radius,
		"'Aa' and 'Bb' have the same width but different heights.":        Height,
		"The 'Aa' and 'Bb' cards are not the same width.":                 Width,
		"The 'Aa' and 'Bb' labels use different font sizes.":              FontSize,
		"The 'Aa' label has a taller line height than 'Bb'.":              LineHeight,
		"'Aa' has a wider gap than 'Bb'.":                                 Gap,
		"'Aa' has larger padding than 'Bb'.":                              0,
		"'Aa' is barely larger than 'Bb'.":                                0,
		"The cards are inconsistent, and the corners of the badge differ": 0,
	} {
		c, compares := Read(description, "").Comparison(false)
		if assert.Equal(t, want != 0, compares, description); compares {
			assert.Equal(t, want, c.Properties, description)
		}
	}
}

func TestFoldAndHolds(t *testing.T) {
	assert.Equal(t, "café's 3-10 min", Fold(" CAFE\u0301’S\n3–10\u00a0Min"))
	assert.Equal(t, []string{"it's", "4", "50", "好", "的"}, Words("'it's' €4,50好的"))
	assert.True(t, Holds("доставка и доставк.", "доставк"))
	assert.False(t, Holds("доставка", "доставк"))
	assert.True(t, Holds("确认订单", "认订"))
	assert.False(t, Holds("anything", ""))
}

func TestAnyOneSlipIsNearAndThreeAreNot(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for round := 0; round < 500; round++ {
		word := []rune("abcdeжзиkl")[:4+random.Intn(7)]
		at := random.Intn(len(word) - 1)
		before, here, next, rest := string(word[:at]), string(word[at]), string(word[at+1]), string(word[at+2:])
		for _, slipped := range []string{before + next + rest, before + "z" + next + rest, before + next + here + rest, before + "z" + here + next + rest} {
			assert.True(t, Near(string(word), slipped) && Near(slipped, string(word)), slipped)
		}
		assert.False(t, Near(string(word), "xyz"+string(word)))
		assert.False(t, Near(string(word), string(word)))
	}
}

func BenchmarkRead(b *testing.B) {
	for _, sentences := range []int{4, 40} {
		description := strings.Repeat("The 'Rolls' tile is noticeably taller than the 'Cakes' tile, so the row looks uneven. ", sentences)
		b.Run(fmt.Sprint(sentences), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				Read(description, "").Comparison(false)
			}
		})
	}
}
