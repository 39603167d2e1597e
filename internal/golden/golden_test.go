package golden

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
	"github.com/handofflint/handofflint/internal/vision"
)

var ctx = context.Background()

func open(t *testing.T, dir string) *Dataset {
	dataset, err := Open(ctx, dir)
	require.NoError(t, err)
	return dataset
}

func TestTheDatasetPassesAndTheFilterIsWhy(t *testing.T) {
	e, err := open(t, "../../golden").Evaluate(ctx, "")
	require.NoError(t, err)
	assert.True(t, e.Passed, "%+v", e.Totals)
	assert.Empty(t, e.Unrun)
	total := e.Totals[0]
	assert.Less(t, total.Before.Rates().Precision, e.Thresholds.Precision)
	assert.GreaterOrEqual(t, total.Review.Rates().Precision, e.Thresholds.Precision, "the measured findings add no noise")
}

func TestTheDatasetFailsWithAnyFactCheckOff(t *testing.T) {
	dataset := open(t, "../../golden")
	for _, check := range factcheck.Switches() {
		e, err := dataset.Evaluate(ctx, factcheck.Check(check))
		require.NoError(t, err)
		assert.False(t, e.Passed, check)
	}
}

func TestTheDatasetCoversEveryProfileAndCategory(t *testing.T) {
	dataset := open(t, "../../golden")
	profiles, categories, clean := map[string]bool{}, map[finding.Category]bool{}, 0
	for _, c := range dataset.Cases {
		if profiles[c.Profile] = true; len(c.Faults) == 0 {
			clean++
		}
		for _, fault := range c.Faults {
			categories[fault.Category] = true
		}
	}
	assert.GreaterOrEqual(t, len(dataset.Cases), 12)
	assert.GreaterOrEqual(t, clean, 3)
	assert.Len(t, profiles, len(vision.Profiles()))
	assert.Len(t, categories, len(finding.Categories()))
}

func TestAFaultIsFoundOnceAndOnlyInItsCategory(t *testing.T) {
	design := scene.New(sketch.Screen(sketch.Text("One", 0, 0, 9, 9).ID("2:1"), sketch.Text("Two", 0, 20, 9, 9).ID("2:2")).File())
	c := Case{Faults: []Fault{{finding.VisualClipping, []string{"2:1"}, "cut"}, {finding.SymmetryBreak, []string{"2:2"}, "uneven"}}}
	on := func(id string) finding.Enrichment {
		return finding.Enrichment{Claim: finding.Claim{NodeID: id, Category: finding.VisualClipping, Description: "Cut."}}
	}
	tally, wrong, missed := c.tally(design, []finding.Enrichment{on("2-1"), on("2:1"), on("2:2"), on("9:9")})
	assert.Equal(t, Rates{Precision: 0.25, Recall: 0.5}, tally.Rates())
	assert.Equal(t, []string{"2:1: Cut.", "2:2: Cut.", "9:9: Cut."}, wrong)
	assert.Equal(t, []string{"2:2: uneven"}, missed)
}

func addSample(t *testing.T) (dir string, c *Case) {
	dir = t.TempDir()
	c, err := Add(ctx, dir, Draft{Name: "mine", Design: sample.JSON(), Image: sample.PNG()})
	require.NoError(t, err)
	return dir, c
}

func TestACaseIsAddedRecordedAndReplayed(t *testing.T) {
	dir, c := addSample(t)
	_, err := open(t, dir).Evaluate(ctx, "")
	assert.EqualError(t, err, "The dataset has no runs to replay")

	model := geminitest.New(t, geminitest.Overloaded(), geminitest.Say("Let me look."), geminitest.Use(vision.SubmitTool, string(sample.Claims())))
	require.NoError(t, c.Record(ctx, model.Client()))
	require.NoError(t, c.Record(ctx, model.Client()))
	assert.Error(t, c.Record(ctx, geminitest.New(t, geminitest.DailyQuota()).Client()))

	dataset := open(t, dir)
	runs := dataset.Cases[0].Runs
	require.Len(t, runs, 2, "a review that fails saves nothing")
	assert.Equal(t, []string{Recorded, "Let me look.", vision.SubmitTool}, []string{runs[0].Origin, runs[0].Turns[0].Text, runs[0].Turns[1].Calls[0].Name})
	e, err := dataset.Evaluate(ctx, "")
	require.NoError(t, err)
	assert.Equal(t, Recorded, e.Totals[0].Origin)
	assert.Equal(t, 1.0, e.Totals[0].Review.Rates().Recall, "the measured findings are its first faults")
	assert.Less(t, e.Totals[0].After.Findings, e.Totals[0].Before.Findings)
}

func TestAddNeverOverwritesOrLeavesItsFolder(t *testing.T) {
	dir, _ := addSample(t)
	for name, want := range map[string]string{"mine": "already there", "../out": "cannot name a case", "..": "cannot name a case"} {
		_, err := Add(ctx, dir, Draft{Name: name, Design: sample.JSON(), Image: sample.PNG()})
		require.Error(t, err)
		assert.Contains(t, err.Error(), want)
	}
	_, err := Add(ctx, dir, Draft{Design: sample.JSON()})
	assert.EqualError(t, err, "A case needs the frame's render")
}

func TestAMistakeInACaseNamesItsFile(t *testing.T) {
	const submitted = `{"origin": "scripted", "turns": [{"calls": [{"name": "submit_findings", "args": {"enrichments": []}}]}]}`
	for _, mistake := range []struct{ file, content, want string }{
		{"meta.json", `{"version": 2}`, "its version is 2"},
		{"meta.json", `{"version": 1, "layoutProfile": "poster"}`, "layoutProfile"},
		{"expected.json", `{"fault": []}`, `unknown field "fault"`},
		{"expected.json", `{}`, `no "faults"`},
		{"expected.json", `{"faults": [{"violationCategory": "typo", "nodeIds": ["1:1"]}]}`, "fault 1 needs"},
		{"expected.json", `{"faults": [{"violationCategory": "symmetry_break", "nodeIds": ["9:999"]}]}`, `no layer "9:999"`},
		{"runs/run-01.json", strings.Replace(submitted, "scripted", "live", 1), "its origin"},
		{"runs/run-01.json", `{"origin": "scripted", "turns": [{"text": "Hm."}]}`, "does not end with a call of submit_findings"},
		{"../dataset.json", `{"version": 1}`, "thresholds"},
	} {
		dir, c := addSample(t)
		require.NoError(t, write(c.path("runs/run-01.json"), []byte(submitted)))
		require.NoError(t, os.WriteFile(c.path(mistake.file), []byte(mistake.content), 0o600))
		dataset, err := Open(ctx, dir)
		if err == nil {
			_, err = dataset.Evaluate(ctx, "")
		}
		require.Error(t, err, mistake.content)
		assert.Contains(t, err.Error(), filepath.Base(mistake.file))
		assert.Contains(t, err.Error(), mistake.want)
	}
}

func TestTheDocsShowTodaysScores(t *testing.T) {
	page, err := os.ReadFile("../../docs/golden.md")
	require.NoError(t, err)
	e, err := open(t, "../../golden").Evaluate(ctx, "")
	require.NoError(t, err)
	for _, tally := range []Tally{e.Totals[0].Before, e.Totals[0].After, e.Totals[0].Review} {
		assert.Contains(t, string(page), fmt.Sprintf("| %d%% | %d%% |", 100*tally.Right/tally.Findings, 100*tally.Right/tally.Faults))
	}
}
