// Package audit runs lint rules over a scene, groups what they find and scores it.
package audit

import (
	"strconv"
	"sync"

	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// Rule is one check, with its own documentation.
type Rule struct {
	ID string
	// Tool is the audit that it belongs to, such as "layout".
	Tool     string
	Severity finding.Severity
	// Finds, Why and Mend are the rule's page in the manual.
	Finds, Why, Mend string
	// Visual is set on a rule whose findings join a review as measured ones.
	Visual finding.Category
	// OnPages also runs the rule on what lies on a page or section outside any frame.
	OnPages bool
	// Run judges one screen. Screens are judged in parallel.
	Run func(*Pass)
}

// Detail describes a fault.
type Detail struct {
	// Message says what was found and what was expected; the engine appends Fix, the remedy.
	Message, Fix     string
	Actual, Expected string
	// Severity, if set, replaces the rule's default for this fault.
	Severity finding.Severity
	Colors   *finding.Colors
	Citation *finding.Citation
}

// Pass is one rule's view of one screen.
type Pass struct {
	Scene   *scene.Scene
	Screen  *scene.Screen
	Options *Options
	// Render is nil if there is none.
	Render *scene.Render

	engine *engine
	rule   *Rule
	result *screenResult
}

// Report records a fault on a layer. Reports of one rule with the same key, on any screen, are one
// finding; describe is called only for the first. The key also makes the finding's id, so keep it stable.
func (p *Pass) Report(l *scene.Layer, key string, describe func() Detail) {
	if !p.engine.admits(p.rule, l) {
		return
	}
	if f := p.fault(key, describe); len(f.layers) == 0 || f.layers[len(f.layers)-1] != l {
		f.layers = append(f.layers, l)
	}
}

// ReportPair is Report for a fault between two layers, which a rule then uses for all of its reports.
// The finding lists both, and an ignore of either silences it.
func (p *Pass) ReportPair(l, other *scene.Layer, key string, describe func() Detail) {
	if !p.engine.admits(p.rule, l) || p.engine.ignores.silence(p.rule, other) {
		return
	}
	f := p.fault(key, describe)
	if f.paired == nil {
		f.paired = map[*scene.Layer]bool{}
	}
	for _, one := range [...]*scene.Layer{l, other} {
		if !f.paired[one] {
			f.paired[one], f.layers = true, append(f.layers, one)
		}
	}
}

func (p *Pass) fault(key string, describe func() Detail) *fault {
	id := faultID{p.rule, key}
	f := p.result.byID[id]
	if f == nil {
		f = &fault{faultID: id, describe: describe}
		p.result.byID[id] = f
		p.result.faults = append(p.result.faults, f)
	}
	return f
}

// Habit is the key under which all of a screen's reports of a rule are one finding.
func (p *Pass) Habit() string { return "screen " + p.Screen.Root.ID }

// Unmeasured records that the file cannot settle the rule's question for the layer.
func (p *Pass) Unmeasured(l *scene.Layer, reason string) {
	if p.engine.inScope(l) && p.engine.ignores.find(p.rule, l) < 0 {
		p.result.unmeasured = append(p.result.unmeasured, Unmeasured{NodeID: l.ID, NodeName: l.Title(), Rule: p.rule.ID, Reason: reason})
	}
}

// Shared returns what compute gave the first caller with this name in this audit: a fact about the whole file.
func (p *Pass) Shared(name string, compute func() interface{}) interface{} {
	type slot struct {
		once  sync.Once
		value interface{}
	}
	stored, ok := p.engine.shared.Load(name)
	if !ok {
		stored, _ = p.engine.shared.LoadOrStore(name, new(slot))
	}
	s := stored.(*slot)
	s.once.Do(func() { s.value = compute() })
	return s.value
}

// Number writes a measure as Figma shows it.
func Number(value float64) string { return strconv.FormatFloat(geom.Round(value), 'f', -1, 64) }

// Px is Number with its unit.
func Px(value float64) string { return Number(value) + "px" }
