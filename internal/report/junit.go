package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func (all *junitSuites) add(suiteName string, c junitCase) {
	var suite *junitSuite
	for _, known := range all.Suites {
		if known.Name == suiteName {
			suite = known
		}
	}
	if suite == nil {
		suite = &junitSuite{junitCounts: junitCounts{Name: suiteName}}
		all.Suites = append(all.Suites, suite)
	}
	c.Name, c.Class = apperr.Printable(c.Name), "handofflint."+apperr.Printable(c.Class)
	suite.Cases = append(suite.Cases, c)
	for _, counts := range [...]*junitCounts{&all.junitCounts, &suite.junitCounts} {
		counts.Tests++
		if c.Failure != nil {
			counts.Failures++
		} else if c.Skipped != nil {
			counts.Skipped++
		}
	}
}

// writeJUnit has a failure only where the gate fails, so that a test reporter agrees with the exit code.
// The other findings are skipped cases, and the fixed ones pass.
func writeJUnit(w io.Writer, in Input) error {
	r := in.Report
	all := junitSuites{junitCounts: junitCounts{Name: "HandOffLint: " + apperr.Printable(designName(r))}}

	summary := append([]string{scorePhrase(r.ReadinessScore) + ".", tally(r)}, notes(r)...)
	for _, s := range worstScreensFirst(r) {
		summary = append(summary, fmt.Sprint(screenName(s), ": ", s.ReadinessScore))
	}
	score := junitCase{Name: "readiness score", Class: "score", Output: printableLines(append(summary, in.unmeasured()...))}
	if in.Gate.scoreTooLow(r) {
		score.Failure = &junitOutcome{Message: fmt.Sprintf("The score is %v, under %v.", r.ReadinessScore, *in.Gate.FailUnder)}
	}
	all.add("score", score)

	for i := range r.Findings {
		all.add(r.Findings[i].AuditTool, in.junitCase(&r.Findings[i]))
	}
	if r.Baseline != nil {
		for _, f := range r.Baseline.Fixed {
			all.add("fixed", junitCase{Name: caseName(f.NodeName, f.NodeID, f.ID), Class: f.Rule, Output: apperr.Printable("Fixed: " + f.Message)})
		}
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

// caseName ends with the finding's id, since reporters merge cases of one name and a layer may have two typos.
func caseName(layer, layerID, findingID string) string {
	return labelled(layer, layerID) + " " + findingID
}

func (in Input) junitCase(f *finding.Finding) junitCase {
	status := map[string]string{finding.StatusNew: "New: ", finding.StatusOpen: "Still open: "}[f.Status]
	lines := append([]string{labelled(place(f), f.NodeID), f.Message}, in.details(f)...)
	outcome := &junitOutcome{Message: status + apperr.Printable(f.Message), Text: printableLines(append(lines, f.FigmaURL))}
	c := junitCase{Name: caseName(f.NodeName, f.NodeID, f.ID), Class: f.Rule}
	if in.Gate.Blocks(f) {
		outcome.Type, c.Failure = string(f.Severity), outcome
	} else {
		c.Skipped = outcome
	}
	return c
}

func printableLines(lines []string) string {
	for i, line := range lines {
		lines[i] = apperr.Printable(line)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
