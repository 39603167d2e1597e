// Package coder is the coding agent: the tool loop, with six tools that code keeps on a leash.
package coder

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/gemini"
)

// Task is one run of the agent.
type Task struct {
	Model  gemini.Client
	System string
	// Prompt has its text cleared of the workspace's secrets before it is sent.
	Prompt []gemini.Part
	// Commands are what the run tool offers. Without them there is no such tool.
	Commands  *Commands
	MaxTurns  int
	MaxTokens int
	// KeepUnfinished keeps the files of a run that used up its turns or tokens, instead of failing.
	KeepUnfinished bool
	// OnCall, if set, hears of each tool call when it starts and when it ends.
	OnCall func(Call)
}

// Outcome is what a run did. Turns and Usage are set also when it failed.
type Outcome struct {
	// Summary is the model's last words, without secrets but otherwise unchecked.
	Summary string
	Changes workspace.Changes
	// Unfinished is agent.ErrOutOfTurns or agent.ErrOutOfTokens for a run that KeepUnfinished saved.
	Unfinished error
	// LeftBehind marks a failed run that could not be taken back, because a person changed the same lines meanwhile.
	LeftBehind bool
	Turns      int
	Usage      gemini.Usage
}

// Run lets the model work in a freshly opened workspace. A run that fails or is cancelled leaves the files as they were.
func Run(ctx context.Context, ws *workspace.Workspace, task Task) (Outcome, error) {
	prompt := append([]gemini.Part{}, task.Prompt...)
	for i := range prompt {
		prompt[i].Text = ws.Redact(prompt[i].Text)
	}
	loop := agent.Loop{
		Model: task.Model, System: task.System, Tools: tools(ws, task.Commands),
		MaxTurns: task.MaxTurns, MaxTokens: task.MaxTokens,
		OnEvent: func(event agent.Event) {
			if task.OnCall != nil && (event.Kind == agent.ToolCall || event.Kind == agent.ToolResult) {
				task.OnCall(describe(ws, event))
			}
		},
	}
	result, err := loop.Run(ctx, prompt...)
	outcome := Outcome{Turns: result.Turns, Usage: result.Usage}
	if task.KeepUnfinished && (errors.Is(err, agent.ErrOutOfTurns) || errors.Is(err, agent.ErrOutOfTokens)) {
		outcome.Unfinished, err = err, nil
	}
	if err != nil {
		if failure := ws.Rollback(); failure != nil {
			outcome.LeftBehind = true
			err = apperr.New(apperr.From(err).Code, fmt.Sprintf("%v, and not every file could be put back. %v", err, failure),
				"Look through `git diff` for what is left of the agent's change.").Because(err)
		}
		return outcome, err
	}
	outcome.Summary, outcome.Changes = strings.TrimSpace(ws.Redact(result.Text)), ws.Changes()
	return outcome, nil
}
