package workspace

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/internal/git/gittest"
)

const sheet = "one\ntwo\nthree\nfour\nfive\n"

func TestWritesKeepLineEndsByteOrderMarkAndMode(t *testing.T) {
	repo := gittest.New(t, map[string]string{"a.css": "\uFEFFa {\r\n  top: 0;\r\n}\r\n"})
	require.NoError(t, os.Chmod(repo.Path("a.css"), 0o600))
	ws := open(t, repo)
	file := guarded(t, ws, "a.css")

	require.NoError(t, ws.Edit(background, file, "a {\n  top", "b {\n  left"))
	assert.Equal(t, "\uFEFFb {\r\n  left: 0;\r\n}\r\n", repo.Read("a.css"))
	require.NoError(t, ws.Write(background, file, "c {\n}\n"))
	assert.Equal(t, "\uFEFFc {\r\n}\r\n", repo.Read("a.css"))
	info, err := os.Stat(repo.Path("a.css"))
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())
}

func TestBadWritesChangeNothing(t *testing.T) {
	repo := gittest.New(t, map[string]string{
		"a.css": "x x", "latin.css": "caf\xe9", "package.json": "{}", ".gitignore": "dist", ".env": "TOKEN=" + plantedToken,
	})
	require.NoError(t, os.Symlink("package.json", repo.Path("link.css")))
	repo.Commit("Link")
	ws := open(t, repo)
	for want, err := range map[string]error{
		"2 times":         ws.Edit(background, guarded(t, ws, "a.css"), "x", "y"),
		"does not hold":   ws.Edit(background, guarded(t, ws, "a.css"), "z", "y"),
		"must not be":     ws.Edit(background, guarded(t, ws, "a.css"), "", "y"),
		"no such file":    ws.Edit(background, guarded(t, ws, "b.css"), "x", "y"),
		"not UTF-8":       ws.Write(background, guarded(t, ws, "latin.css"), "y"),
		"manifests":       ws.Write(background, guarded(t, ws, "link.css"), "y"),
		"ignored by git":  ws.Write(background, guarded(t, ws, "dist/a.css"), "y"),
		"holds a secret":  ws.Write(background, guarded(t, ws, "a.css"), plantedToken),
		"larger than 256": ws.Write(background, guarded(t, ws, "a.css"), strings.Repeat("y", MaxFileSize+1)),
	} {
		require.Error(t, err, want)
		assert.Contains(t, err.Error(), want)
	}
	assert.Empty(t, ws.Changes())
	assert.Empty(t, repo.Git("status", "--porcelain", "--ignored"))
}

func TestRollbackRestoresFilesAndFolders(t *testing.T) {
	repo := gittest.New(t, map[string]string{"src/a.css": sheet, "src/empty.css": ""})
	ws := open(t, repo)
	name := rapid.SampledFrom([]string{"src/a.css", "src/empty.css", "src/b.css", "src/new/deep/c.css", "src/new/d.css"})
	for seed := 0; seed < 10; seed++ {
		for i, name := range rapid.SliceOfN(name, 1, 6).Example(seed).([]string) {
			require.NoError(t, ws.Write(background, guarded(t, ws, name), []string{"", "x\n", sheet}[(seed+i)%3]))
		}
		require.NoError(t, ws.Rollback())
		assert.Empty(t, repo.Git("status", "--porcelain"))
		assert.NoDirExists(t, repo.Path("src/new"))
	}
}

func TestUndoKeepsAPersonsLaterWork(t *testing.T) {
	repo := gittest.New(t, map[string]string{"a.css": sheet, "b.css": sheet})
	ws := open(t, repo)
	require.NoError(t, ws.Edit(background, guarded(t, ws, "a.css"), "one", "1"))
	require.NoError(t, ws.Edit(background, guarded(t, ws, "b.css"), "one", "1"))

	repo.Write("a.css", strings.Replace(sheet, "one", "uno", 1))
	assert.EqualError(t, ws.Changes().Undo(repo.Dir), "Cannot undo: the same lines of a.css have been changed since")
	assert.Equal(t, "1\ntwo\nthree\nfour\nfive\n", repo.Read("b.css"), "all or nothing")

	repo.Write("a.css", "1\ntwo\nthree\nfour\ncinco\n")
	require.NoError(t, ws.Changes().Undo(repo.Dir))
	assert.Equal(t, "one\ntwo\nthree\nfour\ncinco\n", repo.Read("a.css"))
	assert.Equal(t, sheet, repo.Read("b.css"))
}

func TestAPersonsEditIsNeverTakenForTheAgents(t *testing.T) {
	repo := gittest.New(t, map[string]string{"a.css": sheet})
	ws := open(t, repo)
	file := guarded(t, ws, "a.css")
	require.NoError(t, ws.Edit(background, file, "one", "1"))
	require.NoError(t, ws.Edit(background, file, "two", "2"))
	repo.Write("a.css", "1\n2\nthree\nfour\nmine")
	require.NoError(t, ws.Edit(background, file, "three", "3"))

	changes := ws.Changes()
	require.Len(t, changes, 2)
	assert.Equal(t, []string{"a.css"}, changes.Paths())
	assert.Equal(t, "--- a/a.css\n+++ b/a.css\n@@ -1,5 +1,5 @@\n 1\n 2\n-three\n+3\n four\n mine\n\\ No newline at end of file\n", changes[1].Diff())
	require.NoError(t, ws.Rollback())
	assert.Equal(t, "one\ntwo\nthree\nfour\nmine", repo.Read("a.css"))
}
