package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/sarif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

// withFindings is a report on a design in which everything is called name.
func withFindings(n int, name string) Input {
	r := &audit.Report{Name: name, ReadinessScore: 70, FileKey: "Key", Baseline: &audit.Changes{}}
	for i := 0; i < n; i++ {
		r.Findings = append(r.Findings, finding.Finding{
			ID: fmt.Sprint("misspelling-", i), NodeID: "1:2", NodeName: name, AuditTool: "copy", Rule: "misspelling", Severity: finding.High,
			Message: name, Path: name, AlsoOn: []string{"1:2"}, Status: []string{finding.StatusOpen, finding.StatusNew}[i%2],
			Citation: &finding.Citation{Line: 3, Text: name}, FigmaURL: "https://www.figma.com/design/Key?node-id=1-2",
		})
		r.Screens = append(r.Screens, audit.ScreenScore{NodeID: "1:1", Name: name, Page: name})
		r.Unmeasured = append(r.Unmeasured, audit.Unmeasured{NodeID: "1:2", Rule: "insufficient-contrast", Reason: fmt.Sprint("Photo ", i)})
		r.UnusedIgnores = append(r.UnusedIgnores, audit.Ignore{Name: name})
		r.Baseline.Fixed = append(r.Baseline.Fixed, audit.Fixed{Rule: name, NodeName: name, Message: name})
	}
	return Input{Report: r, Scene: scene.New(sketch.Screen(sketch.Text(name, 0, 0, 9, 9).ID("1:2")).File())}
}

func written(t *testing.T, name string, in Input) string {
	format, err := Find(name)
	require.NoError(t, err)
	var out bytes.Buffer
	require.NoError(t, format.Write(&out, in))
	return out.String()
}

func TestGate(t *testing.T) {
	score := func(least float64) *float64 { return &least }
	r := &audit.Report{ReadinessScore: 70, Findings: []finding.Finding{{Severity: finding.High}, {Severity: finding.Low}}}
	for want, gate := range map[string]Gate{
		"Failed: 1 finding at high or above.":                            {},
		"Failed: 2 findings at low or above.":                            {FailOn: finding.Low},
		"Passed: no finding at critical or above.":                       {FailOn: finding.Critical},
		"Passed: nothing is set to fail.":                                {FailOn: FailOnNone},
		"Passed: the score is at least 70.":                              {FailUnder: score(70)},
		"Failed: the score is under 70.1.":                               {FailUnder: score(70.1)},
		"Failed: 1 finding at high or above, and the score is under 85.": {FailOn: finding.High, FailUnder: score(85)},
	} {
		passed, why := gate.Verdict(r)
		assert.Equal(t, want, why)
		assert.Equal(t, strings.HasPrefix(want, "Passed"), passed, want)
	}
}

