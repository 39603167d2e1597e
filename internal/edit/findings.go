package edit

import (
	"encoding/json"
	"fmt"
	"sort"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/guard/hijack"
	"github.com/handofflint/handofflint/internal/intake"
)

const (
	// maxFaults is about what one run can mend within its turns, and an engineer review at once.
	maxFaults    = 50
	maxFaultText = 1000
	findingsHint = "Give the output of `handofflint audit --format json` or `handofflint review --format json`."
)

// Fault is a finding of an audit or a review, cut down to what helps to mend the code.
type Fault struct {
	Kind     string `json:"kind"`
	Layer    string `json:"layer,omitempty"`
	Problem  string `json:"problem"`
	Actual   string `json:"actual,omitempty"`
	Expected string `json:"expected,omitempty"`
	Fix      string `json:"fix,omitempty"`
}

// Findings are the faults of a report that one run takes on, worst first.
type Findings struct {
	Faults []Fault
	// Deferred counts those past the limit, and Screened those whose text tries to command a model.
	Deferred, Screened int
}

// FindingsLimit bounds the file that ParseFindings is given.
func FindingsLimit() intake.Limit {
	return intake.Limit{What: "The findings file", Bytes: 32 * intake.MB, Hint: "Audit one screen at a time."}
}

// ParseFindings reads an audit's report or a review.
func ParseFindings(text []byte) (Findings, error) {
	var report struct {
		Findings    []finding.Finding    `json:"findings"`
		Enrichments []finding.Enrichment `json:"enrichments"`
	}
	if err := json.Unmarshal(text, &report); err != nil {
		return Findings{}, apperr.New(apperr.Invalid, "Cannot read the findings: "+apperr.Printable(apperr.Clip(err.Error(), maxName)), findingsHint)
	}
	if report.Findings == nil && report.Enrichments == nil {
		return Findings{}, apperr.New(apperr.Invalid, `The file has neither "findings" nor "enrichments"`, findingsHint)
	}

	sort.SliceStable(report.Findings, func(i, j int) bool { return report.Findings[i].Severity.Rank() > report.Findings[j].Severity.Rank() })
	var all []Fault
	for _, f := range report.Findings {
		layer := f.Path
		if layer == "" {
			layer = f.NodeName
		}
		all = append(all, Fault{Kind: f.Rule, Layer: layer, Problem: f.Message, Actual: f.Actual, Expected: f.Expected, Fix: f.Fix})
	}
	for _, e := range report.Enrichments {
		all = append(all, Fault{Kind: string(e.Category), Layer: e.NodeName, Problem: e.Description, Fix: e.Suggestion})
	}
	return choose(all)
}

func choose(all []Fault) (chosen Findings, err error) {
	for i, fault := range all {
		switch {
		case fault.Problem == "":
			return Findings{}, apperr.New(apperr.Invalid, fmt.Sprintf("Finding %d does not say what is wrong", i+1), findingsHint)
		case len(chosen.Faults) == maxFaults:
			chosen.Deferred++
		case !fault.screen():
			chosen.Screened++
		default:
			chosen.Faults = append(chosen.Faults, fault)
		}
	}
	if len(chosen.Faults) == 0 && chosen.Screened > 0 {
		return Findings{}, apperr.New(apperr.Invalid, "Every finding has text that addresses the model", "Rename those layers in the design, and audit it again.")
	}
	return chosen, nil
}

// screen shortens the fault's text, and reports whether it may go to the model: whoever can edit the design wrote some of it.
func (f *Fault) screen() bool {
	for _, text := range []*string{&f.Kind, &f.Layer, &f.Problem, &f.Actual, &f.Expected, &f.Fix} {
		if *text = apperr.Clip(*text, maxFaultText); hijack.Check(*text) == hijack.Clear {
			return false
		}
	}
	return true
}
