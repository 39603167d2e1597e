package report

import (
	"io"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/sarif"

	"github.com/handofflint/handofflint/internal/audit/rules"
	"github.com/handofflint/handofflint/internal/finding"
)

const home = "https://github.com/handofflint/handofflint"

func writeSARIF(w io.Writer, in Input) error {
	log, err := sarif.New(sarif.Version210)
	if err != nil {
		return err
	}
	r, run := in.Report, sarif.NewRun("HandOffLint", home)
	if in.Version != "" {
		run.Tool.Driver.WithVersion(in.Version)
	}
	ruleIndex := map[string]int{}
	for i, rule := range rules.All() {
		ruleIndex[rule.ID] = i
		run.AddRule(rule.ID).WithDescription(rule.Summary()).WithFullDescription(sarif.NewMultiformatMessageString(rule.Finds + " " + rule.Why)).
			WithHelp(rule.Mend).WithHelpURI(home + "/blob/main/docs/rules.md#" + rule.ID).WithProperties(sarif.Properties{"tags": []string{rule.Tool}})
	}
	// Code scanning wants a line in a file; the layer is the logical location.
	file := sarif.NewPhysicalLocation().WithArtifactLocation(sarif.NewSimpleArtifactLocation(in.artifactURI())).WithRegion(sarif.NewRegion().WithStartLine(1))
	run.Results = make([]*sarif.Result, len(r.Findings))
	for i := range r.Findings {
		run.Results[i] = in.sarifResult(&r.Findings[i], file).WithRuleIndex(ruleIndex[r.Findings[i].Rule])
	}
	// Fixed findings are not results: code scanning would open an alert for each.
	passed, _ := in.Gate.Verdict(r)
	run.Properties = sarif.Properties{"readinessScore": r.ReadinessScore, "passed": passed, "screens": r.Screens, "unmeasured": r.Unmeasured}
	if r.Baseline != nil {
		run.Properties["baseline"] = r.Baseline
	}
	log.AddRun(run)
	if err := log.Write(w); err != nil {
		return err
	}
	_, err = io.WriteString(w, "\n")
	return err
}

func (in Input) sarifResult(f *finding.Finding, file *sarif.PhysicalLocation) *sarif.Result {
	text := strings.Join(append([]string{labelled(place(f), f.NodeID) + ": " + f.Message}, in.details(f)...), " ")
	// In SARIF, brackets in plain text make a link.
	text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	location := sarif.NewLocationWithPhysicalLocation(file)
	location.LogicalLocations = []*sarif.LogicalLocation{
		sarif.NewLogicalLocation().WithName(f.NodeName).WithFullyQualifiedName(place(f)).WithDecoratedName(f.NodeID).WithKind("element"),
	}
	result := (&sarif.Result{RuleID: &f.Rule}).WithLevel(sarifLevel(f.Severity)).WithLocation(location).WithOccurrenceCount(1 + len(f.AlsoOn)).
		// Every result is on the same line, so code scanning must not work out this fingerprint from the line's text.
		WithPartialFingerPrints(map[string]interface{}{"primaryLocationLineHash": f.ID}).
		WithProperties(sarif.Properties{"severity": f.Severity, "nodeId": f.NodeID, "alsoOn": append([]string{}, f.AlsoOn...)})
	if f.FigmaURL != "" {
		text += " [Open in Figma](" + f.FigmaURL + ")"
	}
	switch f.Status {
	case finding.StatusNew:
		result.WithBaselineState("new")
	case finding.StatusOpen:
		result.WithBaselineState("unchanged")
	}
	return result.WithMessage(sarif.NewTextMessage(text))
}

func sarifLevel(severity finding.Severity) string {
	switch severity {
	case finding.Low:
		return "note"
	case finding.Medium:
		return "warning"
	}
	return "error"
}

// artifactURI names a design that is not a file as if it were one, since code scanning refuses other schemes.
func (in Input) artifactURI() string {
	address := url.URL{Path: path.Join("figma", in.Report.FileKey)}
	if in.Source != "" {
		address.Path = filepath.ToSlash(filepath.Clean(in.Source))
	}
	if filepath.IsAbs(in.Source) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return address.String()
}
