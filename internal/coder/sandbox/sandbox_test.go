package sandbox

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/git/gittest"
)

func setEnv(t *testing.T, name, value string) {
	old := os.Getenv(name)
	require.NoError(t, os.Setenv(name, value))
	t.Cleanup(func() { os.Setenv(name, old) })
}

func shell(t *testing.T, runner Runner, repo *gittest.Repo, script string) (Result, error) {
	ctx := context.Background()
	if err := Available(ctx); err != nil && !runner.Unsandboxed {
		t.Skip(err)
	}
	ws, err := workspace.Open(ctx, repo.Dir, workspace.Options{})
	require.NoError(t, err)
	runner.Dir = repo.Dir
	if runner.Timeout == 0 {
		runner.Timeout = time.Minute
	}
	return runner.Run(ctx, ws, []string{"sh", "-c", script})
}

func TestCommandsSeeSourceAndPackagesButNoSecret(t *testing.T) {
	home := gittest.New(t, map[string]string{"diary.txt": "planted"})
	setEnv(t, "HOME", home.Dir)
	setEnv(t, "PLANTED_TOKEN", "planted")
	repo := gittest.New(t, map[string]string{
		".gitignore": "node_modules\nlocal.js\ngenerated\n", "package.json": "{}", "src/a.css": "source\n",
		".env": "TOKEN=planted-12345", "secrets/a": "planted", "src/pasted.js": "planted-12345", "local.js": "planted",
		"node_modules/ui/index.js": "package\n", "node_modules/ui/.npmrc": "planted", "node_modules/.cache/bundle.js": "planted",
		"generated/types.ts": "mounted\n", "generated/server.key": "planted", ".git/planted": "planted",
	})
	require.NoError(t, os.Symlink("../.env", repo.Path("src/env.css")))
	require.NoError(t, os.Symlink("a.css", repo.Path("src/alias.css")))

	result, err := shell(t, Runner{Mounts: []string{repo.Path("generated")}}, repo,
		"cat src/alias.css node_modules/ui/index.js generated/types.ts; env | grep planted; grep -Rs planted . "+home.Dir+"; exit 3")
	require.NoError(t, err)
	assert.Equal(t, Result{ExitCode: 3, Output: "source\npackage\nmounted\n"}, result)
}

func TestCommandsCannotChangeTheRepository(t *testing.T) {
	repo := gittest.New(t, map[string]string{"package.json": "{}", "node_modules/ui/index.js": "package"})
	result, err := shell(t, Runner{}, repo,
		"mkdir dist && echo x | tee package.json dist/a node_modules/.cache/a; (echo x > node_modules/ui/index.js) 2>/dev/null || echo read-only")
	require.NoError(t, err)
	assert.Equal(t, Result{Output: "x\nread-only\n"}, result)
	assert.Empty(t, repo.Git("status", "--porcelain"))
}

func TestCommandsHaveNoNetwork(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip(err)
	}
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	script := fmt.Sprintf(`node -e 'http.get("%s", () => { console.log("reached"); process.exit() }).on("error", e => console.log(e.code))'`, server.URL)
	repo := gittest.New(t, nil)
	for unsandboxed, want := range map[bool]string{true: "reached\n", false: "ECONNREFUSED\n"} {
		result, err := shell(t, Runner{Unsandboxed: unsandboxed}, repo, script)
		require.NoError(t, err)
		assert.Equal(t, want, result.Output)
	}
}

func TestTheTimeLimitEndsChildrenToo(t *testing.T) {
	for _, unsandboxed := range []bool{true, false} {
		_, err := shell(t, Runner{Timeout: 100 * time.Millisecond, Unsandboxed: unsandboxed}, gittest.New(t, nil), "sleep 600 & sleep 600")
		assert.EqualError(t, err, "the command was stopped after its limit of 100ms")
	}
}

func TestUnsandboxedCommandsGetACleanEnvironment(t *testing.T) {
	setEnv(t, "PLANTED_TOKEN", "planted")
	result, err := shell(t, Runner{Unsandboxed: true}, gittest.New(t, nil), `echo "[$PLANTED_TOKEN] $CI"; ls -A "$HOME"`)
	require.NoError(t, err)
	assert.Equal(t, "[] true\n", result.Output)
}

func TestANodeInTheHomeFolderIsShownWithoutItsSettings(t *testing.T) {
	home := gittest.New(t, map[string]string{
		"nvm/bin/node": "#!/bin/sh\necho own node\n", "nvm/include/node/node.h": "", "nvm/lib/node_modules/npm/a": "", "nvm/etc/npmrc": "planted",
	})
	require.NoError(t, os.Chmod(home.Path("nvm/bin/node"), 0o755))
	setEnv(t, "PATH", home.Path("nvm/bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	result, err := shell(t, Runner{}, gittest.New(t, nil), "node; ls "+home.Path("nvm"))
	require.NoError(t, err)
	assert.Equal(t, "own node\nbin\nlib\n", result.Output)
}
