package audit

import (
	"math"
	"sort"

	"github.com/handofflint/handofflint/internal/finding"
)

// halfPenalty is the penalty that halves a score. The curve never reaches 0, so mending counts on the worst screen too.
const halfPenalty = 100

// weights and ceilings are by Severity.Rank. A high finding keeps a design out of the green, a critical one out of the amber.
var (
	weights  = [...]float64{0, 1, 3, 8, 20}
	ceilings = [...]float64{100, 99.9, 99.9, 84.9, 59.9}
)

// penalty grows with the repeats of a fault, but never to half as much again.
func penalty(severity finding.Severity, layers int) float64 {
	return weights[severity.Rank()] * (1.5 - 0.5/math.Sqrt(math.Sqrt(float64(layers))))
}

func scoreOf(penalty float64, worstRank int) float64 {
	return math.Floor(10*ceilings[worstRank]/(1+penalty/halfPenalty)+1e-9) / 10
}

// score judges a file by its mean screen, so that its size costs nothing.
func (r *Report) score(results []*screenResult) {
	r.Screens = []ScreenScore{}
	byTool, total, worst := map[string]float64{}, 0.0, 0
	for _, result := range results {
		own, ownWorst := 0.0, 0
		for _, f := range result.faults {
			cost := penalty(f.severity, len(f.layers))
			own += cost
			byTool[f.rule.Tool] += cost
			if rank := f.severity.Rank(); rank > ownWorst {
				ownWorst = rank
			}
		}
		if total += own; ownWorst > worst {
			worst = ownWorst
		}
		if screen := result.screen; !screen.Loose && !screen.Root.Concealed {
			r.Screens = append(r.Screens, ScreenScore{screen.Root.ID, screen.Root.Title(), screen.Page, scoreOf(own, ownWorst), len(result.faults)})
		}
	}
	r.ReadinessScore = scoreOf(total/math.Max(1, float64(len(r.Screens))), worst)
	r.shareOut(byTool, total)
}

// shareOut splits the lost points among the audits by their penalties.
func (r *Report) shareOut(byTool map[string]float64, total float64) {
	counts := map[string]int{}
	for i := range r.Findings {
		counts[r.Findings[i].AuditTool]++
	}
	r.Costs = []Cost{}
	for tool, count := range counts {
		r.Costs = append(r.Costs, Cost{tool, byTool[tool], count})
	}
	sort.Slice(r.Costs, func(i, j int) bool {
		a, b := r.Costs[i], r.Costs[j]
		return a.Points > b.Points || a.Points == b.Points && a.AuditTool < b.AuditTool
	})
	// Rounding the running sum keeps the parts adding up to the whole.
	sum, given := 0.0, 0.0
	for i := range r.Costs {
		sum += r.Costs[i].Points
		tenths := math.Round(10 * (100 - r.ReadinessScore) * sum / total)
		r.Costs[i].Points, given = (tenths-given)/10, tenths
	}
}
