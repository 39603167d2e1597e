package vision

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/manual"
	"github.com/handofflint/handofflint/internal/scene"
)

// The model's tools.
const (
	InspectTool = "inspect_node_properties"
	SearchTool  = "search_layout_guidelines"
	SubmitTool  = "submit_findings"
)

// desk is what one review's tools work on.
type desk struct {
	Input
	// read is every passage that the model was shown, and so may cite.
	read   []manual.Passage
	claims []finding.Claim
}

func (d *desk) tools() []agent.Tool {
	categories, _ := json.Marshal(finding.Categories())
	return []agent.Tool{{
		Name:        InspectTool,
		Description: "Gives a layer's exact size, paint, type and layout, its children, and whether it is clipped or covered.",
		Parameters:  `{"type":"object","properties":{"nodeId":{"type":"string","description":"An id from the outline"}},"required":["nodeId"]}`,
		Run:         d.inspect,
	}, {
		Name:        SearchTool,
		Description: "Searches the team's design manual, and gives the three best passages with their headings and line numbers.",
		Parameters:  `{"type":"object","properties":{"query":{"type":"string","description":"A few words on one subject"}},"required":["query"]}`,
		Run:         d.search,
	}, {
		Name:        SubmitTool,
		Description: "Ends the review. Submit an empty list if the screen has no faults.",
		Parameters: `{"type":"object","properties":{"enrichments":{"type":"array","items":{"type":"object","properties":{
			"nodeId":{"type":"string","description":"The innermost layer that has the fault, by its id in the outline"},
			"violationCategory":{"type":"string","enum":` + string(categories) + `},
			"perceptualFlawDescription":{"type":"string","description":"What is wrong, in one or two English sentences"},
			"codegenPromptSuggestion":{"type":"string","description":"The remedy, as one instruction to whoever builds the screen"},
			"manualLine":{"type":"integer","description":"Only if the finding rests on the manual: the line of the passage that a search gave"}
			},"required":["nodeId","violationCategory","perceptualFlawDescription","codegenPromptSuggestion"]}}},"required":["enrichments"]}`,
		Run: d.submit,
	}}
}

func (d *desk) inspect(_ context.Context, args json.RawMessage) (interface{}, error) {
	var ask struct{ NodeID string }
	if err := agent.Decode(args, &ask); err != nil {
		return nil, err
	}
	l := factcheck.Locate(d.Scene, ask.NodeID)
	if l == nil {
		return object{"status": "not_found", "nodeId": scene.Excerpt(ask.NodeID, maxName), "message": "No layer has this id. Use one from the outline."}, nil
	}
	return object{"status": "ok", "nodeId": bare(l.ID), "properties": properties(l, d.Render.Of)}, nil
}

func (d *desk) search(_ context.Context, args json.RawMessage) (interface{}, error) {
	var ask struct{ Query string }
	if err := agent.Decode(args, &ask); err != nil {
		return nil, err
	}
	if err := guard.Query(ask.Query); err != nil {
		return nil, err
	}
	if d.Manual == nil {
		return object{"status": "no_matches", "query": ask.Query, "message": "The team gave no manual. Judge by the screen alone."}, nil
	}
	passages := d.Manual.Search(ask.Query)
	if len(passages) == 0 {
		return object{"status": "no_matches", "query": ask.Query, "message": "The manual says nothing about this."}, nil
	}
	d.read = append(d.read, passages...)
	texts := make([]string, len(passages))
	for i, passage := range passages {
		texts[i] = fmt.Sprintf("[line %d, under %q]\n%s", passage.Line, passage.Heading, passage.Text)
	}
	return object{"status": "ok", "query": ask.Query, "matchCount": len(passages), "context": strings.Join(texts, "\n\n")}, nil
}

// submit refuses an answer without a list, so that a broken one never passes for a clean screen.
func (d *desk) submit(_ context.Context, args json.RawMessage) (interface{}, error) {
	claims, err := factcheck.Decode(args)
	if err != nil {
		return nil, errors.New(apperr.From(err).Message + ". Call " + SubmitTool + " again, with a list in enrichments.")
	}
	d.claims = append(d.claims, claims...)
	return object{"status": "ok"}, nil
}

// citation is the passage that holds the line, if the model was shown it.
func (d *desk) citation(line int) *finding.Citation {
	var best *finding.Citation
	for _, passage := range d.read {
		// A passage leaves out blank lines, so it spans up to twice as many as it has.
		within := line >= passage.Line && line <= passage.Line+2*strings.Count(passage.Text, "\n")
		if within && (best == nil || passage.Line > best.Line) {
			best = &finding.Citation{Heading: passage.Heading, Line: passage.Line, Text: passage.Text}
		}
	}
	return best
}
