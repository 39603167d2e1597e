package sample

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/rules"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

func load(t *testing.T) *scene.Scene {
	file, err := figma.Decode(JSON())
	require.NoError(t, err)
	return scene.New(file)
}

func TestTheAuditFindsThePlantedFaults(t *testing.T) {
	design := load(t)
	render, err := scene.NewRender(design.Find(NodeID), PNG())
	require.NoError(t, err)
	assert.Equal(t, [2]int{780, 1688}, [2]int{render.Width, render.Height})

	report, err := audit.Run(context.Background(), design, render, rules.All(), audit.DefaultOptions())
	require.NoError(t, err)
	var found []string
	for _, f := range report.Findings {
		found = append(found, f.Rule+" on "+f.NodeName)
	}
	assert.Subset(t, found, []string{
		"insufficient-contrast on Cancellation note",
		"clipped-text on Offer name",
		"misspelling on Extra note",
		"uneven-peers on Guests tile",
		"competing-primary-actions on Pay button",
		"off-grid-spacing on Price breakdown",
		"default-layer-name on Frame 12",
		"hidden-nested-layer on Winter sale banner",
	})
}

func TestFiveClaimsBecomeFourAndThenTwo(t *testing.T) {
	claims, err := factcheck.Decode(Claims())
	require.NoError(t, err)
	result := factcheck.Verify(load(t), claims)
	assert.Equal(t, finding.Funnel{Claimed: 5, Grounded: 4, Kept: 2}, result.Funnel)
	var reasons []string
	for _, dropped := range result.Dropped {
		reasons = append(reasons, dropped.Reason)
	}
	assert.Equal(t, []string{"ghost-node", "auto-layout", "hidden-text"}, reasons)
}
