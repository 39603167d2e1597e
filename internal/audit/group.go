package audit

import (
	"fmt"
	"hash/fnv"
	"sort"

	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/parallel"
	"github.com/handofflint/handofflint/internal/scene"
)

type faultID struct {
	rule *Rule
	key  string
}

// fault is the layers of one screen that share a fault.
type fault struct {
	faultID
	describe func() Detail
	layers   []*scene.Layer
	// paired is the set of layers, where they come in pairs and so may come twice.
	paired map[*scene.Layer]bool
	// severity is known once the screens' faults are grouped.
	severity finding.Severity
}

// group joins the screens' faults into findings, the worst first and otherwise in the order found.
func (e *engine) group(results []*screenResult) []finding.Finding {
	var groups [][]*fault
	place := map[faultID]int{}
	for _, result := range results {
		for _, f := range result.faults {
			i, ok := place[f.faultID]
			if !ok {
				i, place[f.faultID] = len(groups), len(groups)
				groups = append(groups, nil)
			}
			groups[i] = append(groups[i], f)
		}
	}
	found, order := make([]finding.Finding, len(groups)), make([]int, len(groups))
	const batch = 256
	parallel.Each((len(groups)+batch-1)/batch, func(b int) {
		for i := b * batch; i < len(groups) && i < (b+1)*batch; i++ {
			found[i], order[i] = e.finding(groups[i]), i
		}
	})
	sort.SliceStable(order, func(i, j int) bool { return found[order[i]].Severity.Rank() > found[order[j]].Severity.Rank() })
	sorted := make([]finding.Finding, len(found))
	for i, from := range order {
		sorted[i] = found[from]
	}
	return sorted
}

func (e *engine) finding(group []*fault) finding.Finding {
	first := group[0]
	l, detail := first.layers[0], first.describe()
	key := fnv.New64a()
	key.Write([]byte(first.key))
	f := finding.Finding{
		ID: fmt.Sprintf("%s-%012x", first.rule.ID, key.Sum64()*0x9e3779b97f4a7c15>>16), NodeID: l.ID, NodeName: l.Title(),
		AuditTool: first.rule.Tool, Severity: e.severity(first.rule, detail.Severity), Rule: first.rule.ID,
		Message: detail.Message, ScreenID: l.Screen.Root.ID, Path: l.Path(), Bounds: l.Bounds(),
		Actual: detail.Actual, Expected: detail.Expected, Fix: detail.Fix, Colors: detail.Colors, Citation: detail.Citation,
	}
	if detail.Fix != "" {
		f.Message += " " + detail.Fix
	}
	if e.options.Link != nil {
		f.FigmaURL = e.options.Link(l.ID)
	}
	for _, part := range group {
		part.severity = f.Severity
		for _, other := range part.layers {
			if other != l {
				f.AlsoOn = append(f.AlsoOn, other.ID)
			}
		}
	}
	return f
}
