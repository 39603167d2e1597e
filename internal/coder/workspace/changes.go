package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/git"
	"github.com/handofflint/handofflint/internal/textfile"
)

// Change is what the agent did to one file.
type Change struct {
	// Path is from the top of the repository, with slashes.
	Path string
	// Before is nil for a new file.
	Before []byte
	After  []byte

	newFolders int
}

// Changes are in the order in which they were made. A file has more than one where a person changed it
// in between, so that the person's work is never taken for the agent's.
type Changes []Change

// Then returns these changes followed by later ones, joined where they can be.
func (c Changes) Then(later Changes) Changes {
	joined := append(Changes{}, c...)
	for _, next := range later {
		last := len(joined) - 1
		for last >= 0 && joined[last].Path != next.Path {
			last--
		}
		if last >= 0 && same(joined[last].After, next.Before) {
			joined[last].After = next.After
		} else {
			last, joined = len(joined), append(joined, next)
		}
		if same(joined[last].Before, joined[last].After) {
			joined = append(joined[:last], joined[last+1:]...)
		}
	}
	return joined
}

// same tells an empty file from none.
func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// Paths names each changed file once.
func (c Changes) Paths() []string {
	var paths []string
	seen := map[string]bool{}
	for _, change := range c {
		if !seen[change.Path] {
			seen[change.Path] = true
			paths = append(paths, change.Path)
		}
	}
	return paths
}

// Diff shows the change as a unified diff.
func (c Change) Diff() string {
	from := "a/" + c.Path
	if c.Before == nil {
		from = "/dev/null"
	}
	diff, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{ // writing to a string cannot fail
		A: lines(c.Before), B: lines(c.After), FromFile: from, ToFile: "b/" + c.Path, Context: 3,
	})
	return diff
}

func lines(content []byte) []string {
	split := strings.SplitAfter(string(content), "\n")
	if last := len(split) - 1; split[last] != "" {
		split[last] += "\n\\ No newline at end of file\n"
		return split
	}
	return split[:len(split)-1]
}

// Undo takes the changes back in the repository at root, and keeps what a person has changed in the same files since.
// Where the two overlap it changes nothing, and names the file.
func (c Changes) Undo(root string) error {
	restored := map[string][]byte{}
	for i := len(c) - 1; i >= 0; i-- {
		change := c[i]
		current, isKnown := restored[change.Path]
		var err error
		if !isKnown {
			if current, err = os.ReadFile(filepath.Join(root, change.Path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		restored[change.Path], err = change.undoneIn(current)
		if errors.Is(err, git.ErrConflict) {
			return apperr.New(apperr.Invalid, fmt.Sprintf("Cannot undo: the same lines of %s have been changed since", change.Path),
				"Take your own change to that file back first, or undo the agent's by hand.")
		}
		if err != nil {
			return err
		}
	}
	for i := len(c) - 1; i >= 0; i-- {
		if err := c[i].restore(root, restored[c[i].Path]); err != nil {
			return err
		}
	}
	return nil
}

func (c Change) undoneIn(current []byte) ([]byte, error) {
	switch {
	case same(current, c.After), same(current, c.Before):
		return c.Before, nil
	case current == nil, c.Before == nil:
		return nil, git.ErrConflict
	}
	// No context: undoing is what a cancelled run does.
	return git.Reapply(context.Background(), current, c.After, c.Before)
}

func (c Change) restore(root string, content []byte) error {
	full := filepath.Join(root, c.Path)
	if content != nil {
		return textfile.Replace(full, content)
	}
	if err := os.Remove(full); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	removeFolders(full, c.newFolders)
	return nil
}

// Rollback undoes all that this run wrote. A file that cannot be restored does not hold back the others.
func (w *Workspace) Rollback() error {
	var failure error
	for i := len(w.changes) - 1; i >= 0; i-- {
		if err := w.changes[i : i+1].Undo(w.repo.Dir); err != nil {
			failure = err
		}
	}
	w.changes = nil
	return failure
}
