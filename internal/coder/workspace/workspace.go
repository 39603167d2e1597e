// Package workspace is the repository as the coding agent may see and change it.
// Every operation takes a Path, and only the guard makes one.
package workspace

import (
	"context"
	"fmt"

	"github.com/handofflint/handofflint/internal/git"
)

// Options say what the agent may write, and what is secret beyond the built-in names.
type Options struct {
	Policy Policy
	// SecretPatterns are globs, from the top of the repository, of more files and folders to keep secret.
	SecretPatterns []string
	// Credentials are this program's own keys and tokens, which must not be passed on either.
	Credentials []string
}

// Workspace serves one run of the agent, and remembers what it changed. It is not for concurrent use.
type Workspace struct {
	repo    git.Repo
	policy  Policy
	secrets *secrets
	changes Changes
}

// Open looks through the repository that holds dir for secrets, and returns it guarded.
func Open(ctx context.Context, dir string, options Options) (*Workspace, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	found, err := findSecrets(ctx, repo.Dir, options)
	if err != nil {
		return nil, err
	}
	return &Workspace{repo: repo, policy: options.Policy, secrets: found}, nil
}

// Root is the top folder of the repository.
func (w *Workspace) Root() string { return w.repo.Dir }

// Changes are the writes so far.
func (w *Workspace) Changes() Changes { return w.changes }

// Redact blanks the private keys and secret values in text that did not come through the guard, such as a build's output.
func (w *Workspace) Redact(text string) string { return w.secrets.redact(text) }

// Refusal is the error of a call that a guard stopped, as opposed to one that was allowed and went wrong.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

// Refuse returns a Refusal.
func Refuse(format string, args ...interface{}) error {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}
