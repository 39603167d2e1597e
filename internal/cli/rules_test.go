package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit/rules"
)

func TestRulesPageIsCurrent(t *testing.T) {
	page, err := os.ReadFile("../../docs/rules.md")
	require.NoError(t, err)
	assert.Equal(t, run(nil, "", "rules", "--format", "markdown").stdout, string(page), "run make docs")
}

func TestRulesListsThemAll(t *testing.T) {
	list := run(nil, "", "rules").stdout
	assert.Equal(t, 1+len(rules.All()), strings.Count(list, "\n"))
	assert.Regexp(t, `\nmisspelling +copy +medium +A misspelt English word, in British or American spelling.\n`, list)

	var described struct{ Rules []map[string]string }
	require.NoError(t, json.Unmarshal([]byte(run(nil, "", "rules", "--format", "json").stdout), &described))
	require.Len(t, described.Rules, len(rules.All()))
	assert.Equal(t, rules.Find(described.Rules[0]["id"]).Mend, described.Rules[0]["mend"])
}

func TestRulesExplainsOne(t *testing.T) {
	rule := rules.Find("misspelling")
	assert.Equal(t,
		outcome{0, "misspelling (copy audit, medium by default)\n\nFinds: " + rule.Finds + "\n\nWhy:   " + rule.Why + "\n\nMend:  " + rule.Mend + "\n", ""},
		run(nil, "", "rules", "Misspelling"))
}

func TestRulesNamesTheNearestToAnUnknownOne(t *testing.T) {
	assert.Equal(t, outcome{2, "", "handofflint: unknown rule \"clipped\"\n  The nearest is \"clipped-text\". `handofflint rules` lists them all.\n"},
		run(nil, "", "rules", "clipped"))
}
