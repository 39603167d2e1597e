// Package vision has a model look at one frame, and lets through only what survives the fact-checks.
package vision

import (
	"context"
	"encoding/json"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/manual"
	"github.com/handofflint/handofflint/internal/scene"
)

// MaxTurns is how often the model may speak. On its last turn it must submit.
const MaxTurns = 6

// Who made a review.
const (
	ReviewerGemini    = "gemini"
	ReviewerStructure = "structure"
)

// Input is a frame to review.
type Input struct {
	Scene *scene.Scene
	// Render shows the frame. Structure needs none.
	Render *scene.Render
	// Findings are an audit's. Those of the Rules that have a Visual category join the review.
	Findings []finding.Finding
	Rules    []*audit.Rule
	// Profile is one of Profiles, or empty for the default.
	Profile string

	// The rest may be left out.
	Manual *manual.Manual
	// Slices are those of Render, if they are already cut.
	Slices []Slice
	// Link gives a layer's address in Figma.
	Link func(nodeID string) string
	// OnEvent hears of each turn and call. Its events are safe to show: they hold no unchecked claim.
	OnEvent func(agent.Event)
	// Without switches one fact-check off, to show what it is worth.
	Without factcheck.Check
}

// Review is the findings on one frame, and what became of the model's other claims. Its lists are never nil.
type Review struct {
	Reviewer string `json:"reviewer"`
	Model    string `json:"model"`
	// Note says why no model ran.
	Note string `json:"note,omitempty"`
	factcheck.Result
	// Steps counts the model's turns.
	Steps int          `json:"steps"`
	Usage gemini.Usage `json:"usage"`
	// Withheld lists the layers whose name or copy addresses a model, and so was left out of the outline.
	Withheld []string `json:"withheld,omitempty"`
	// Claims are the model's own words, unchecked.
	Claims []finding.Claim `json:"-"`
}

// VisualRules picks the rules whose findings join a review, so that an audit for one need run no others.
func VisualRules(rules []*audit.Rule) (visual []*audit.Rule) {
	for _, rule := range rules {
		if rule.Visual != "" {
			visual = append(visual, rule)
		}
	}
	return visual
}

func (in Input) filter() factcheck.Filter {
	categories := map[string]finding.Category{}
	for _, rule := range in.Rules {
		categories[rule.ID] = rule.Visual
	}
	filter := factcheck.Filter{Link: in.Link, Without: in.Without}
	for _, f := range in.Findings {
		if category := categories[f.Rule]; category != "" {
			filter.Measured = append(filter.Measured, factcheck.Measured{Finding: f, Category: category})
		}
	}
	return filter
}

// Structure is the review without a model: the measured findings, and a note that says why.
func Structure(in Input, note string) Review {
	return Review{Reviewer: ReviewerStructure, Note: note, Result: in.filter().Verify(in.Scene, nil)}
}

// Run asks the model. If it fails or never submits, that is an error and not an empty review.
func Run(ctx context.Context, model gemini.Client, in Input) (Review, error) {
	if err := CheckProfile(in.Profile); err != nil {
		return Review{}, err
	}
	filter := in.filter()
	layers, withheldIDs := outline(in.Render.Of, OutlineBytes)
	parts, err := prompt(in, layers, filter.Measured)
	if err != nil {
		return Review{}, err
	}
	d := &desk{Input: in}
	loop := agent.Loop{Model: model, System: system(in), Tools: d.tools(), Finish: SubmitTool, MaxTurns: MaxTurns}
	if in.OnEvent != nil {
		loop.OnEvent = func(event agent.Event) { in.OnEvent(withoutClaims(event)) }
	}
	ran, err := loop.Run(ctx, parts...)
	if err != nil {
		return Review{}, err
	}
	review := Review{
		Reviewer: ReviewerGemini, Model: model.Model, Result: filter.Verify(in.Scene, d.claims),
		Steps: ran.Turns, Usage: ran.Usage, Withheld: withheldIDs, Claims: d.claims,
	}
	for i := range review.Enrichments {
		// A line that the model was never shown is no citation.
		e := &review.Enrichments[i]
		if cited := d.citation(e.ManualLine); cited != nil {
			e.Citation = cited
		} else {
			e.ManualLine = 0
		}
	}
	return review, nil
}

// withoutClaims shows of a call only the one argument that a look-up takes.
func withoutClaims(event agent.Event) agent.Event {
	if event.Kind != agent.ToolCall && event.Kind != agent.ToolResult {
		return event
	}
	var args struct{ NodeID, Query string }
	_ = json.Unmarshal(event.Args, &args) // What cannot be read is not shown.
	shown := map[string]string{}
	switch event.Tool {
	case InspectTool:
		shown["nodeId"] = scene.Excerpt(args.NodeID, maxName)
	case SearchTool:
		shown["query"] = scene.Excerpt(args.Query, maxCopy)
	default:
		event.Tool = scene.Excerpt(event.Tool, maxName)
	}
	event.Args, _ = json.Marshal(shown)
	return event
}
