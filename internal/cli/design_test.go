package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/figma/figmatest"
	"github.com/handofflint/handofflint/internal/sketch"
)

const standInLink = "https://www.figma.com/design/" + figmatest.Key + "/Shop?node-id=1-1"

// withFigma starts a stand-in for Figma, and returns the environment that leads to it.
func withFigma(t *testing.T) (*figmatest.Server, map[string]string) {
	service := figmatest.New(t, sketch.Document(sketch.Page("Shop",
		sketch.Frame("Cart", 0, 0, 400, 400).ID("1:1").Fill("#ffffff").Add(sketch.Text("Pay now", 16, 16, 80, 20).Fill("#dddddd")),
		sketch.Frame("Receipt", 500, 0, 400, 400).ID("2:1"))))
	return service, map[string]string{
		"HANDOFFLINT_FIGMA_URL": service.URL, "HANDOFFLINT_TRUSTED_HOSTS": service.Host,
		"FIGMA_ACCESS_TOKEN": figmatest.Token, "HANDOFFLINT_CACHE_DIR": t.TempDir(),
	}
}

func TestAnUnchangedFileCostsNoSecondRead(t *testing.T) {
	service, env := withFigma(t)
	first := run(env, "", "audit", standInLink)
	require.Contains(t, first.stdout, "Pay now", first.stderr)
	assert.Equal(t, first, run(env, "", "audit", standInLink))
	assert.Equal(t, 1, service.Calls(figma.CallFile))

	service.Change(func(state *figmatest.State) { state.Version++ })
	run(env, "", "audit", standInLink)
	assert.Equal(t, 2, service.Calls(figma.CallFile))

	entries, err := filepath.Glob(filepath.Join(env["HANDOFFLINT_CACHE_DIR"], "*", "*"))
	require.NoError(t, err)
	require.NotEmpty(t, entries)
	for _, entry := range entries {
		content, err := os.ReadFile(entry)
		require.NoError(t, err)
		assert.NotContains(t, entry+string(content), figmatest.Token)
	}

	service.Change(func(state *figmatest.State) { delete(state.Tokens, figmatest.Token) })
	revoked := run(env, "", "audit", standInLink)
	assert.Equal(t, 2, revoked.code)
	assert.Contains(t, revoked.stderr, "Cannot access file")
}

func TestFetchSavesWhatAuditsAlikeOffline(t *testing.T) {
	service, env := withFigma(t)
	name := filepath.Join(t.TempDir(), "designs", "cart")
	assert.Equal(t, outcome{0, name + ".json\n" + name + ".png\n", ""}, run(env, "", "fetch", standInLink, "-o", name))
	assert.Equal(t, run(env, "", "audit", standInLink, "--format", "json"), run(nil, "", "audit", name+".json", "--format", "json"))

	again := run(env, "", "fetch", standInLink, "-o", name+".json")
	assert.Equal(t, 2, again.code)
	assert.Contains(t, again.stderr, "is already there")
	assert.Equal(t, 0, run(env, "", "fetch", standInLink, "-o", name, "--force").code)
	assert.Equal(t, []int{1, 1}, []int{service.Calls(figma.CallFile), service.Calls(figma.CallImage)})
}

func TestFetchKeepsTheDesignWhenItsRenderFails(t *testing.T) {
	service, env := withFigma(t)
	service.Change(func(state *figmatest.State) { state.MaxScale = 0.1 })
	dir := t.TempDir()
	got := run(env, "", "fetch", standInLink, "-o", dir)
	assert.Equal(t, 2, got.code)
	assert.Equal(t, filepath.Join(dir, figmatest.Key+"-1-1.json")+"\n", got.stdout)
	assert.Contains(t, got.stderr, "The design is saved, but not its render: Figma timed out")
}

func TestADesignThatCannotBeReadGivesNoReport(t *testing.T) {
	whole := string(sketch.Screen().JSON())
	for _, c := range []struct{ design, stdin, want string }{
		{"missing.json", "", "Cannot read the design missing.json"},
		{".", "", "Cannot read the design ."},
		{"https://example.com/design/" + figmatest.Key, "", "Invalid Figma URL"},
		{standInLink, "", "FIGMA_ACCESS_TOKEN is not configured"},
		{"-", whole[:len(whole)-1], "cut off"},
		{"-", `{"status":403,"err":"Invalid token"}`, "This is an error from Figma"},
	} {
		got := run(nil, c.stdin, "audit", c.design)
		assert.Equal(t, 2, got.code, c.want)
		assert.Empty(t, got.stdout)
		assert.Contains(t, got.stderr, c.want)
	}
}

func TestServeRefusesWhatItCannotServeSafely(t *testing.T) {
	for _, c := range []struct{ name, value, address, want string }{
		{"FIGMA_ACCESS_TOKEN", "figd_x", "0.0.0.0:0", "HANDOFFLINT_API_TOKEN is needed"},
		{"GEMINI_API_KEY", "key", ":0", "HANDOFFLINT_API_TOKEN is needed"},
		{"HANDOFFLINT_ALLOWED_ORIGINS", "*", "127.0.0.1:0", `HANDOFFLINT_ALLOWED_ORIGINS cannot be "*"`},
		{"HANDOFFLINT_TRUSTED_PROXIES", "nginx", "127.0.0.1:0", `HANDOFFLINT_TRUSTED_PROXIES cannot be "nginx"`},
		{"HANDOFFLINT_MEMORY_MB", "0", "127.0.0.1:0", `HANDOFFLINT_MEMORY_MB cannot be "0"`},
		{"", "", "8080", `Cannot listen on "8080"`},
	} {
		got := run(map[string]string{c.name: c.value}, "", "serve", "--addr", c.address)
		assert.Equal(t, 2, got.code, c.want)
		assert.Contains(t, got.stderr, c.want)
	}
}
