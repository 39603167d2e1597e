package coder

import (
	"context"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder/sandbox"
	"github.com/handofflint/handofflint/internal/coder/workspace"
)

// maxOutput is what the model is shown of a command's output: its start and its end.
const maxOutput = 24 << 10

// Commands are the project's own checks, each a program and its arguments. An empty one is not offered.
// `git status` and `git diff` always are.
type Commands struct {
	Lint   []string
	Build  []string
	Runner sandbox.Runner
}

func (c *Commands) offered() string {
	names := `"git status", "git diff"`
	if len(c.Build) > 0 {
		names = `"build", ` + names
	}
	if len(c.Lint) > 0 {
		names = `"lint", ` + names
	}
	return names
}

func (c *Commands) run(ctx context.Context, ws *workspace.Workspace, command string) (result sandbox.Result, err error) {
	switch {
	case command == "git status":
		result.Output, err = ws.GitStatus(ctx)
	case command == "git diff":
		result.Output, err = ws.GitDiff(ctx)
	case command == "lint" && len(c.Lint) > 0:
		result, err = c.Runner.Run(ctx, ws, c.Lint)
	case command == "build" && len(c.Build) > 0:
		result, err = c.Runner.Run(ctx, ws, c.Build)
	default:
		err = workspace.Refuse("%s is not allowed; the commands are %s", apperr.Quote(command), c.offered())
	}
	result.Output = ws.Redact(result.Output)
	if output := result.Output; len(output) > maxOutput {
		result.Output = strings.ToValidUTF8(output[:maxOutput/2]+"\n[output cut]\n"+output[len(output)-maxOutput/2:], "")
	}
	return result, err
}
