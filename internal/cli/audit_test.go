package cli

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/sketch"
)

var updateReports = flag.Bool("update-reports", false, "rewrite the expected reports in testdata/audit")

func note(id, text, hex string, y float64) *sketch.Layer {
	return sketch.Text(text, 16, y, 200, 20).ID(id).Fill(hex)
}

// shop is a file of two screens: a checkout with the given layers, and a basket with a typo.
func shop(checkout ...*sketch.Layer) string {
	basket := sketch.Screen(note("3:1", "Free shiping", "#000000", 100)).ID("1:2").Set("name", "Basket").
		Set("devStatus", sketch.Fields{"type": "READY_FOR_DEV"})
	return string(sketch.Document(sketch.Page("Shop", sketch.Screen(checkout...).Column(16), basket)).JSON())
}

func paleShop() string { return shop(note("2:1", "Total", "#bbbbbb", 100)) }

func saveIn(t *testing.T, folder, name, content string) string {
	path := filepath.Join(folder, name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func audited(t *testing.T, design string, args ...string) (int, audit.Report) {
	got := run(nil, design, append([]string{"audit", "-", "--format", "json"}, args...)...)
	var report audit.Report
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report), got.stderr)
	return got.code, report
}

func rulesIn(report audit.Report) (ids []string) {
	for _, f := range report.Findings {
		ids = append(ids, f.Rule)
	}
	return ids
}

const quietTokens = "rules: {raw-color: off}\n"

func TestAuditReportsExactly(t *testing.T) {
	folder := t.TempDir()
	config := saveIn(t, folder, "team.yaml", quietTokens+"baseline: known.json\nignore:\n  - {page: Archive, reason: Not built}\n")
	before := shop(note("2:1", "Total", "#bbbbbb", 100), note("2:3", "Your adress", "#000000", 172))
	after := shop(note("2:1", "Total", "#bbbbbb", 100), note("2:2", "Tax <19%> @anna", "#bbbbbb", 136), note("2:3", "Your address", "#000000", 172))
	require.Equal(t, 0, run(nil, before, "audit", "-", "--config", config, "--write-baseline").code)

	for file, args := range map[string][]string{
		"plain.txt": {"--baseline", ""}, "baseline.txt": nil,
		"baseline.json": {"--format", "json"}, "baseline.xml": {"--format", "junit"}, "baseline.md": {"--format", "Markdown"},
	} {
		got, path := run(nil, after, append([]string{"audit", "-", "--config", config}, args...)...), filepath.Join("testdata", "audit", file)
		if *updateReports {
			saveIn(t, "", path, got.stdout)
		}
		stdout, err := os.ReadFile(path)
		require.NoError(t, err)
		want := outcome{1, string(stdout), "Failed: 1 new finding at high or above.\n"}
		if strings.HasSuffix(file, ".txt") {
			want.stderr = ""
		}
		assert.Equal(t, want, got, "%s: if the change is meant, run go test ./internal/cli -update-reports", file)
	}
}

func TestAuditOfACleanDesign(t *testing.T) {
	assert.Equal(t, outcome{0, "Readiness of Checkout: 100 of 100, ready\nNo findings in 2 layers.\nPassed: no finding at high or above.\n", ""},
		run(nil, string(sketch.Screen(note("2:1", "Total", "#000000", 100)).JSON()), "audit", "-", "--config", saveIn(t, t.TempDir(), "s.yaml", quietTokens)))
}

func TestAuditExitCodes(t *testing.T) {
	for args, want := range map[string]int{
		"": 1, "--fail-on critical": 0, "--fail-on NONE": 0, "--fail-under 50": 0, "--fail-under 90": 1, "--fail-under 50 --fail-on high": 1,
		"--node 1:2": 0, "--node 1-2 --fail-on medium": 1, "--ready-for-dev": 0,
	} {
		code, _ := audited(t, paleShop(), strings.Fields(args)...)
		assert.Equal(t, want, code, args)
	}
}

