package report

import (
	"fmt"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

// The phrases that the formats share. They hold the user's text as it is: each format escapes it in its own way.

// The scores from which a design is green and amber.
const (
	greenFrom = 85
	amberFrom = 60
)

// band is 0 for green, 1 for amber and 2 for red.
func band(score float64) int {
	switch {
	case score >= greenFrom:
		return 0
	case score >= amberFrom:
		return 1
	}
	return 2
}

func scorePhrase(score float64) string {
	return fmt.Sprintf("%v of 100, %s", score, [...]string{"ready", "needs work", "not ready"}[band(score)])
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func designName(r *audit.Report) string {
	if strings.TrimSpace(r.Name) == "" {
		return "Design"
	}
	return r.Name
}

// tally reads "3 findings in 120 layers: 1 high, 2 low."
func tally(r *audit.Report) string {
	layers := " in " + count(r.NodesScanned, "layer")
	if len(r.Findings) == 0 {
		return "No findings" + layers + "."
	}
	bySeverity := map[finding.Severity]int{}
	for i := range r.Findings {
		bySeverity[r.Findings[i].Severity]++
	}
	var parts []string
	for _, severity := range [...]finding.Severity{finding.Critical, finding.High, finding.Medium, finding.Low} {
		if n := bySeverity[severity]; n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", severity))
		}
	}
	return count(len(r.Findings), "finding") + layers + ": " + strings.Join(parts, ", ") + "."
}

// notes is the sentences that follow the tally.
func notes(r *audit.Report) []string {
	var lines, costs []string
	if b := r.Baseline; b != nil {
		lines = append(lines, fmt.Sprintf("Against the baseline: %d new, %d still open, %d fixed.", b.New, b.Open, len(b.Fixed)))
	}
	for _, cost := range r.Costs {
		costs = append(costs, fmt.Sprint(cost.AuditTool, " ", cost.Points))
	}
	if len(costs) > 0 {
		lines = append(lines, "Points lost: "+strings.Join(costs, ", ")+".")
	}
	if r.Ignored > 0 {
		lines = append(lines, "The settings ignore "+count(r.Ignored, "fault")+".")
	}
	return lines
}

// part is the findings of one status. Without a baseline there is one part, with no title.
type part struct {
	title    string
	findings []*finding.Finding
}

// parts puts the new findings first, and keeps those of one severity and rule together.
func parts(r *audit.Report) []part {
	all := []part{{}}
	if r.Baseline != nil {
		all = []part{{title: "New"}, {title: "Still open"}}
	}
	ruleOrder := map[string]int{}
	for i := range r.Findings {
		f, into := &r.Findings[i], &all[0]
		if f.Status == finding.StatusOpen {
			into = &all[len(all)-1]
		}
		into.findings = append(into.findings, f)
		if ruleOrder[f.Rule] == 0 {
			ruleOrder[f.Rule] = len(ruleOrder) + 1
		}
	}
	for _, p := range all {
		list := p.findings
		sort.SliceStable(list, func(i, j int) bool {
			a, b := list[i], list[j]
			return a.Severity.Rank() > b.Severity.Rank() || a.Severity == b.Severity && ruleOrder[a.Rule] < ruleOrder[b.Rule]
		})
	}
	return all
}

func place(f *finding.Finding) string {
	if f.Path != "" {
		return f.Path
	}
	return f.NodeName
}

func labelled(name, id string) string { return strings.TrimSpace(name + " (" + id + ")") }

// someLayers names the first few of the layers, and counts the rest.
func (in Input) someLayers(ids []string) string {
	const named = 4
	var names []string
	for _, id := range ids {
		if len(names) == named {
			return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(ids)-named)
		}
		name := ""
		if l := in.Scene.Find(id); l != nil {
			name = l.Title()
		}
		names = append(names, labelled(name, id))
	}
	return strings.Join(names, ", ")
}

// details is the sentences that follow a finding's message.
func (in Input) details(f *finding.Finding) []string {
	var lines []string
	if len(f.AlsoOn) > 0 {
		lines = append(lines, "Also on "+in.someLayers(f.AlsoOn)+".")
	}
	if len(f.NewOn) > 0 {
		lines = append(lines, "New on "+in.someLayers(f.NewOn)+".")
	}
	if c := f.Citation; c != nil {
		lines = append(lines, fmt.Sprintf("The manual, line %d: %s", c.Line, c.Text))
	}
	return lines
}

// unmeasured has a sentence for each reason why a rule could not judge some layers.
func (in Input) unmeasured() []string {
	var reasons []string
	layers := map[string][]string{}
	for _, u := range in.Report.Unmeasured {
		reason := u.Rule + ": " + u.Reason
		if layers[reason] == nil {
			reasons = append(reasons, reason)
		}
		layers[reason] = append(layers[reason], u.NodeID)
	}
	for i, reason := range reasons {
		reasons[i] = strings.TrimSuffix(reason, ".") + ". On " + in.someLayers(layers[reason]) + "."
	}
	return reasons
}

func fixedFindings(r *audit.Report) []string {
	if r.Baseline == nil {
		return nil
	}
	var lines []string
	for _, f := range r.Baseline.Fixed {
		lines = append(lines, fmt.Sprintf("%s on %s: %s", f.Rule, labelled(f.NodeName, f.NodeID), f.Message))
	}
	return lines
}

func unusedIgnores(r *audit.Report) []string {
	var lines []string
	for _, ignore := range r.UnusedIgnores {
		var fields []string
		for _, field := range [...][2]string{{"rule", ignore.Rule}, {"layer", ignore.Layer}, {"name", ignore.Name}, {"page", ignore.Page}} {
			if field[1] != "" {
				fields = append(fields, field[0]+" "+field[1])
			}
		}
		line := strings.Join(fields, ", ")
		if ignore.Line > 0 {
			line = fmt.Sprintf("line %d: %s", ignore.Line, line)
		}
		lines = append(lines, line)
	}
	return lines
}

// list is a titled list that follows the findings.
type list struct {
	title string
	lines []string
}

func (in Input) lists() []list {
	return []list{
		{"Fixed", fixedFindings(in.Report)},
		{"Not measured", in.unmeasured()},
		{"Ignores that matched nothing", unusedIgnores(in.Report)},
	}
}

// worstScreensFirst is empty for a single screen, whose score is the report's.
func worstScreensFirst(r *audit.Report) []audit.ScreenScore {
	if len(r.Screens) < 2 {
		return nil
	}
	screens := append([]audit.ScreenScore(nil), r.Screens...)
	sort.SliceStable(screens, func(i, j int) bool { return screens[i].ReadinessScore < screens[j].ReadinessScore })
	return screens
}

func screenName(s audit.ScreenScore) string {
	if s.Page == "" {
		return labelled(s.Name, s.NodeID)
	}
	return labelled(s.Page+" / "+s.Name, s.NodeID)
}