func TestUnknownFormatListsTheOthers(t *testing.T) {
	_, err := Find("pdf")
	assert.Contains(t, err.Error(), `Invalid format "pdf": use text, json, sarif, junit, markdown`)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestAFailedWriteIsAnError(t *testing.T) {
	for _, format := range Formats() {
		assert.Error(t, format.Write(fullDisk{}, withFindings(2, "Total")), format.Name)
	}
}

func TestTextPassesNoControlToTheTerminalOrTheRunner(t *testing.T) {
	in := withFindings(2, " ::error::a\x1b[2J\u009b\r\n\u202e ##[error]b")
	text := written(t, "text", in)
	assert.NotRegexp(t, `[\x1b\r\x{9b}\x{202e}]|(?m)^\s*::|##\[`, text)
	in.Color = true
	colored := written(t, "text", in)
	assert.Contains(t, colored, "\x1b[1;31mHIGH  misspelling\x1b[0m")
	assert.Equal(t, text, regexp.MustCompile(`\x1b\[[\d;]+m`).ReplaceAllString(colored, ""))
}

func TestJSONIsIndentedForAPerson(t *testing.T) {
	in := withFindings(1, "Total")
	compact := written(t, "json", in)
	in.Terminal = true
	assert.Equal(t, 1, strings.Count(compact, "\n"))
	assert.Contains(t, written(t, "json", in), "\n  \"readinessScore\": 70,\n")
}

func TestJUnitKeepsMarkupAsText(t *testing.T) {
	var read junitSuites
	require.NoError(t, xml.Unmarshal([]byte(written(t, "junit", withFindings(2, `"/><failure>&]]>`+"\x00\x1b"))), &read))
	assert.Equal(t, []int{5, 1, 1}, []int{read.Tests, read.Failures, read.Skipped})
	assert.Equal(t, `New: "/><failure>&]]>  `, read.Suites[1].Cases[1].Failure.Message)
}

func TestSARIFHasItsRequiredFields(t *testing.T) {
	in := withFindings(2, "[Pay](https://example.com)")
	in.Source = "./designs/my app.json"
	text := written(t, "sarif", in)
	log, err := sarif.FromString(text)
	require.NoError(t, err)
	assert.Equal(t, "2.1.0", log.Version)
	run := log.Runs[0]
	assert.Equal(t, "HandOffLint", run.Tool.Driver.Name)
	require.Len(t, run.Results, 2)
	for i, result := range run.Results {
		assert.Equal(t, "misspelling", run.Tool.Driver.Rules[*result.RuleIndex].ID)
		assert.Equal(t, "error", *result.Level)
		assert.Equal(t, []string{"unchanged", "new"}[i], *result.BaselineState)
		assert.Equal(t, "designs/my%20app.json", *result.Locations[0].PhysicalLocation.ArtifactLocation.URI)
		assert.True(t, strings.HasPrefix(*result.Message.Text, `\[Pay\](https://example.com) (1:2): `), *result.Message.Text)
	}
	assert.NotContains(t, text, ":null")
	assert.Len(t, run.Properties["baseline"].(map[string]interface{})["fixed"], 2)
}

func TestACleanSARIFRunHasAnEmptyListOfResults(t *testing.T) {
	var log struct{ Runs []map[string]json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(written(t, "sarif", withFindings(0, "Total"))), &log))
	assert.Equal(t, "[]", string(log.Runs[0]["results"]))
}

func TestMarkdownFitsAComment(t *testing.T) {
	page := written(t, "markdown", withFindings(600, strings.Repeat("@é", 600)))
	assert.LessOrEqual(t, len(page), maxMarkdown)
	assert.Regexp(t, `(?s)### New \(300\).*\| high \|.*\d+ more did not fit here.*Still open \(300\)`, page)
}

func TestMarkdownKeepsAnyTextAsText(t *testing.T) {
	pieces := strings.Fields("* _ ` ``` [ ] ( ) ! < > <b> <!-- | \\ ~~ & &amp; $ # #12 #a0b1c2 @ @team :tada: https://a.example www.a.example a@b.example GH-1 - + a")
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	tags, live := regexp.MustCompile(`</?code>`), regexp.MustCompile(`<|@\w|#\d|:tada:|://|www\.a|GH-1`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, "pieces").([]string), "")
		var out bytes.Buffer
		require.NoError(t, markdown.Convert([]byte("| h |\n|---|\n| "+inert(text)+" |\n"), &out))
		cell := out.String()
		cell = cell[strings.Index(cell, "<td>")+len("<td>") : strings.LastIndex(cell, "</td>")]
		require.NotRegexp(t, live, regexp.MustCompile(`<code>#\w{6}</code>`).ReplaceAllString(cell, " "))
		require.Equal(t, text, strings.ReplaceAll(html.UnescapeString(tags.ReplaceAllString(cell, "")), "\u2060", ""))
	})
}

func BenchmarkFormats(b *testing.B) {
	for _, findings := range []int{100, 1000} {
		in := withFindings(findings, "Checkout / Summary / Total")
		for _, format := range Formats() {
			format := format
			b.Run(fmt.Sprint(format.Name, "/", findings), func(b *testing.B) {
				for i := 0; i < b.N; i++ {
					require.NoError(b, format.Write(io.Discard, in))
				}
			})
		}
	}
}
