package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/internal/git/gittest"
)

const (
	plantedToken = "planted-7f3a9c1e5b2d"
	plantedKey   = "-----BEGIN RSA PRIVATE KEY-----\nUExBTlRFRCBGT1IgQSBURVNU\n-----END RSA PRIVATE KEY-----\n"
)

var background = context.Background()

func open(t testing.TB, repo *gittest.Repo) *Workspace {
	ws, err := Open(background, repo.Dir, Options{Policy: InterfaceSource(nil, nil), SecretPatterns: []string{"Internal/*.csv", "vault/"}})
	require.NoError(t, err)
	return ws
}

func guarded(t testing.TB, ws *Workspace, name string) Path {
	path, err := ws.Guard(name)
	require.NoError(t, err)
	return path
}

func isRefusal(err error) bool { return errors.As(err, new(*Refusal)) }

func TestGuardRefusesSecretsByName(t *testing.T) {
	ws := open(t, gittest.New(t, nil))
	for _, name := range []string{
		".env", ".ENV", ".env.local", "apps/web/.env.production", "prod.env", "docker.env.local", ".envrc", ".env~", "#.env#", ".env.swp",
		".env.", ".env ", ".env::$DATA", "src/../.env", `src\..\.env`, "./src/./../.env", ".e\u200cnv", "．ｅｎｖ",
		"server.key", "tls/Server.PEM", "server.key.bak", "a.p12", "site.crt", "deploy/id_rsa", "id_ed25519.pub",
		".ssh/config", "known_hosts", ".npmrc", ".yarnrc.yml", ".docker/config.json", ".netrc", ".aws/credentials",
		"secrets", "secrets/a.css", "config/Secrets/x.txt", "ſecrets/x", ".secrets/x", "src/secrets.js", "credentials.json",
		"service-account-prod.json", "main.tfvars", ".git", ".git/config", ".GIT/HEAD", "vendor/x/.git/config", "GIT~1/config",
		"internal/staff.csv", "Vault/a/b.txt",
		"..", "../x", "src/../../x", "/", "~", "~/notes.txt", ws.Root() + "-other/a.css", "a\x00b", "a\nb", strings.Repeat("a/", 600),
	} {
		_, err := ws.Guard(name)
		assert.True(t, isRefusal(err), "%q: %v", name, err)
	}
}

func TestGuardAllowsOrdinarySource(t *testing.T) {
	ws := open(t, gittest.New(t, nil))
	for spelled, want := range map[string]string{
		"": ".", ".": ".", "src/": "src", " src/App.jsx ": "src/App.jsx", `src\App.jsx`: "src/App.jsx", "a/../b.css": "b.css",
		ws.Root() + "/src/App.jsx": "src/App.jsx", ".gitignore": ".gitignore", "src/environment.ts": "src/environment.ts",
		"src/vite.env.d.ts": "src/vite.env.d.ts", "src/Secrets.jsx": "src/Secrets.jsx", "icons/key.svg": "icons/key.svg",
		"src/tokens.json": "src/tokens.json", "src/secretary/Desk.js": "src/secretary/Desk.js", "pages/[...all].js": "pages/[...all].js",
	} {
		assert.Equal(t, want, guarded(t, ws, spelled).String())
	}
}

func TestGuardSeesThroughLinks(t *testing.T) {
	outside := t.TempDir()
	repo := gittest.New(t, map[string]string{
		"prod.env": "A=1", "local/values": "B=2", "private/db.txt": "c", "src/real.css": "", "secrets/x.txt": "",
	})
	for link, target := range map[string]string{
		"src/env.css": "../prod.env", "src/chain.css": "env.css", "src/out": outside, "src/dot": "../.git", "src/up": "..",
		"src/dangling.css": filepath.Join(outside, "new.css"), "src/loop": "loop", "src/alias.css": "real.css", "src/s": "../secrets",
		".env": "local/values", "app-secrets.secret": "private",
	} {
		require.NoError(t, os.Symlink(target, repo.Path(link)))
	}
	require.NoError(t, os.Link(repo.Path("prod.env"), repo.Path("src/hard.css")))
	ws := open(t, repo)

	for _, name := range []string{
		"src/env.css", "src/chain.css", "src/out", "src/out/new/a.css", "src/dot/config", "src/up/prod.env", "src/dangling.css",
		"src/loop", "src/s/x.txt", "src/hard.css", "local/values", "private/db.txt",
	} {
		_, err := ws.Guard(name)
		assert.True(t, isRefusal(err), "%q: %v", name, err)
	}
	assert.Equal(t, "src/real.css", guarded(t, ws, "src/up/src/alias.css").String())
}

func TestGuardNeverYieldsASecretOrAnOutsidePath(t *testing.T) {
	repo := gittest.New(t, map[string]string{".env": "", "src/a.css": "", "secrets/x": ""})
	require.NoError(t, os.Symlink("..", repo.Path("src/up")))
	require.NoError(t, os.Symlink(t.TempDir(), repo.Path("out")))
	require.NoError(t, os.Symlink(".env", repo.Path("e")))
	ws := open(t, repo)
	part := rapid.SampledFrom([]string{"..", ".", "", "src", "up", "out", "e", ".env", ".Env", "secrets", "x", "a.css", ".git", `\`})
	rapid.Check(t, func(t *rapid.T) {
		path, err := ws.Guard(strings.Join(rapid.SliceOfN(part, 1, 6).Draw(t, "parts").([]string), "/"))
		if err != nil {
			return
		}
		if real, err := filepath.EvalSymlinks(path.full); err == nil {
			assert.Equal(t, path.full, real)
		}
		assert.True(t, strings.HasPrefix(path.full+"/", repo.Dir+"/"), path.full)
		assert.NotRegexp(t, `(?i)\.env|secrets|\.git|\.\.`, path.name)
	})
}

func TestRedactKnowsTheValuesOfSecretFiles(t *testing.T) {
	ws := open(t, gittest.New(t, map[string]string{
		".env": "\uFEFFexport API_TOKEN=" + plantedToken + " # live\r\nPORT=30001234\r\nDB_PASSWORD=postgres\r\n" +
			"DATABASE_URL=postgres://app:hunter2hunter2@db/app\r\nNEXT_PUBLIC_KEY=meant-for-browsers-1\r\n",
		".env.example":       "API_TOKEN=your-token-here-123",
		".npmrc":             "//packages.example.com/:_authToken=npm-planted-000111\n",
		"src/credentials.js": "const body = {\n  password: credentials.password\n}",
		"secrets/db.json":    `{"user":"app","password":"planted pass 99"}`,
	}))
	for _, secret := range []string{plantedToken, "hunter2hunter2", "npm-planted-000111", "planted pass 99"} {
		assert.Equal(t, "<[secret]>", ws.Redact("<"+secret+">"))
	}
	assert.NotContains(t, ws.Redact(plantedKey), "UExB")
	const harmless = "credentials.password 30001234 postgres meant-for-browsers-1 your-token-here-123 placeholder=\"-----BEGIN RSA PRIVATE KEY-----\""
	assert.Equal(t, harmless, ws.Redact(harmless))
}
