// Package sandbox runs a project's lint and build commands, which run whatever the agent wrote.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/coder/workspace"
)

// Runner runs commands for a workspace.
type Runner struct {
	// Dir is the full path of the folder, in the repository, where commands start.
	Dir     string
	Timeout time.Duration
	// Mounts are the full paths of more files and folders for the sandbox to see, read-only, such as generated code that git ignores.
	Mounts []string
	// Unsandboxed runs commands in the repository itself. They still get a clean environment and the time limit.
	Unsandboxed bool
}

// Result is how a command ended.
type Result struct {
	ExitCode int    `json:"exitCode"`
	Output   string `json:"output"`
}

// Run runs a program with its arguments. A command that fails is a Result; one that cannot start or finish is an error.
func (r Runner) Run(ctx context.Context, ws *workspace.Workspace, argv []string) (Result, error) {
	scratch, err := os.MkdirTemp("", "handofflint-run-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(scratch)

	home := scratch
	if !r.Unsandboxed {
		home = sandboxHome
		walls, err := r.walls(ctx, ws, scratch, argv[0])
		if err != nil {
			return Result{}, err
		}
		argv = append(append([]string{"bwrap"}, walls...), argv...)
	}
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir, command.Env = r.Dir, cleanEnvironment(home)

	limited, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	output, err := runToEnd(limited, command)
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case limited.Err() != nil:
		return Result{}, fmt.Errorf("the command was stopped after its limit of %s", r.Timeout)
	case err != nil && !errors.As(err, &exit):
		return Result{}, fmt.Errorf("the command could not start: %w", err)
	}
	output = strings.ReplaceAll(output, ws.Root()+string(filepath.Separator), "")
	return Result{ExitCode: command.ProcessState.ExitCode(), Output: output}, nil
}

func cleanEnvironment(home string) []string {
	environment := []string{"HOME=" + home, "CI=true", "NO_COLOR=1", "LANG=C.UTF-8", "NO_UPDATE_NOTIFIER=1", "npm_config_update_notifier=false"}
	for _, name := range []string{"PATH", "PATHEXT", "SYSTEMROOT"} { // Windows starts nothing without the last two
		if value, isSet := os.LookupEnv(name); isSet {
			environment = append(environment, name+"="+value)
		}
	}
	return environment
}
