package workspace

import (
	"context"
	"strings"
)

// maxDiffedFiles keeps git's command line, and the answer, short.
const maxDiffedFiles = 200

// GitStatus is `git status --short` without the secret files.
func (w *Workspace) GitStatus(ctx context.Context) (string, error) {
	entries, err := w.repo.Paths(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules")
	var status strings.Builder
	for _, entry := range entries {
		if _, refusal := w.Guard(entry[len("XY "):]); refusal == nil {
			status.WriteString(entry + "\n")
		}
	}
	return status.String(), err
}

// GitDiff is `git diff` without the files that are secret, or hold a secret on either side.
func (w *Workspace) GitDiff(ctx context.Context) (string, error) {
	// Plumbing: unlike `git diff`, it never rewrites the index or runs a configured diff program.
	diffFiles := []string{"--literal-pathspecs", "diff-files", "--no-renames", "--ignore-submodules"}
	names, err := w.repo.Paths(ctx, append(diffFiles, "--name-only", "-z")...)
	if err != nil {
		return "", err
	}
	var shown []string
	for _, name := range withoutRepeats(names) {
		if len(shown) < maxDiffedFiles && w.mayDiff(ctx, name) {
			shown = append(shown, name)
		}
	}
	if len(shown) == 0 {
		return "", ctx.Err()
	}
	diff, err := w.repo.Run(ctx, append(append(diffFiles, "--patch", "--"), shown...)...)
	if len(shown) == maxDiffedFiles {
		diff = append(diff, "[any further files are left out]\n"...)
	}
	return string(diff), err
}

func (w *Workspace) mayDiff(ctx context.Context, name string) bool {
	file, err := w.Guard(name)
	if err != nil {
		return false
	}
	if file.Exists() {
		if _, err := w.load(file, maxSearchedSize); err != nil {
			return false
		}
	}
	staged, err := w.repo.Run(ctx, "cat-file", "blob", ":0:"+name)
	return err == nil && !w.secrets.heldIn(staged)
}
