package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/handofflint/handofflint/internal/git"
	"github.com/handofflint/handofflint/internal/textfile"
)

// MaxFileSize bounds a file that is read whole or written: about 60,000 tokens.
const MaxFileSize = 256 << 10

// maxSearchedSize bounds a file that is searched or edited in part, such as a long style sheet.
const maxSearchedSize = 4 << 20

// Read returns the text of a file.
func (w *Workspace) Read(ctx context.Context, file Path) (string, error) {
	if !isInstalledPackage(file.name) {
		if err := w.refuseIgnored(ctx, file); err != nil {
			return "", err
		}
	}
	text, err := w.loadText(file, MaxFileSize)
	return string(text), err
}

// isInstalledPackage leaves out node_modules/.cache and its like, which hold bundles with the environment built in.
func isInstalledPackage(name string) bool {
	parts := strings.Split("/"+name, "/node_modules/")
	return len(parts) > 1 && !strings.HasPrefix(parts[len(parts)-1], ".")
}

// refuseIgnored keeps the agent from local settings and build output, whatever they are called.
func (w *Workspace) refuseIgnored(ctx context.Context, file Path) error {
	_, err := w.repo.Run(ctx, "check-ignore", "--quiet", "--", "./"+file.name)
	switch code := git.ExitCode(err); {
	case err == nil:
		return Refuse("%q is ignored by git, so it is local or generated", file.name)
	case code == 1:
		return nil
	case code > 1:
		return Refuse("%q belongs to another repository, such as a submodule", file.name)
	}
	return err
}

// load returns the bytes of a plain file that holds no secret.
func (w *Workspace) load(file Path, limit int64) ([]byte, error) {
	content, err := readPlainFile(file, limit)
	if err == nil && w.secrets.heldIn(content) {
		return nil, refuseContent(file)
	}
	return content, err
}

func (w *Workspace) loadText(file Path, limit int64) ([]byte, error) {
	content, err := readPlainFile(file, limit)
	if err != nil {
		return nil, err
	}
	text, isText := decode(content)
	switch {
	case !isText:
		return nil, fmt.Errorf("%q is not a text file", file.name)
	case w.secrets.heldIn(text):
		return nil, refuseContent(file)
	}
	return text, nil
}

func refuseContent(file Path) error {
	return Refuse("%q is secret: it holds a private key or a value from a secret file", file.name)
}

func decode(content []byte) (text []byte, isText bool) {
	text, err := textfile.Decode(content)
	return text, err == nil && bytes.IndexByte(text, 0) < 0
}

func readPlainFile(file Path, limit int64) ([]byte, error) {
	info, err := os.Lstat(file.full)
	switch {
	case err != nil:
		return nil, fileError(file, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is a folder or a special file", file.name)
	case info.Size() > limit:
		return nil, fmt.Errorf("%q is larger than %d KB; search it, and change it with edit_file", file.name, limit>>10)
	}
	content, err := os.ReadFile(file.full)
	return content, fileError(file, err)
}

// fileError names the file as the agent does, since the full path tells of the user's home folder.
func fileError(file Path, err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		return fmt.Errorf("%q: %w", file.name, pathErr.Err)
	}
	return err
}
