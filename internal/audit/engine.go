package audit

import (
	"context"
	"sync"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/parallel"
	"github.com/handofflint/handofflint/internal/scene"
)

type engine struct {
	options Options
	ignores *ignores
	shared  sync.Map
}

type screenResult struct {
	screen     *scene.Screen
	faults     []*fault
	byID       map[faultID]*fault
	unmeasured []Unmeasured
}

// Run audits the scene. render may be nil.
func Run(ctx context.Context, s *scene.Scene, render *scene.Render, rules []*Rule, options Options) (*Report, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	e := &engine{options: options, ignores: newIgnores(options.Ignores)}
	results, err := e.choose(s)
	if err != nil {
		return nil, err
	}
	parallel.Each(len(results), func(i int) {
		screen := results[i].screen
		for _, rule := range rules {
			if ctx.Err() == nil && e.severity(rule, "") != finding.Off && (rule.OnPages || !screen.Loose) {
				rule.Run(&Pass{Scene: s, Screen: screen, Options: &e.options, Render: render, engine: e, rule: rule, result: results[i]})
			}
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := render.Err(); err != nil {
		return nil, err
	}
	return e.report(s, results), nil
}

// choose lists the screens to judge. Having none is an error, since the report would look clean.
func (e *engine) choose(s *scene.Scene) ([]*screenResult, error) {
	var results []*screenResult
	visible, chosen := false, false
	for _, screen := range s.Screens {
		has := !screen.Root.Concealed && (!screen.Loose || len(screen.All) > 1)
		visible = visible || has
		if e.inScope(screen.Root) || holdsReady(screen) {
			chosen = chosen || has
			results = append(results, &screenResult{screen: screen, byID: map[faultID]*fault{}})
		}
	}
	switch {
	case !visible:
		return nil, apperr.New(apperr.Invalid, "The design has no visible layers to audit",
			"Choose a frame that is not hidden, and save it without Figma's depth parameter.")
	case !chosen:
		return nil, apperr.New(apperr.Invalid, "No frame is marked ready for dev", "Mark one in Figma, or audit the whole design.")
	}
	return results, nil
}

func holdsReady(screen *scene.Screen) bool {
	for _, l := range screen.Shown {
		if l.ReadyForDev {
			return true
		}
	}
	return false
}

func (e *engine) inScope(l *scene.Layer) bool {
	for at := l; e.options.ReadyForDev && !at.ReadyForDev; at = at.Parent {
		if at.Parent == nil {
			return false
		}
	}
	return true
}

func (e *engine) admits(rule *Rule, l *scene.Layer) bool {
	return e.inScope(l) && !e.ignores.silence(rule, l)
}

// severity prefers the team's choice, then the fault's own, then the rule's.
func (e *engine) severity(rule *Rule, own finding.Severity) finding.Severity {
	if chosen, ok := e.options.Severities[rule.ID]; ok {
		return chosen
	}
	if own != "" {
		return own
	}
	return rule.Severity
}

func (e *engine) report(s *scene.Scene, results []*screenResult) *Report {
	r := &Report{
		NodesScanned: s.Count, LayoutHandoffProfile: e.options.Profile, FileKey: e.options.FileKey, NodeID: e.options.NodeID,
		Name: s.File.Name, Unmeasured: []Unmeasured{},
	}
	if len(s.Screens) == 1 {
		r.Name = s.Roots[0].Title()
		if r.NodeID == "" {
			r.NodeID = s.Roots[0].ID
		}
	}
	r.Findings = e.group(results)
	r.score(results)
	for _, result := range results {
		r.Unmeasured = append(r.Unmeasured, result.unmeasured...)
	}
	r.Ignored, r.UnusedIgnores = e.ignores.tally()
	return r
}
