package agent

import (
	"encoding/json"

	"github.com/handofflint/handofflint/internal/gemini"
)

// EventKind says what happened.
type EventKind string

// A turn is StepStart, then ToolCall and ToolResult for each call, then StepEnd. A turn that fails has no StepEnd.
const (
	StepStart  EventKind = "step-start"
	ToolCall   EventKind = "tool-call"
	ToolResult EventKind = "tool-result"
	StepEnd    EventKind = "step-end"
)

// Event is one moment of a run.
type Event struct {
	Kind EventKind
	// Turn counts from 1.
	Turn int

	// CallID is ours, and unique in the run. Tool and Args are the model's own words, unchecked.
	CallID string
	Tool   string
	Args   json.RawMessage
	// Result is what the model is told, and Err the refusal in it, if any. Both are set on ToolResult.
	Result json.RawMessage
	Err    error

	// Usage is the turn's, on StepEnd.
	Usage gemini.Usage
}
