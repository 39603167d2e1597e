// Package gittest makes real git repositories for tests.
package gittest

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/git"
)

// Repo is a repository in a temporary folder.
type Repo struct {
	Dir string
	t   testing.TB
}

// New returns a repository whose main branch has one commit with the files, less those that they ignore.
func New(t testing.TB, files map[string]string) *Repo {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	repo := &Repo{Dir: dir, t: t}
	repo.Git("init", "--quiet")
	repo.Git("symbolic-ref", "HEAD", "refs/heads/main")
	repo.Git("config", "user.name", "Dana Designer")
	repo.Git("config", "user.email", "dana@example.com")
	repo.Git("config", "gc.auto", "0")
	for name, content := range files {
		repo.Write(name, content)
	}
	repo.Commit("Start")
	return repo
}

// AddOrigin pushes main to a new bare repository, names that origin, and returns it.
func (r *Repo) AddOrigin() *Repo {
	origin := &Repo{Dir: r.t.TempDir(), t: r.t}
	origin.Git("init", "--quiet", "--bare")
	origin.Git("symbolic-ref", "HEAD", "refs/heads/main")
	r.Git("remote", "add", "origin", origin.Dir)
	r.Git("push", "--quiet", "origin", "main")
	return origin
}

// Git runs git and returns its output without the last line break.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	out, err := git.Repo{Dir: r.Dir}.Run(context.Background(), args...)
	require.NoError(r.t, err)
	return strings.TrimSuffix(string(out), "\n")
}

// Commit commits everything in the working tree.
func (r *Repo) Commit(message string) {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--no-gpg-sign", "--message", message)
}

// Path is the full path of a file in the working tree.
func (r *Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Write writes a file, and the folders above it.
func (r *Repo) Write(name, content string) {
	r.t.Helper()
	require.NoError(r.t, os.MkdirAll(filepath.Dir(r.Path(name)), 0o755))
	require.NoError(r.t, os.WriteFile(r.Path(name), []byte(content), 0o644))
}

// Read reads a file that must exist.
func (r *Repo) Read(name string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.Path(name))
	require.NoError(r.t, err)
	return string(content)
}
