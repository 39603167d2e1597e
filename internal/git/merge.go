package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
)

// ErrConflict says that a change touches lines that have been changed in another way.
var ErrConflict = errors.New("the changes conflict")

// Reapply makes in current the change that turned before into after, keeping whatever else differs in current.
func Reapply(ctx context.Context, current, before, after []byte) ([]byte, error) {
	if bytes.Equal(current, before) || bytes.Equal(current, after) {
		return after, nil
	}
	dir, err := os.MkdirTemp("", "handofflint-merge-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for name, content := range map[string][]byte{"current": current, "before": before, "after": after} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return nil, err
		}
	}
	merged, err := Repo{Dir: dir}.Run(ctx, "merge-file", "--stdout", "current", "before", "after")
	if ExitCode(err) > 0 { // the number of conflicts, or 255 for binary files, which cannot be merged
		return nil, ErrConflict
	}
	return merged, err
}
