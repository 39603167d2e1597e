package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace swaps in a file's whole content at once, so that neither a full disk nor a hard link spreads harm.
// It keeps the file's permissions, and makes the folders above a new one.
func Replace(path string, content []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return &fs.PathError{Op: "replace", Path: path, Err: errors.New("not a regular file")}
	} else if err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".handofflint-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if closeErr := draft.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Chmod(draft.Name(), mode)
	}
	if err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
