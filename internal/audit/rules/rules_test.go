package rules

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

// lint runs one rule on a design.
func lint(t *testing.T, rule *audit.Rule, design *sketch.Layer, adjust ...func(*audit.Options)) *audit.Report {
	t.Helper()
	options := audit.DefaultOptions()
	for _, change := range adjust {
		change(&options)
	}
	report, err := audit.Run(context.Background(), scene.New(design.File()), nil, []*audit.Rule{rule}, options)
	require.NoError(t, err)
	return report
}

// fixture is a design beside what one rule says of it. With no want, the rule must stay silent.
type fixture struct {
	design *sketch.Layer
	// want has a line per finding: its layers' ids, a colon and the message.
	want []string
}

func checkFixtures(t *testing.T, rule *audit.Rule, fixtures map[string]fixture, adjust ...func(*audit.Options)) {
	t.Helper()
	for name, f := range fixtures {
		var got []string
		for _, found := range lint(t, rule, f.design, adjust...).Findings {
			ids := found.NodeID
			for _, id := range found.AlsoOn {
				ids += " " + id
			}
			got = append(got, ids+": "+found.Message)
		}
		assert.Equal(t, f.want, got, name)
	}
}

func finds(design *sketch.Layer, want ...string) fixture { return fixture{design, want} }

func clean(design *sketch.Layer) fixture { return fixture{design: design} }

func TestEveryRuleIsDocumentedOnce(t *testing.T) {
	for _, rule := range All() {
		assert.Same(t, rule, Find(rule.ID))
		for _, text := range []string{rule.Tool, string(rule.Severity), rule.Finds, rule.Why, rule.Mend} {
			assert.NotEmpty(t, text, rule.ID)
		}
	}
}
