package gittest

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"
)

// Clone returns a fresh clone of r, made with these options.
func (r *Repo) Clone(options ...string) *Repo {
	clone := &Repo{Dir: r.t.TempDir(), t: r.t}
	identity := []string{"clone", "--quiet", "-c", "user.name=Cleo Colleague", "-c", "user.email=cleo@example.com"}
	clone.Git(append(append(identity, options...), "file://"+filepath.ToSlash(r.Dir), ".")...)
	return clone
}

// WriteScript writes a shell script that can be run, such as a hook.
func (r *Repo) WriteScript(name, commands string) {
	r.Write(name, "#!/bin/sh\n"+commands)
	require.NoError(r.t, os.Chmod(r.Path(name), 0o755))
}

// Branches returns the names of the branches, sorted.
func (r *Repo) Branches() []string {
	return strings.Fields(r.Git("for-each-ref", "--format=%(refname:short)", "refs/heads"))
}

// Changed returns the files in which a branch differs from main.
func (r *Repo) Changed(branch string) []string {
	return strings.Split(r.Git("diff", "--name-only", "--no-renames", "main", branch), "\n")
}
