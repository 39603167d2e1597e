package golden

import (
	"context"
	"encoding/json"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/vision"
)

// Rates are shares from 0 to 1.
type Rates struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
}

// Tally counts findings against known faults, over any number of runs. A second finding of one fault is not right.
type Tally struct {
	Findings int `json:"findings"`
	Right    int `json:"right"`
	Faults   int `json:"faults"`
}

// Rates are 1 where there was nothing to get wrong.
func (t Tally) Rates() Rates {
	share := func(whole int) float64 {
		if whole == 0 {
			return 1
		}
		return float64(t.Right) / float64(whole)
	}
	return Rates{share(t.Findings), share(t.Faults)}
}

// MarshalJSON adds the rates.
func (t Tally) MarshalJSON() ([]byte, error) {
	type counts Tally
	return json.Marshal(struct {
		counts
		Rates
	}{counts(t), t.Rates()})
}

func (t *Tally) add(more Tally) {
	t.Findings, t.Right, t.Faults = t.Findings+more.Findings, t.Right+more.Right, t.Faults+more.Faults
}

// Score is how the runs of one origin fare, on one case or on all.
type Score struct {
	Case   string `json:"case,omitempty"`
	Origin string `json:"origin"`
	Runs   int    `json:"runs"`
	// Before is the model's claims, After those that the filter kept, and Review those with the measured findings.
	Before Tally `json:"before"`
	After  Tally `json:"after"`
	Review Tally `json:"review"`
	// Dropped counts the claims by the reason for their drop.
	Dropped map[string]int `json:"dropped"`
	// Wrong and Missed describe the review's false findings and the faults that it lacks.
	Wrong  []string `json:"wrong,omitempty"`
	Missed []string `json:"missed,omitempty"`
}

func (s *Score) add(more Score) {
	s.Runs += more.Runs
	s.Before.add(more.Before)
	s.After.add(more.After)
	s.Review.add(more.Review)
	for reason, count := range more.Dropped {
		s.Dropped[reason] += count
	}
}

// Evaluation is a dataset's scores. Scripted and recorded runs are never added up, and each total must pass.
type Evaluation struct {
	Passed     bool    `json:"passed"`
	Thresholds Rates   `json:"thresholds"`
	Cases      []Score `json:"cases"`
	Totals     []Score `json:"totals"`
	// Unrun names the cases that have no run yet.
	Unrun []string `json:"unrun"`
}

// Evaluate replays every run. Without is empty, or the fact-check to switch off.
func (d *Dataset) Evaluate(ctx context.Context, without factcheck.Check) (*Evaluation, error) {
	e := &Evaluation{Passed: true, Thresholds: d.Thresholds, Unrun: []string{}}
	for _, c := range d.Cases {
		scores, err := c.evaluate(ctx, without)
		if err != nil {
			return nil, err
		}
		if e.Cases = append(e.Cases, scores...); len(scores) == 0 {
			e.Unrun = append(e.Unrun, c.Name)
		}
	}
	if len(e.Cases) == 0 {
		return nil, apperr.New(apperr.Invalid, "The dataset has no runs to replay", "Ask the model for some with: handofflint eval --record")
	}
	for _, origin := range []string{Scripted, Recorded} {
		total := Score{Origin: origin, Dropped: map[string]int{}}
		for _, score := range e.Cases {
			if score.Origin == origin {
				total.add(score)
			}
		}
		if rates := total.After.Rates(); total.Runs > 0 {
			e.Totals = append(e.Totals, total)
			e.Passed = e.Passed && rates.Precision >= d.Thresholds.Precision && rates.Recall >= d.Thresholds.Recall
		}
	}
	return e, nil
}

func (c *Case) evaluate(ctx context.Context, without factcheck.Check) (scores []Score, err error) {
	request, design, err := c.request(ctx)
	if err != nil {
		return nil, err
	}
	for _, origin := range []string{Scripted, Recorded} {
		score := Score{Case: c.Name, Origin: origin, Dropped: map[string]int{}}
		for _, run := range c.Runs {
			if run.Origin != origin {
				continue
			}
			result, err := c.replay(ctx, request, run, without)
			if err != nil {
				return nil, err
			}
			one := c.score(design, result)
			score.add(one)
			score.Wrong, score.Missed = append(score.Wrong, one.Wrong...), append(score.Missed, one.Missed...)
		}
		if score.Runs > 0 {
			scores = append(scores, score)
		}
	}
	return scores, nil
}

func (c *Case) score(design *scene.Scene, result vision.Review) Score {
	var claimed, kept []finding.Enrichment
	for _, claim := range result.Claims {
		claimed = append(claimed, finding.Enrichment{Claim: claim})
	}
	for _, e := range result.Enrichments {
		if e.Source == finding.SourceModel || e.AlsoClaimed {
			kept = append(kept, e)
		}
	}
	s := Score{Runs: 1, Dropped: map[string]int{}}
	s.Before, _, _ = c.tally(design, claimed)
	s.After, _, _ = c.tally(design, kept)
	s.Review, s.Wrong, s.Missed = c.tally(design, result.Enrichments)
	for _, dropped := range result.Dropped {
		s.Dropped[dropped.Reason]++
	}
	return s
}

func (c *Case) tally(design *scene.Scene, findings []finding.Enrichment) (t Tally, wrong, missed []string) {
	t = Tally{Findings: len(findings), Faults: len(c.Faults)}
	found := make([]bool, len(c.Faults))
findings:
	for _, e := range findings {
		for i, fault := range c.Faults {
			if !found[i] && fault.foundBy(design, e) {
				found[i] = true
				t.Right++
				continue findings
			}
		}
		wrong = append(wrong, e.NodeID+": "+e.Description)
	}
	for i, fault := range c.Faults {
		if !found[i] {
			missed = append(missed, fault.NodeIDs[0]+": "+fault.Note)
		}
	}
	return t, wrong, missed
}

func (f Fault) foundBy(design *scene.Scene, e finding.Enrichment) bool {
	want, _ := finding.CategoryNamed(string(f.Category))
	if got, _ := finding.CategoryNamed(string(e.Category)); got != want {
		return false
	}
	for _, id := range f.NodeIDs {
		for _, on := range append([]string{e.NodeID}, e.AlsoOn...) {
			if factcheck.Locate(design, id) == factcheck.Locate(design, on) {
				return true
			}
		}
	}
	return false
}
