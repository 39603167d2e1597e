// Package agent runs a model with tools, within a budget of turns and tokens. It knows nothing of what the tools do.
package agent

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/gemini"
)

// A run that uses up its budget returns one of these, beside its Result so far. Test for them with errors.Is.
var (
	ErrOutOfTurns  = apperr.New(apperr.Upstream, "The model ran out of turns before it finished", "Try again, or ask for less at once.")
	ErrOutOfTokens = apperr.New(apperr.Upstream, "The model ran out of tokens before it finished", "Ask for less at once, or raise the cap on tokens.")
)

const (
	// maxCallsPerTurn bounds the work that one turn can order. Calls past it are refused.
	maxCallsPerTurn = 64
	// bytesPerToken estimates the cost of tool results that the service has not counted yet.
	bytesPerToken = 4
)

// Loop is the setting of a run.
type Loop struct {
	Model  gemini.Client
	System string
	Tools  []Tool
	// Finish names the tool that ends the run, once its Run returns no error. The model is made to call it
	// on its last turn. If Finish is empty, a turn without a call ends the run.
	Finish   string
	MaxTurns int
	// MaxTokens caps input and output together: after the first turn, none starts whose input would pass it. Zero is no cap.
	MaxTokens int
	// OnEvent, if set, is called on the goroutine of Run.
	OnEvent func(Event)
}

// Result is what a run did, however it ended.
type Result struct {
	// Text is the model's words in its last turn, unchecked.
	Text  string
	Turns int
	Usage gemini.Usage
}

// Run gives the model the prompt and answers its calls until it finishes.
func (l Loop) Run(ctx context.Context, prompt ...gemini.Part) (Result, error) {
	r := run{Loop: l}
	r.tell(prompt...)
	err := r.converse(ctx)
	return r.Result, err
}

type run struct {
	Loop
	Result
	history []gemini.Content
	// nextInput estimates the tokens that the next turn will read.
	nextInput int
	// mustFinish holds once the model may only call the finishing tool.
	mustFinish bool
	calls      int
}

func (r *run) converse(ctx context.Context) error {
	for r.Turns < r.MaxTurns {
		if !r.affords(1) {
			return ErrOutOfTokens
		}
		if r.Finish != "" && (r.Turns == r.MaxTurns-1 || !r.affords(2)) {
			r.mustFinish = true
		}
		if done, err := r.step(ctx); done || err != nil {
			return err
		}
	}
	return ErrOutOfTurns
}

func (r *run) affords(turns int) bool {
	return r.MaxTokens == 0 || r.Usage.TotalTokens+turns*r.nextInput <= r.MaxTokens
}

func (r *run) step(ctx context.Context) (done bool, err error) {
	if ctx.Err() != nil {
		return false, apperr.From(ctx.Err())
	}
	r.Turns++
	r.emit(Event{Kind: StepStart})
	request := gemini.Request{SystemInstruction: gemini.Instruction(r.System), Contents: r.history, Tools: declare(r.Tools)}
	if r.mustFinish {
		request.ToolConfig = gemini.Force(r.Finish)
	}
	answer, err := r.Model.Generate(ctx, request)
	r.Usage.Add(answer.Usage)
	if err != nil {
		return false, err
	}
	r.Text, r.nextInput = answer.Content.Words(), answer.Usage.TotalTokens
	if len(answer.Content.Parts) > 0 {
		r.history = append(r.history, answer.Content)
	}

	switch calls := answer.Content.Calls(); {
	case len(calls) > 0:
		if done, err = r.answer(ctx, calls); err != nil {
			return false, err
		}
	case r.Finish == "":
		done = true
	default:
		r.mustFinish = true
		r.tell(gemini.Text("Give your result now, by calling " + r.Finish + "."))
	}
	r.emit(Event{Kind: StepEnd, Usage: answer.Usage})
	return done, nil
}

// answer runs a turn's calls in order, since one may depend on another, and answers them all in one turn.
func (r *run) answer(ctx context.Context, calls []gemini.FunctionCall) (finished bool, err error) {
	responses := make([]gemini.Part, len(calls))
	for i, call := range calls {
		if len(call.Args) == 0 || string(call.Args) == "null" {
			call.Args = json.RawMessage("{}")
		}
		r.calls++
		event := Event{Kind: ToolCall, CallID: fmt.Sprint("call-", r.calls), Tool: call.Name, Args: call.Args}
		r.emit(event)
		result, refusal := r.call(ctx, call, i)
		if ctx.Err() != nil {
			return false, apperr.From(ctx.Err())
		}
		event.Kind, event.Err = ToolResult, refusal
		if event.Result, err = asObject(result, refusal); err != nil {
			return false, fmt.Errorf("encoding the result of %s: %w", call.Name, err)
		}
		r.emit(event)
		r.nextInput += len(event.Result) / bytesPerToken
		responses[i].FunctionResponse = &gemini.FunctionResponse{ID: call.ID, Name: call.Name, Response: event.Result}
		finished = finished || refusal == nil && call.Name == r.Finish
	}
	r.tell(responses...)
	return finished, nil
}

func (r *run) call(ctx context.Context, call gemini.FunctionCall, position int) (interface{}, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if position >= maxCallsPerTurn {
		return nil, fmt.Errorf("a turn may make at most %d calls", maxCallsPerTurn)
	}
	for _, tool := range r.Tools {
		if tool.Name == call.Name {
			return tool.Run(ctx, call.Args)
		}
	}
	return nil, fmt.Errorf("there is no tool %s", apperr.Quote(call.Name))
}

func (r *run) tell(parts ...gemini.Part) {
	r.history = append(r.history, gemini.Content{Role: gemini.RoleUser, Parts: parts})
}

func (r *run) emit(event Event) {
	if r.OnEvent != nil {
		event.Turn = r.Turns
		r.OnEvent(event)
	}
}
