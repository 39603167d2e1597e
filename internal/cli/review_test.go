package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/vision"
)

const (
	goldenDir   = "../../golden"
	signupNodes = goldenDir + "/form-signup/nodes.json"
	signupImage = goldenDir + "/form-signup/image.png"
	signupClaim = `{"enrichments": [
		{"nodeId": "21:1", "violationCategory": "typography_anomaly", "perceptualFlawDescription": "'Pasword' is misspelled."},
		{"nodeId": "21:2", "violationCategory": "hierarchy_clash", "perceptualFlawDescription": "It feels\u001b[2J loud.", "codegenPromptSuggestion": "Shrink it."},
		{"nodeId": "9:99", "violationCategory": "symmetry_break", "perceptualFlawDescription": "The icons are uneven."}]}`
)

func withModel(t *testing.T, turns ...geminitest.Turn) map[string]string {
	return map[string]string{"GOOGLE_GEMINI_BASE_URL": geminitest.New(t, turns...).URL, "GEMINI_API_KEY": "key"}
}

func TestReviewShowsFindingsDropsAndTheFunnel(t *testing.T) {
	env := withModel(t, geminitest.Use(vision.SubmitTool, signupClaim))
	assert.Equal(t, outcome{0, `CONFIRMED  typography_anomaly, measured, and seen by the model
  Pasword (21:18)
    "Pasword" looks misspelt.
    Fix: Write "Password".
    Evidence: Measured by the rule misspelling: found Pasword, expected Password

UNCHECKED  hierarchy_clash, from the model
  Create your account (21:2)
    It feels [2J loud.
    Fix: Shrink it.
    Evidence: The layer is visible; the file holds nothing that tests the claim

Claims that were dropped
  ghost-node (9:99)  The icons are uneven.
    Node ID not found in the Figma file

2 findings, 1 confirmed by the file.
gemini-3.8-flash made 3 claims in 1 turn and 1000 tokens: 2 on real layers, 2 kept.
`, ""}, run(env, "", "review", signupNodes, "--image", signupImage))
}

func TestReviewWithoutAKeySaysSo(t *testing.T) {
	got := run(nil, "", "review", "sample", "--format", "json")
	var review vision.Review
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &review))
	assert.Equal(t, vision.ReviewerStructure, review.Reviewer)
	assert.NotEmpty(t, review.Enrichments)
	assert.Contains(t, got.stderr, "no Gemini key")
	assert.Equal(t, 0, got.code)

	assert.Equal(t, 1, run(nil, "", "review", "sample", "--fail-on", "confirmed").code)
	assert.Equal(t, 0, run(nil, "", "review", goldenDir+"/form-shipping/nodes.json", "--fail-on", "any").code)
	assert.Equal(t, 2, run(nil, "", "review", "sample", "--reviewer", "gemini").code)
}

func TestAReviewThatIsCutShortPrintsNoFindings(t *testing.T) {
	got := run(withModel(t, geminitest.Finish("MAX_TOKENS")), "", "review", "sample")
	assert.Equal(t, 2, got.code)
	assert.Empty(t, got.stdout)
}

func TestVerifyAddsNoFindingsOfItsOwn(t *testing.T) {
	assert.JSONEq(t, `{"enrichments": [], "dropped": [], "funnel": {"claimed": 0, "grounded": 0, "kept": 0}}`, run(nil, "[]", "verify", signupNodes, "-").stdout)

	file := filepath.Join(t.TempDir(), "claims.json")
	require.NoError(t, os.WriteFile(file, []byte("\ufeff"+signupClaim), 0o600))
	got := run(nil, "", "verify", signupNodes, file)
	assert.Equal(t, got, run(nil, signupClaim, "verify", signupNodes, "-"))
	assert.Equal(t, 0, got.code)
	assert.Contains(t, got.stdout, `"citedNodeId": "21:1"`)
	assert.Contains(t, got.stdout, `"kept": 2`)

	for _, args := range [][]string{{signupNodes, "-"}, {"-", "-"}, {signupNodes, "absent.json"}} {
		got = run(nil, signupClaim[:60], append([]string{"verify"}, args...)...)
		assert.Equal(t, 2, got.code, args)
		assert.Empty(t, got.stdout)
	}
}

func TestEvalMarksScriptedRunsAndExitsByTheThresholds(t *testing.T) {
	assert.Equal(t, outcome{0, `Precision / recall   Runs         Before the filter   After the filter   With measured findings
chat-travel          2 scripted    42% /  75%         100% / 100%        100% / 100%
Total                2 scripted    42% /  75%         100% / 100%        100% / 100%

Of 7 scripted claims, the filter kept 4 (dropped: auto-layout 1, duplicate 1, ghost-node 1).
Scripted runs measure the pipeline, not a model.
Passed: after the filter, the dataset asks for 90% precision and 75% recall.
`, ""}, run(nil, "", "eval", goldenDir, "--case", "chat-travel"))

	got := run(nil, "", "eval", goldenDir, "--case", "chat-travel", "--without", "ghost-node", "--format", "json")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stdout, `"passed": false`)
	assert.Equal(t, 2, run(nil, "", "eval", t.TempDir()).code)
	assert.Equal(t, 2, run(nil, "", "eval", goldenDir, "--case", "absent").code)
}

func TestEvalAddThenRecord(t *testing.T) {
	dir := t.TempDir()
	saved, err := os.ReadFile(signupNodes)
	require.NoError(t, err)
	got := run(nil, string(saved), "eval", "add", "-", "--image", signupImage, "--dir", dir)
	assert.Equal(t, filepath.Join(dir, "create-account")+"\n", got.stdout, got.stderr)
	assert.Equal(t, 0, run(nil, "", "eval", "add", "sample", "--dir", dir, "--name", "sample").code)
	assert.Equal(t, 2, run(nil, "", "eval", dir, "--record").code, "recording needs a key")

	got = run(withModel(t, geminitest.Use(vision.SubmitTool, signupClaim)), "", "eval", dir, "--record", "--case", "create-account")
	assert.Contains(t, got.stdout, "1 recorded     0% /   0%          50% / 100%", got.stderr)
	assert.Contains(t, run(nil, "", "eval", dir).stdout, "Not scored, for want of a run: sample.")
}
