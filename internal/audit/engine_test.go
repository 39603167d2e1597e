package audit

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/sketch"
)

// byName finds a fault on each layer named "SEVERITY KEY".
var byName = &Rule{ID: "by-name", Tool: "test", Severity: finding.Low, Run: func(p *Pass) {
	for _, l := range p.Screen.Shown {
		if words := strings.Fields(l.Name); len(words) == 2 && finding.Severity(words[0]).Rank() > 0 {
			p.Report(l, l.Name, func() Detail { return Detail{Message: "Found.", Fix: "Mend it.", Severity: finding.Severity(words[0])} })
		}
	}
}}

func faulty(name string) *sketch.Layer { return sketch.Rect(name, 0, 100, 80, 80, "#000000") }

func screenWith(names ...string) *sketch.Layer {
	screen := sketch.Frame("Screen", 0, 0, 375, 812)
	for _, name := range names {
		screen.Add(faulty(name))
	}
	return screen
}

func audited(t *testing.T, design *sketch.Layer, adjust ...func(*Options)) *Report {
	t.Helper()
	options := DefaultOptions()
	for _, change := range adjust {
		change(&options)
	}
	report, err := Run(context.Background(), scene.New(design.File()), nil, []*Rule{byName}, options)
	require.NoError(t, err)
	return report
}

func TestRepeatsAreOneFindingAndTheWorstComeFirst(t *testing.T) {
	first, second := screenWith().Add(faulty("low a").ID("2:1"), faulty("high b").ID("2:2")), screenWith().Add(faulty("low a").ID("3:1"))
	report := audited(t, sketch.Page("App", first, second), func(o *Options) { o.Link = func(id string) string { return "link " + id } })
	require.Len(t, report.Findings, 2)
	high, low := report.Findings[0], report.Findings[1]
	assert.Equal(t, []string{"2:2", "link 2:2", "Found. Mend it.", "Screen / high b"}, []string{high.NodeID, high.FigmaURL, high.Message, high.Path})
	assert.Equal(t, []string{"3:1"}, low.AlsoOn)
	assert.Equal(t, []float64{77.8, 98.9}, []float64{report.Screens[0].ReadinessScore, report.Screens[1].ReadinessScore})
	assert.Equal(t, low.ID, audited(t, second).Findings[0].ID, "an id outlives the mending of its first layer")
}

func TestSettingsChangeSeveritiesAndSilenceLayers(t *testing.T) {
	design := sketch.Page("Drafts [old]", screenWith("low a").Add(sketch.Frame("Ad / Banner", 0, 0, 200, 200).ID("2:1").Add(faulty("low b"))))
	for name, c := range map[string]struct {
		ignore Ignore
		left   int
	}{
		"rule": {Ignore{Rule: "by-name"}, 0}, "inside a layer": {Ignore{Layer: "2:1"}, 1}, "name": {Ignore{Name: "ad*"}, 1},
		"page": {Ignore{Page: "drafts [old]"}, 0}, "all fields must match": {Ignore{Layer: "2:1", Rule: "other"}, 2},
	} {
		c := c
		report := audited(t, design, func(o *Options) { o.Ignores = []Ignore{c.ignore} })
		assert.Len(t, report.Findings, c.left, name)
		assert.Equal(t, 2-c.left, report.Ignored, name)
		assert.Equal(t, c.left == 2, len(report.UnusedIgnores) == 1, name)
	}
	severity := func(s finding.Severity) func(*Options) {
		return func(o *Options) { o.Severities = map[string]finding.Severity{"by-name": s} }
	}
	assert.Equal(t, finding.Critical, audited(t, design, severity(finding.Critical)).Findings[0].Severity)
	assert.Equal(t, 100.0, audited(t, design, severity(finding.Off)).ReadinessScore)
}

func TestReadyForDevNarrowsTheAudit(t *testing.T) {
	ready := sketch.Fields{"type": "READY_FOR_DEV"}
	section := sketch.Shape("SECTION", "Flow", 0, 0, 900, 900).Set("devStatus", ready).Add(screenWith("low b"))
	report := audited(t, sketch.Page("App", screenWith("low a").Set("devStatus", ready), section, screenWith("high c")), func(o *Options) { o.ReadyForDev = true })
	assert.Len(t, report.Findings, 2)
	assert.Len(t, report.Screens, 2)
}

func TestNothingToAuditIsNoCleanReport(t *testing.T) {
	readyOnly := DefaultOptions()
	readyOnly.ReadyForDev = true
	_, err := Run(context.Background(), scene.New(screenWith().File()), nil, nil, readyOnly)
	assert.EqualError(t, err, "No frame is marked ready for dev")
	_, err = Run(context.Background(), scene.New(sketch.Document(sketch.Page("Empty")).File()), nil, nil, DefaultOptions())
	assert.EqualError(t, err, "The design has no visible layers to audit")
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	_, err = Run(cancelled, scene.New(screenWith().File()), nil, nil, DefaultOptions())
	assert.ErrorIs(t, err, context.Canceled)
}
