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
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/textfile"
)

const byteOrderMark = "\uFEFF"

// Write creates a file or replaces its text.
func (w *Workspace) Write(ctx context.Context, file Path, content string) error {
	if len(content) > MaxFileSize {
		return fmt.Errorf("the content is larger than %d KB", MaxFileSize>>10)
	}
	before, err := w.loadForWriting(ctx, file, MaxFileSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if bytes.HasPrefix(before, []byte(byteOrderMark)) {
		content = byteOrderMark + strings.TrimPrefix(content, byteOrderMark)
	}
	return w.save(file, before, []byte(withLineEndsOf(before, content)))
}

// Edit replaces the one place where a file has the old text.
func (w *Workspace) Edit(ctx context.Context, file Path, old, replacement string) error {
	before, err := w.loadForWriting(ctx, file, maxSearchedSize)
	if err != nil {
		return err
	}
	if !bytes.Contains(before, []byte(old)) {
		old = withLineEndsOf(before, old)
	}
	switch count := bytes.Count(before, []byte(old)); {
	case old == "":
		return errors.New("old must not be empty")
	case count == 0:
		return fmt.Errorf("%q does not hold the old text; read the file and copy the text exactly", file.name)
	case count > 1:
		return fmt.Errorf("%q holds the old text %d times; include more of the lines around it", file.name, count)
	}
	return w.save(file, before, bytes.Replace(before, []byte(old), []byte(withLineEndsOf(before, replacement)), 1))
}

func (w *Workspace) loadForWriting(ctx context.Context, file Path, limit int64) ([]byte, error) {
	if why := w.policy.objection(file.name); why != "" {
		return nil, Refuse("%q cannot be written: %s", file.name, why)
	}
	if err := w.refuseIgnored(ctx, file); err != nil {
		return nil, err
	}
	content, err := w.load(file, limit)
	if err == nil && (!utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0) {
		return nil, fmt.Errorf("%q is not UTF-8 text, and writing it would damage it", file.name)
	}
	return content, err
}

// withLineEndsOf keeps a Windows file's line ends, which models do not repeat.
func withLineEndsOf(file []byte, text string) string {
	if 2*bytes.Count(file, []byte("\r\n")) <= bytes.Count(file, []byte("\n")) {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}

func (w *Workspace) save(file Path, before, after []byte) error {
	if why := contentObjection(before, after); why != "" {
		return Refuse("%q cannot be written: %s", file.name, why)
	}
	if w.secrets.heldIn(after) {
		return Refuse("%q cannot be written: the new text holds a secret", file.name)
	}
	change := Change{Path: file.name, Before: before, After: after}
	for folder := filepath.Dir(file.full); !(Path{full: folder}).Exists(); folder = filepath.Dir(folder) {
		change.newFolders++
	}
	if err := textfile.Replace(file.full, after); err != nil {
		removeFolders(file.full, change.newFolders)
		return fileError(file, err)
	}
	w.changes = w.changes.Then(Changes{change})
	return nil
}

// removeFolders removes up to count folders above a file, as far as they are empty.
func removeFolders(full string, count int) {
	for ; count > 0; count-- {
		full = filepath.Dir(full)
		_ = os.Remove(full) // fails, rightly, on a folder that someone has put a file in
	}
}
