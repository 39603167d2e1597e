package report

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

// FailOnNone is the Gate.FailOn that lets every finding through.
const FailOnNone finding.Severity = "none"

// Gate decides whether a report passes. The zero value fails on a high finding.
type Gate struct {
	// FailOn is the mildest severity that fails. If it is empty and there is a FailUnder, the score alone decides.
	FailOn finding.Severity
	// FailUnder is the lowest score that passes, or nil.
	FailUnder *float64
}

func (g Gate) failOn() finding.Severity {
	switch {
	case g.FailOn != "":
		return g.FailOn
	case g.FailUnder != nil:
		return FailOnNone
	}
	return finding.High
}

// Blocks reports whether the finding fails the gate. One that the baseline knows never does.
func (g Gate) Blocks(f *finding.Finding) bool {
	return g.failOn() != FailOnNone && f.Status != finding.StatusOpen && f.Severity.Rank() >= g.failOn().Rank()
}

func (g Gate) scoreTooLow(r *audit.Report) bool {
	return g.FailUnder != nil && r.ReadinessScore < *g.FailUnder
}

// Verdict says whether the report passes, and why in a sentence.
func (g Gate) Verdict(r *audit.Report) (passed bool, why string) {
	blocking, noun := 0, "finding"
	for i := range r.Findings {
		if g.Blocks(&r.Findings[i]) {
			blocking++
		}
	}
	if r.Baseline != nil {
		noun = "new finding"
	}
	var met, unmet []string
	if level := " at " + string(g.failOn()) + " or above"; blocking > 0 {
		unmet = append(unmet, count(blocking, noun)+level)
	} else if g.failOn() != FailOnNone {
		met = append(met, "no "+noun+level)
	}
	if g.scoreTooLow(r) {
		unmet = append(unmet, fmt.Sprintf("the score is under %v", *g.FailUnder))
	} else if g.FailUnder != nil {
		met = append(met, fmt.Sprintf("the score is at least %v", *g.FailUnder))
	}
	switch {
	case len(unmet) > 0:
		return false, "Failed: " + strings.Join(unmet, ", and ") + "."
	case len(met) > 0:
		return true, "Passed: " + strings.Join(met, ", and ") + "."
	}
	return true, "Passed: nothing is set to fail."
}
