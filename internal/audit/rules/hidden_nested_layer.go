package rules

import (
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
)

var hiddenNestedLayer = &audit.Rule{
	ID: "hidden-nested-layer", Tool: "hidden", Severity: finding.Low,
	Finds: "The topmost hidden layer deeper inside a screen, outside components, instances and icons.",
	Why:   "Leftovers clutter the layer list and the generated code.",
	Mend:  "Delete it, or make it a property of a component.",
	Run:   func(p *audit.Pass) { reportHidden(p, false) },
}
