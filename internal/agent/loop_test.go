package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
)

var (
	ctx    = context.Background()
	prompt = gemini.Text("Begin")
	shout  = geminitest.Use("shout", `{"word":"a"}`)
	submit = geminitest.Use("submit", `{"word":"end"}`)
)

func upper(_ context.Context, raw json.RawMessage) (interface{}, error) {
	var args struct{ Word string }
	err := agent.Decode(raw, &args)
	return strings.ToUpper(args.Word), err
}

func loopOn(t *testing.T, script ...geminitest.Turn) (agent.Loop, *geminitest.Server) {
	server := geminitest.New(t, script...)
	return agent.Loop{Model: server.Client(), MaxTurns: 3, Tools: []agent.Tool{{Name: "shout", Run: upper}, {Name: "submit", Run: upper}}}, server
}

// forced says for each request whether it left the model no choice.
func forced(server *geminitest.Server) (turns []bool) {
	for _, request := range server.Requests() {
		turns = append(turns, assert.ObjectsAreEqual(gemini.Force("submit"), request.ToolConfig))
	}
	return turns
}

func TestParallelCallsAreAnsweredTogetherAndRefusalsDoNotEndTheRun(t *testing.T) {
	withID := geminitest.Call("shout", `{"word":"a"}`)
	withID.FunctionCall.ID = "theirs"
	loop, server := loopOn(t, geminitest.Calls(withID, geminitest.Call("shout", `{"Word":1}`), geminitest.Call("rm", "")), geminitest.Say("Done."))
	var events []string
	loop.OnEvent = func(e agent.Event) {
		events = append(events, strings.TrimSpace(fmt.Sprintf("%d %s %s %s", e.Turn, e.Kind, e.CallID, e.Args)))
	}

	result, err := loop.Run(ctx, prompt)

	require.NoError(t, err)
	assert.Equal(t, "Done.", result.Text)
	assert.Equal(t, 2*geminitest.TurnTokens, result.Usage.TotalTokens)
	assert.Equal(t, []string{`{"output":"A"}`, `{"error":"the argument \"Word\" cannot be a JSON number"}`, `{"error":"there is no tool \"rm\""}`},
		server.Requests()[1].Results())
	assert.Equal(t, []string{
		"1 step-start", `1 tool-call call-1 {"word":"a"}`, `1 tool-result call-1 {"word":"a"}`, `1 tool-call call-2 {"Word":1}`,
		`1 tool-result call-2 {"Word":1}`, "1 tool-call call-3 {}", "1 tool-result call-3 {}", "1 step-end", "2 step-start", "2 step-end",
	}, events)
}

func TestTheFinishingTool(t *testing.T) {
	for name, test := range map[string]struct {
		script    []geminitest.Turn
		maxTokens int
		forced    []bool
		err       error
	}{
		"ends the run at once":             {[]geminitest.Turn{submit}, 0, []bool{false}, nil},
		"is forced on the last turn":       {[]geminitest.Turn{shout, shout, submit}, 0, []bool{false, false, true}, nil},
		"is forced after mere words":       {[]geminitest.Turn{geminitest.Say("Looks fine."), submit}, 0, []bool{false, true}, nil},
		"is forced after silence":          {[]geminitest.Turn{geminitest.Finish("STOP"), submit}, 0, []bool{false, true}, nil},
		"is forced before tokens run out":  {[]geminitest.Turn{shout, submit}, 2500, []bool{false, true}, nil},
		"may be tried again when refused":  {[]geminitest.Turn{geminitest.Use("submit", "[]"), submit}, 0, []bool{false, false}, nil},
		"is missed: the run is no success": {[]geminitest.Turn{geminitest.Say("No.")}, 0, []bool{false, true, true}, agent.ErrOutOfTurns},
	} {
		loop, server := loopOn(t, test.script...)
		loop.Finish, loop.MaxTokens = "submit", test.maxTokens
		_, err := loop.Run(ctx, prompt)
		assert.Equal(t, test.err, err, name)
		assert.Equal(t, test.forced, forced(server), name)
	}
}

func TestABudgetEndsTheRunWithWhatItHas(t *testing.T) {
	loop, _ := loopOn(t, shout)
	result, err := loop.Run(ctx, prompt)
	assert.ErrorIs(t, err, agent.ErrOutOfTurns)
	assert.Equal(t, 3, result.Turns)

	loop.MaxTokens = 2900
	result, err = loop.Run(ctx, prompt)
	assert.ErrorIs(t, err, agent.ErrOutOfTokens)
	assert.Equal(t, 2000, result.Usage.TotalTokens)
}

func TestAHugeToolResultIsNotSentPastTheCap(t *testing.T) {
	loop, server := loopOn(t, geminitest.Use("shout", map[string]string{"word": strings.Repeat("a", 40000)}))
	loop.MaxTokens = 10000
	_, err := loop.Run(ctx, prompt)
	assert.ErrorIs(t, err, agent.ErrOutOfTokens)
	assert.Len(t, server.Requests(), 1)
}

func TestATurnCannotOrderEndlessWork(t *testing.T) {
	calls := make([]gemini.Part, 65)
	for i := range calls {
		calls[i] = geminitest.Call("shout", `{"word":"a"}`)
	}
	loop, server := loopOn(t, geminitest.Calls(calls...), geminitest.Say("Done."))
	_, err := loop.Run(ctx, prompt)
	require.NoError(t, err)
	assert.Equal(t, []string{`{"output":"A"}`, `{"error":"a turn may make at most 64 calls"}`}, server.Requests()[1].Results()[63:])
}

func TestCancellingStopsBeforeTheNextCall(t *testing.T) {
	loop, server := loopOn(t, geminitest.Calls(geminitest.Call("shout", "{}"), geminitest.Call("shout", "{}")))
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ran := 0
	loop.Tools[0].Run = func(context.Context, json.RawMessage) (interface{}, error) {
		ran++
		cancel()
		return nil, errors.New("interrupted")
	}

	_, err := loop.Run(ctx, prompt)

	assert.True(t, apperr.Is(err, apperr.Canceled), err)
	assert.Equal(t, 1, ran)
	assert.Len(t, server.Requests(), 1)
}

func TestATurnThatIsCutShortRunsNoToolButIsPaidFor(t *testing.T) {
	loop, _ := loopOn(t, geminitest.Finish("MAX_TOKENS", geminitest.Call("shout", "{}")))
	loop.OnEvent = func(event agent.Event) { assert.Equal(t, agent.StepStart, event.Kind) }
	result, err := loop.Run(ctx, prompt)
	assert.EqualError(t, err, "Gemini's answer was cut short (MAX_TOKENS)")
	assert.Equal(t, geminitest.TurnTokens, result.Usage.TotalTokens)
}
