package git_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/git"
	"github.com/handofflint/handofflint/internal/git/gittest"
)

func TestOpenFindsTheTopFolder(t *testing.T) {
	repo := gittest.New(t, map[string]string{"src/é a.css": ""})
	opened, err := git.Open(context.Background(), repo.Path("src"))
	require.NoError(t, err)
	assert.Equal(t, repo.Dir, opened.Dir)

	paths, err := opened.Paths(context.Background(), "ls-files", "-z")
	require.NoError(t, err)
	assert.Equal(t, []string{"src/é a.css"}, paths)

	_, err = git.Open(context.Background(), t.TempDir())
	assert.True(t, apperr.Is(err, apperr.Invalid), err)
}

func TestHooksAreOff(t *testing.T) {
	repo := gittest.New(t, nil)
	repo.Write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n")
	require.NoError(t, os.Chmod(repo.Path(".git/hooks/pre-commit"), 0o755))
	repo.Commit("Second")
	assert.Equal(t, "2", repo.Git("rev-list", "--count", "HEAD"))
}

func TestReapply(t *testing.T) {
	before, after := []byte("a\nb\nc\nd\n"), []byte("A\nb\nc\nd\n")
	merged, err := git.Reapply(context.Background(), []byte("a\nb\nc\nD\n"), before, after)
	require.NoError(t, err)
	assert.Equal(t, "A\nb\nc\nD\n", string(merged))

	_, err = git.Reapply(context.Background(), []byte("x\nb\nc\nd\n"), before, after)
	assert.ErrorIs(t, err, git.ErrConflict)
}
