package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	maxPathLength = 1024
	outside       = "outside the repository"
)

// Path is a place in the repository that has passed the secret guard. It need not exist.
type Path struct {
	name string // from the top of the repository, with slashes, after every link was followed
	full string
}

func (p Path) String() string { return p.name }

// Guard is the one check before every tool call. It refuses a secret, and anything outside the repository,
// both as the path is spelled and as the file system resolves it.
func (w *Workspace) Guard(spelled string) (Path, error) {
	var path Path
	var why string
	switch name := filepath.FromSlash(strings.ReplaceAll(strings.TrimSpace(spelled), `\`, "/")); {
	case len(spelled) > maxPathLength, strings.IndexFunc(spelled, unicode.IsControl) >= 0:
		why = "not a valid path"
	case strings.HasPrefix(name, "~"):
		why = outside
	case filepath.IsAbs(name):
		path, why = w.resolve(filepath.Clean(name))
	default:
		path, why = w.resolve(filepath.Join(w.repo.Dir, name))
	}
	if why != "" {
		return Path{}, Refuse("%s is %s", apperr.Quote(spelled), why)
	}
	return path, nil
}

// resolve walks down from the top, so that it follows each link and meets each folder that is a secret under another name.
func (w *Workspace) resolve(full string) (path Path, why string) {
	if why := w.forbidden(full); why != "" {
		return Path{}, why
	}
	path = Path{name: relative(w.repo.Dir, full), full: full}
	walked := w.repo.Dir
	for _, part := range strings.Split(path.name, "/") {
		walked = filepath.Join(walked, part)
		switch info, err := os.Lstat(walked); {
		case errors.Is(err, fs.ErrNotExist):
			return path, ""
		case err != nil:
			return Path{}, "not a path that can be opened"
		case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0:
			return w.followLink(walked, full[len(walked):])
		case w.secrets.isSameFile(info):
			return Path{}, "another name for a secret"
		}
	}
	return path, ""
}

func (w *Workspace) followLink(link, rest string) (path Path, why string) {
	target, err := filepath.EvalSymlinks(link)
	if err != nil || target == link {
		return Path{}, "a link that leads nowhere"
	}
	if path, why = w.resolve(filepath.Join(target, rest)); why != "" {
		why = "a link to what is " + why
	}
	return path, why
}

// forbidden says why a clean, full path is out of bounds by its name alone.
func (w *Workspace) forbidden(full string) string {
	root := w.repo.Dir
	if full != root && !strings.HasPrefix(full, root+string(filepath.Separator)) {
		return outside
	}
	if kind := w.secrets.kind(fold(relative(root, full))); kind != "" {
		return "secret: " + kind
	}
	return ""
}

// relative names a path that lies under root.
func relative(root, full string) string {
	if full == root {
		return "."
	}
	return filepath.ToSlash(full[len(root)+1:])
}

// Exists reports whether something is there.
func (p Path) Exists() bool {
	_, err := os.Lstat(p.full)
	return err == nil
}
