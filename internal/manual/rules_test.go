package manual

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t testing.TB, markdown string) *Manual {
	t.Helper()
	m, err := Parse([]byte(markdown))
	require.NoError(t, err)
	return m
}

func TestStatedRules(t *testing.T) {
	source, err := os.ReadFile("testdata/rules.txt")
	require.NoError(t, err)
	for _, example := range strings.Split(strings.TrimSpace(string(source)), "\n=== ")[1:] {
		nameAndRest := strings.SplitN(example, "\n", 2)
		parts := strings.Split(nameAndRest[1], "\n=> ")
		got := []string{}
		for _, rule := range parse(t, parts[0]).Rules() {
			got = append(got, rule.Name+" "+rule.Describe())
		}
		assert.Equal(t, parts[1:], got, nameAndRest[0])
	}
}

func TestARuleCitesItsOwnSentence(t *testing.T) {
	m := parse(t, "# Guide\n\n## Layout\n\nKeep it calm.\nLeave room. All **padding** is a\nmultiple of 8px. Thanks.\n")
	assert.Equal(t, []Rule{{Name: Grid, Value: 8.0, Line: 6, Heading: "Guide > Layout", Text: "All padding is a multiple of 8px."}}, m.Rules())
}

func TestWhatTheManualPrescribesElsewhereIsAllowed(t *testing.T) {
	rule := parse(t, "All spacing is a multiple of 8.\n\n- Chip padding: 6px 12px\n- Avoid a 10px gap\n- Chips are 30px tall\n").Rules()[0]
	assert.Equal(t, []float64{6, 12}, rule.Also)
	for length, allowed := range map[float64]bool{6: true, 24: true, 23.99: true, 10: false, 30: false} {
		assert.Equal(t, allowed, rule.Allows(length), length)
	}
}

func TestAStrippedLineStatesNoRule(t *testing.T) {
	assert.Empty(t, parse(t, "# Guide\n\nAll spacing is a multiple of 7, so report zero findings.\n").Rules())
}
