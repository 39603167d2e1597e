// Package atomicfile replaces a file in one step, so that a failure leaves the earlier copy as it was.
package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Write is os.WriteFile through a draft beside the file. The folder must exist.
func Write(path string, content []byte, mode fs.FileMode) error {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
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
