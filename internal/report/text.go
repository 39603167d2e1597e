package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
)

type textWriter struct {
	*bufio.Writer
	Input
}

// writeText ends with the summary, which is what a terminal leaves in view.
func writeText(w io.Writer, in Input) error {
	t := textWriter{bufio.NewWriter(w), in}
	for _, p := range parts(in.Report) {
		t.findings(p)
	}
	for _, l := range in.lists() {
		t.list(l)
	}
	if screens := worstScreensFirst(in.Report); len(screens) > 0 {
		t.line(0, "Screens", color.Bold)
		for _, s := range screens {
			t.line(1, fmt.Sprintf("%5.1f  %s, %s", s.ReadinessScore, screenName(s), count(s.Findings, "finding")))
		}
		t.line(0, "")
	}
	t.summary()
	return t.Flush()
}

// line is the one way out, so no control character of the design's reaches the terminal.
func (t textWriter) line(depth int, text string, style ...color.Attribute) {
	text = strings.ReplaceAll(apperr.Printable(text), "##[", "## [")
	// In a CI log, that mark and this one would be commands to the runner.
	if plain := strings.TrimSpace(text); strings.HasPrefix(plain, "::") {
		text = ": " + plain[1:]
	}
	if t.Color && len(style) > 0 {
		paint := color.New(style...)
		paint.EnableColor()
		text = paint.Sprint(text)
	}
	// A failed write shows in Flush.
	_, _ = t.WriteString(strings.Repeat("  ", depth) + text + "\n")
}

func (t textWriter) findings(p part) {
	if p.title != "" && len(p.findings) > 0 {
		t.line(0, p.title, color.Bold, color.Underline)
		t.line(0, "")
	}
	for i, f := range p.findings {
		if i == 0 || f.Rule != p.findings[i-1].Rule || f.Severity != p.findings[i-1].Severity {
			t.line(0, strings.ToUpper(string(f.Severity))+"  "+f.Rule, color.Bold, severityColor(f.Severity))
		}
		t.line(1, labelled(place(f), f.NodeID), color.Bold)
		t.line(2, f.Message)
		for _, detail := range t.details(f) {
			t.line(2, detail, color.Faint)
		}
		if f.FigmaURL != "" {
			t.line(2, f.FigmaURL, color.Faint)
		}
		t.line(0, "")
	}
}

func severityColor(severity finding.Severity) color.Attribute {
	switch severity {
	case finding.Low:
		return color.FgCyan
	case finding.Medium:
		return color.FgYellow
	}
	return color.FgRed
}

func (t textWriter) list(l list) {
	if len(l.lines) == 0 {
		return
	}
	t.line(0, l.title, color.Bold)
	for _, line := range l.lines {
		t.line(1, line)
	}
	t.line(0, "")
}

func (t textWriter) summary() {
	r := t.Report
	t.line(0, "Readiness of "+designName(r)+": "+scorePhrase(r.ReadinessScore),
		color.Bold, [...]color.Attribute{color.FgGreen, color.FgYellow, color.FgRed}[band(r.ReadinessScore)])
	t.line(0, tally(r))
	for _, note := range notes(r) {
		t.line(0, note)
	}
	_, verdict := t.Gate.Verdict(r)
	t.line(0, verdict, color.Bold)
}
