package workspace

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Export copies the source files that hold no secret into an empty folder, for a build to run on.
// It returns the folders of installed packages that go with them, from the top of the repository.
func (w *Workspace) Export(ctx context.Context, destination string) (packageFolders []string, err error) {
	names, err := w.sourceFiles(ctx, ".")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if strings.Contains("/"+name, "/node_modules/") || path.Base(name) == "node_modules" {
			continue
		}
		if path.Base(name) == "package.json" {
			folder := path.Join(path.Dir(name), "node_modules")
			if info, err := os.Stat(filepath.Join(w.repo.Dir, folder)); err == nil && info.IsDir() {
				packageFolders = append(packageFolders, folder)
			}
		}
		if err := w.exportFile(name, filepath.Join(destination, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return packageFolders, nil
}

func (w *Workspace) exportFile(name, destination string) error {
	file, refusal := w.Guard(name)
	if refusal != nil {
		return nil
	}
	info, err := os.Stat(file.full)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(destination), 0o755); err != nil {
		return err
	}
	switch {
	case file.name != name:
		// The copy stands where the repository does, so the link finds its target only if that was copied too.
		return os.Symlink(file.full, destination)
	case !info.Mode().IsRegular():
		return nil
	case info.Size() > maxSearchedSize:
		return copyFile(file.full, destination, info.Mode().Perm())
	}
	content, err := w.load(file, maxSearchedSize)
	if errors.As(err, new(*Refusal)) {
		return nil
	}
	if err != nil {
		return err
	}
	return os.WriteFile(destination, content, info.Mode().Perm())
}

func copyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer target.Close()
	_, err = io.Copy(target, source)
	return err
}

// IsSecretName reports whether a file or folder of this name is secret wherever it lies.
func IsSecretName(name string) bool { return secretKind(fold(name)) != "" }