func TestAuditFlagsWinOverTheSettings(t *testing.T) {
	folder := t.TempDir()
	saveIn(t, folder, "words.txt", "shiping\n")
	config := saveIn(t, folder, "team.yaml",
		quietTokens+"layoutHandoffProfile: fixed-size\ncontrastLevel: standard\nreadyForDev: true\nfailUnder: 100\ndictionary: words.txt\n")
	design := shop(note("2:1", "Total", "#888888", 100))

	code, report := audited(t, design, "--config", config)
	assert.Equal(t, []interface{}{0, "fixed-size", 1, 0}, []interface{}{code, report.LayoutHandoffProfile, len(report.Screens), len(report.Findings)})

	code, report = audited(t, design, "--config", config, "--ready-for-dev=false", "--contrast-level", "AA", "--profile", "flexible-layout", "--fail-under", "0")
	assert.Equal(t, []interface{}{0, "flexible-layout", 2}, []interface{}{code, report.LayoutHandoffProfile, len(report.Screens)})
	assert.Equal(t, []string{"insufficient-contrast"}, rulesIn(report))
}

func TestAuditGridAndExportFlags(t *testing.T) {
	export := []sketch.Fields{{"format": "PNG", "constraint": sketch.Fields{"type": "SCALE", "value": 2}}}
	design := shop(note("2:1", "Total", "#000000", 100), sketch.Rect("Hero", 16, 136, 300, 200, "#336699").Set("exportSettings", export))
	_, report := audited(t, design)
	assert.NotSubset(t, rulesIn(report), []string{"off-grid-spacing"})
	assert.NotSubset(t, rulesIn(report), []string{"raster-below-min-scale"})
	_, report = audited(t, design, "--grid-base", "5", "--export-quality", "3")
	assert.Subset(t, rulesIn(report), []string{"off-grid-spacing", "raster-below-min-scale"})
}

func TestAuditThatCannotRunPrintsNoReport(t *testing.T) {
	folder := t.TempDir()
	design := saveIn(t, folder, "design.json", paleShop())
	config := saveIn(t, folder, "team.yaml", "version: 1\ngridbase: 8\n")
	for want, args := range map[string][]string{
		config + ":2: unknown key \"gridbase\"\n  The nearest is \"gridBase\".": {"--config", config},
		"Cannot read the settings file gone.yaml: no such file":                 {"--config", "gone.yaml"},
		"Cannot read the baseline gone.json: no such file":                      {"--baseline", "gone.json"},
		design + " is not a baseline\n":                                         {"--baseline", design},
		design + " is not a baseline, so it was not overwritten":                {"--baseline", design, "--write-baseline"},
		`invalid argument "hihg" for "--fail-on" flag: use one of critical,`:    {"--fail-on", "hihg"},
		"--fail-under must be from 0 to 100":                                    {"--fail-under", "NaN"},
		"Invalid gridBase 0":                                                    {"--grid-base", "0"},
	} {
		got := run(nil, "", append([]string{"audit", design}, args...)...)
		assert.Equal(t, []interface{}{2, ""}, []interface{}{got.code, got.stdout}, want)
		assert.Contains(t, got.stderr, "handofflint: "+want)
	}
	kept, err := os.ReadFile(design)
	require.NoError(t, err)
	assert.Equal(t, paleShop(), string(kept))
}

func TestAFailedAuditKeepsTheBaseline(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ci", "known.json")
	require.Equal(t, 0, run(nil, paleShop(), "audit", "-", "--baseline", path, "--write-baseline").code)
	require.Equal(t, 2, run(nil, paleShop()[:200], "audit", "-", "--baseline", path, "--write-baseline").code)

	// As an editor on Windows would save it.
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	saveIn(t, "", path, "\ufeff"+strings.ReplaceAll(string(saved), "\n", "\r\n"))
	code, report := audited(t, paleShop(), "--baseline", path, "--fail-on", "low")
	assert.Equal(t, 0, code)
	assert.Equal(t, &audit.Changes{Open: len(report.Findings), Fixed: []audit.Fixed{}}, report.Baseline)
}

func TestShellCompletion(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		got := run(nil, "", "completion", shell)
		assert.Equal(t, 0, got.code)
		assert.Contains(t, got.stdout, "__complete", shell)
	}
	assert.Equal(t, "critical\nhigh\nmedium\nlow\nnone\n:4\n", run(nil, "", "__complete", "audit", "--fail-on", "").stdout)
	assert.Contains(t, run(nil, "", "__complete", "rules", "").stdout, "\nmisspelling\tA misspelt English word")
}
