package publish

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/git"
)

const plainFileMode = "100644"

// ErrNoChange means that the default branch would be the same with the changes as without them.
var ErrNoChange = apperr.New(apperr.Invalid, "There is nothing to publish", "The default branch already looks like this.")

// Commit makes a commit on top of base that holds the difference between each Before and After, and nothing else
// of the working tree. It works in an index of its own, and no branch points at the result.
func (g Git) Commit(ctx context.Context, base Branch, changes []Change, message string) (string, error) {
	scratch, err := os.MkdirTemp("", "handofflint-publish-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	g.Env = []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index"), "GIT_LITERAL_PATHSPECS=1"}
	s := stage{git: g, base: base}
	commit, err := s.commit(ctx, changes, message)
	if err != nil {
		return "", gitFailed("Cannot make the commit", "Nothing was pushed.", err)
	}
	return commit, nil
}

type stage struct {
	git  Git
	base Branch
}

// index runs a command that writes the index, as a whole and in one file whatever the clone does with its own.
func (s stage) index(ctx context.Context, args ...string) (string, error) {
	return s.git.text(ctx, append([]string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"}, args...)...)
}

func (s stage) commit(ctx context.Context, changes []Change, message string) (string, error) {
	if _, err := s.index(ctx, "read-tree", s.base.Commit); err != nil {
		return "", err
	}
	for _, change := range changes {
		if err := s.apply(ctx, change); err != nil {
			return "", err
		}
	}
	tree, err := s.index(ctx, "write-tree")
	if err != nil {
		return "", err
	}
	if unchanged, _ := s.git.text(ctx, "rev-parse", s.base.Commit+"^{tree}"); tree == unchanged {
		return "", ErrNoChange
	}
	var identity []string
	if _, err := s.git.text(ctx, "-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT"); err != nil {
		identity = []string{"-c", "user.name=HandOffLint", "-c", "user.email=handofflint@invalid"}
	}
	return trimmed(s.git.Pipe(ctx, []byte(message+"\n"), append(identity, "commit-tree", tree, "-p", s.base.Commit)...))
}

func (s stage) apply(ctx context.Context, change Change) error {
	if !fs.ValidPath(change.Path) || change.Path == "." {
		return apperr.New(apperr.Invalid, "Cannot publish "+apperr.Quote(change.Path), "It is not a path inside the repository.")
	}
	path := change.Path
	mode, current, err := s.find(ctx, path)
	if err != nil {
		return err
	}
	before, after, err := s.store(ctx, path, current, change)
	if err != nil {
		return err
	}
	switch {
	case before == after || current == after:
		return nil
	case current == before:
	case current == "":
		return s.conflict(path, "is not on")
	case before == "":
		return s.conflict(path, "already exists on")
	default:
		if after, err = s.merge(ctx, path, current, before, after); err != nil {
			return err
		}
	}
	if after == "" {
		_, err = s.index(ctx, "update-index", "--force-remove", "--", path)
		return err
	}
	// Without --replace, git refuses a path that runs through a file or a link.
	_, err = s.index(ctx, "update-index", "--add", "--cacheinfo", mode, after, path)
	return err
}

// find returns the mode and the blob of a file as staged so far, or no blob if it is not there.
func (s stage) find(ctx context.Context, path string) (mode, blob string, err error) {
	entry, err := s.git.text(ctx, "ls-files", "--stage", "-z", "--", path)
	if err != nil || entry == "" {
		return plainFileMode, "", err
	}
	fields := strings.Fields(entry)
	if !strings.HasPrefix(fields[0], "100") || !strings.HasSuffix(entry, "\t"+path+"\x00") {
		return "", "", s.conflict(path, "is a folder or a link on")
	}
	return fields[0], fields[1], nil
}

// store writes both sides of a change as git add would, line endings included.
func (s stage) store(ctx context.Context, path, current string, change Change) (before, after string, err error) {
	if filter, _ := s.git.text(ctx, "check-attr", "filter", "--", path); strings.HasSuffix(filter, ": lfs") {
		return "", "", apperr.New(apperr.Invalid, "Cannot publish "+apperr.Quote(path)+", which is kept in Git LFS",
			"LFS uploads through a hook, and hooks are off. Commit this file yourself.")
	}
	args := []string{"-c", "core.safecrlf=false", "hash-object", "-w", "--stdin", "--path=" + path}
	if current != "" && bytes.Contains(change.Before, []byte("\r\n")) {
		// git add leaves CRLF alone in a file that was committed with it.
		if committed, _ := s.git.Run(ctx, "cat-file", "blob", current); bytes.Contains(committed, []byte("\r\n")) {
			args = append([]string{"-c", "core.autocrlf=false"}, args...)
		}
	}
	var blobs [2]string
	for i, content := range [][]byte{change.Before, change.After} {
		if content != nil && err == nil {
			blobs[i], err = trimmed(s.git.Pipe(ctx, content, args...))
		}
	}
	return blobs[0], blobs[1], err
}

// merge carries the step from before to after over to current, and returns the blob of the result.
func (s stage) merge(ctx context.Context, path, current, before, after string) (string, error) {
	const differs = "differs, in the lines that were changed, from"
	if after == "" {
		return "", s.conflict(path, differs)
	}
	var contents [3][]byte
	for i, blob := range []string{current, before, after} {
		var err error
		if contents[i], err = s.git.Run(ctx, "cat-file", "blob", blob); err != nil {
			return "", err
		}
	}
	merged, err := git.Reapply(ctx, contents[0], contents[1], contents[2])
	if errors.Is(err, git.ErrConflict) {
		return "", s.conflict(path, differs)
	}
	if err != nil {
		return "", err
	}
	return trimmed(s.git.Pipe(ctx, merged, "hash-object", "-w", "--stdin", "--no-filters"))
}

func (s stage) conflict(path, how string) error {
	return apperr.New(apperr.Invalid, "Cannot publish because of a conflict: "+apperr.Quote(path)+" "+how+" origin/"+s.base.Name,
		"Nothing was pushed. The change rests on work that "+s.base.Name+" does not have, or "+s.base.Name+
			" has moved on: make it again on an up-to-date "+s.base.Name+".")
}
