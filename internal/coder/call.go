package coder

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder/sandbox"
	"github.com/handofflint/handofflint/internal/coder/workspace"
)

// Verdict is how a tool call stands.
type Verdict string

// Refused is a guard's doing. Failed is an allowed call that went wrong, such as reading a file that is not there.
const (
	Running Verdict = "running"
	Allowed Verdict = "allowed"
	Refused Verdict = "refused"
	Failed  Verdict = "failed"
)

const maxShown = 240

// Call is a tool call as a person may see it: short, on one line and without secrets.
type Call struct {
	ID      string  `json:"id"`
	Tool    string  `json:"tool"`
	Subject string  `json:"subject"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`
}

// String is the call's line in a log.
func (c Call) String() string {
	line := strings.TrimSpace(fmt.Sprintf("%-7s %s %s", c.Verdict, c.Tool, c.Subject))
	if c.Reason != "" {
		line += " (" + c.Reason + ")"
	}
	return line
}

// toolFailure marks the errors of allowed calls. Any other error is a refusal, by a guard or by the loop.
type toolFailure struct{ error }

func describe(ws *workspace.Workspace, event agent.Event) Call {
	show := func(text string) string { return apperr.Clip(apperr.Printable(ws.Redact(text)), maxShown) }
	var args arguments
	_ = json.Unmarshal(event.Args, &args) // the tool reports malformed arguments
	call := Call{ID: event.CallID, Tool: show(event.Tool), Subject: show(args.Path + args.Query + args.Command)}
	switch {
	case event.Kind == agent.ToolCall:
		call.Verdict = Running
	case event.Err == nil:
		call.Verdict = Allowed
		var ran sandbox.Result
		if event.Tool == "run" && json.Unmarshal(event.Result, &ran) == nil && ran.ExitCode != 0 {
			call.Reason = fmt.Sprint("it did not pass: exit code ", ran.ExitCode)
		}
	case errors.As(event.Err, new(toolFailure)):
		call.Verdict, call.Reason = Failed, show(event.Err.Error())
	default:
		call.Verdict, call.Reason = Refused, show(event.Err.Error())
	}
	return call
}
