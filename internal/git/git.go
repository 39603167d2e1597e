// Package git runs the git program in a repository, with everything that could run the repository's code turned off.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
)

// Repo is a working tree.
type Repo struct {
	Dir string
	// Env holds extra NAME=value pairs, such as GIT_INDEX_FILE.
	Env []string
}

// Error is a git command that ran and failed. Stderr may hold a remote's address, so check it before showing it.
type Error struct {
	Subcommand string
	ExitCode   int
	Stderr     string
}

func (e *Error) Error() string { return fmt.Sprintf("git %s failed: %s", e.Subcommand, e.Stderr) }

// ExitCode returns the status of the git command behind err, or -1 if err is of another kind.
func ExitCode(err error) int {
	var failed *Error
	if errors.As(err, &failed) {
		return failed.ExitCode
	}
	return -1
}

// Open finds the working tree that holds dir. Its Dir is the top folder, free of symbolic links.
func Open(ctx context.Context, dir string) (Repo, error) {
	top, err := Repo{Dir: dir}.Run(ctx, "rev-parse", "--show-toplevel")
	if ExitCode(err) > 0 {
		return Repo{}, apperr.New(apperr.Invalid, "This folder is not in a git repository that git can open",
			"Run the command in a clone of the app's repository; `git status` there says what is wrong.").Because(err)
	}
	if err != nil {
		return Repo{}, err
	}
	root, err := filepath.EvalSymlinks(strings.TrimSuffix(string(top), "\n"))
	return Repo{Dir: root}, err
}

// Run runs git and returns its standard output, also when it fails.
func (r Repo) Run(ctx context.Context, args ...string) ([]byte, error) {
	return r.Pipe(ctx, nil, args...)
}

// Pipe is Run with a standard input.
func (r Repo) Pipe(ctx context.Context, stdin []byte, args ...string) ([]byte, error) {
	quiet := []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=", "-c", "core.quotePath=false"}
	command := exec.CommandContext(ctx, "git", append(quiet, args...)...)
	command.Dir = r.Dir
	command.Env = append(environment(), r.Env...)
	var stdout, stderr bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(stdin), &stdout, &stderr

	err := command.Run()
	var exit *exec.ExitError
	switch {
	case err != nil && ctx.Err() != nil:
		err = ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		err = apperr.New(apperr.Unavailable, "git is not installed", "Install git and put it on PATH.").Because(err)
	case errors.As(err, &exit):
		err = &Error{Subcommand: args[0], ExitCode: exit.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
	}
	return stdout.Bytes(), err
}

// Paths runs a command that prints paths ended by NUL (-z), and returns them.
func (r Repo) Paths(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.Run(ctx, args...)
	if err != nil || len(out) == 0 {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"), nil
}

// environment is the user's own, for their credentials, less what would point git at another repository or index.
func environment() []string {
	var kept []string
	for _, pair := range os.Environ() {
		switch strings.SplitN(pair, "=", 2)[0] {
		case "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX":
		default:
			kept = append(kept, pair)
		}
	}
	return append(kept, "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
}
