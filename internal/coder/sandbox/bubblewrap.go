package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/internal/coder/workspace"
)

const sandboxHome = "/tmp/home"

// Available says why commands cannot run in a sandbox here, or returns nil.
func Available(ctx context.Context) error {
	output, err := exec.CommandContext(ctx, "bwrap", append(systemWalls(), "true")...).CombinedOutput()
	switch {
	case err == nil:
		return nil
	case len(output) > 0:
		return fmt.Errorf("bubblewrap does not work here (%s)", strings.TrimSpace(string(output)))
	}
	return errors.New("bubblewrap is not installed")
}

// systemWalls starts from an empty file system with no network, and adds the system's programs.
func systemWalls() []string {
	args := []string{
		"--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--dir", sandboxHome,
	}
	for _, path := range []string{
		"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
		"/etc/alternatives", "/etc/ld.so.cache", "/etc/passwd", "/etc/group", "/etc/hosts", "/etc/fonts",
	} {
		args = append(args, "--ro-bind-try", path, path)
	}
	// npm keeps its global tokens in /usr/etc or /usr/local/etc, and some systems keep home folders under /usr.
	home, _ := os.UserHomeDir()
	for _, folder := range []string{"/usr/etc", "/usr/local/etc", home} {
		if strings.HasPrefix(folder, "/usr/") && isFolder(folder) {
			args = append(args, "--tmpfs", folder)
		}
	}
	return args
}

// walls puts a copy of the source, made in scratch, where the repository is. So secrets are absent rather than
// hidden, and nothing that the command writes reaches the user's files.
func (r Runner) walls(ctx context.Context, ws *workspace.Workspace, scratch, program string) ([]string, error) {
	packageFolders, err := ws.Export(ctx, scratch)
	if err != nil {
		return nil, fmt.Errorf("copying the source for the sandbox: %w", err)
	}
	args := systemWalls()
	for _, folder := range toolchains(program, "node") {
		args = append(args, "--ro-bind", folder, folder)
	}
	args = append(args, "--bind", scratch, ws.Root())
	for _, folder := range packageFolders {
		args = append(args, packageWalls(filepath.Join(ws.Root(), folder))...)
	}
	for _, mount := range r.Mounts {
		args = append(append(args, "--ro-bind-try", mount, mount), masks(mount, workspace.IsSecretName)...)
	}
	return append(args, "--chdir", r.Dir, "--"), nil
}

// toolchains finds programs installed outside the system's folders, as nvm does in the home folder.
// It returns the program's own file and the packages beside it, never the rest of the folder that holds them.
func toolchains(programs ...string) []string {
	var paths []string
	for _, program := range programs {
		found, err := exec.LookPath(program)
		if err != nil || !filepath.IsAbs(found) || strings.HasPrefix(found, "/usr/") || strings.HasPrefix(found, "/bin/") {
			continue
		}
		bin := filepath.Dir(found)
		if packages := filepath.Join(bin, "..", "lib", "node_modules"); isFolder(packages) && isFolder(filepath.Join(bin, "..", "include", "node")) {
			paths = append(paths, bin, packages)
		} else {
			paths = append(paths, found)
		}
	}
	return paths
}

// packageWalls shows installed packages read-only, with empty caches: builds need to write those, and they hold
// earlier bundles with the environment built in.
func packageWalls(folder string) []string {
	args := []string{"--ro-bind", folder, folder}
	_ = os.Mkdir(filepath.Join(folder, ".cache"), 0o755) // a mount needs a folder to cover; most often it is there
	for _, cache := range []string{".cache", ".vite", ".vite-temp", ".tmp"} {
		if cache = filepath.Join(folder, cache); isFolder(cache) {
			args = append(args, "--tmpfs", cache)
		}
	}
	// Packages are public and may need their own certificates, but one installed from a folder can bring its .env.
	return append(args, masks(folder, func(name string) bool { return name[0] == '.' && workspace.IsSecretName(name) })...)
}

// masks covers the secrets under a folder with empty files and folders.
func masks(folder string, isSecret func(name string) bool) []string {
	var args []string
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch full := filepath.Join(folder, name); {
		case err != nil: // what we cannot read, the command cannot read
		case entry.IsDir() && (name == ".cache" || name == ".vite"):
			return fs.SkipDir
		case name == "." || !isSecret(entry.Name()):
		case entry.IsDir():
			args = append(args, "--tmpfs", full)
			return fs.SkipDir
		case entry.Type().IsRegular():
			args = append(args, "--ro-bind", os.DevNull, full)
		}
		return nil
	})
	return args
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
