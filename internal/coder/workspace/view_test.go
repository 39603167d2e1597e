package workspace

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/git/gittest"
)

// leaky is a repository where the word "planted" stands in every kind of place that must stay unseen.
func leaky(t *testing.T) *gittest.Repo {
	repo := gittest.New(t, map[string]string{
		".gitignore": "dist\nnode_modules\nlocal.js\n", ".env": "API_TOKEN=" + plantedToken, "secrets/notes.md": "planted",
		"src/pasted.js": "const token = '" + plantedToken + "'", "src/deploy.txt": "planted\n" + plantedKey,
		"dist/app.js": "planted", "local.js": "planted", "node_modules/.cache/a.js": "planted", "node_modules/ui/index.js": "export {}",
		"src/a.css": ".a {\n  color: RED;\n}\n",
	})
	require.NoError(t, os.Symlink("../local.js", repo.Path("src/link.js")))
	return repo
}

func TestReadRefusesSecretsByContentAndIgnoredFiles(t *testing.T) {
	ws := open(t, leaky(t))
	for _, name := range []string{"src/pasted.js", "src/deploy.txt", "dist/app.js", "local.js", "src/link.js", "node_modules/.cache/a.js"} {
		_, err := ws.Read(background, guarded(t, ws, name))
		assert.True(t, isRefusal(err), "%s: %v", name, err)
	}
	text, err := ws.Read(background, guarded(t, ws, "node_modules/ui/index.js"))
	require.NoError(t, err)
	assert.Equal(t, "export {}", text)
}

func TestReadSaysWhatIsWrong(t *testing.T) {
	ws := open(t, gittest.New(t, map[string]string{"a.png": "\x89PNG\x00", "big.css": strings.Repeat("a", MaxFileSize+1), "src/a.css": ""}))
	for name, want := range map[string]string{
		"a.png": `"a.png" is not a text file`, "src": `"src" is a folder or a special file`, "b.css": `"b.css": no such file or directory`,
		"big.css": `"big.css" is larger than 256 KB; search it, and change it with edit_file`,
	} {
		_, err := ws.Read(background, guarded(t, ws, name))
		assert.EqualError(t, err, want)
	}
}

func TestSearchAndListShowNoSecret(t *testing.T) {
	ws := open(t, leaky(t))
	for _, query := range []string{"planted", plantedToken[:12], "UExB", ".env", "notes.md"} {
		found, err := ws.Search(background, query)
		require.NoError(t, err)
		assert.Empty(t, found.Matches, query)
	}
	found, err := ws.Search(background, "color: red")
	require.NoError(t, err)
	assert.Equal(t, []Match{{"src/a.css", 2, "color: RED;"}}, found.Matches)

	listing, err := ws.List(background, guarded(t, ws, "."))
	require.NoError(t, err)
	assert.Equal(t, []string{".gitignore", "src/a.css", "src/deploy.txt", "src/link.js", "src/pasted.js"}, listing.Files)
}

func TestSearchIgnoresAFolderSwappedForALink(t *testing.T) {
	repo, outside := gittest.New(t, map[string]string{"src/a.css": ""}), gittest.New(t, map[string]string{"a.css": "planted"})
	require.NoError(t, os.RemoveAll(repo.Path("src")))
	require.NoError(t, os.Symlink(outside.Dir, repo.Path("src")))
	found, err := open(t, repo).Search(background, "planted")
	require.NoError(t, err)
	assert.Empty(t, found.Matches)
}

func TestManyResultsAreCutAndSaySo(t *testing.T) {
	repo := gittest.New(t, map[string]string{"top.css": strings.Repeat("x", 5000) + "lone" + strings.Repeat("y", 5000)})
	for i := 0; i <= maxListed; i++ {
		repo.Write(fmt.Sprintf("src/[id]/%03d.css", i), "needle")
	}
	ws := open(t, repo)

	found, err := ws.Search(background, "needle")
	require.NoError(t, err)
	assert.Len(t, found.Matches, maxMatches)
	assert.Equal(t, "src/[id]/099.css", found.Matches[99].Path)
	assert.NotEmpty(t, found.Note)
	found, err = ws.Search(background, "lone")
	require.NoError(t, err)
	assert.Len(t, found.Matches[0].Text, 2*excerptMargin+len("lone"))

	listing, err := ws.List(background, guarded(t, ws, "."))
	require.NoError(t, err)
	assert.Equal(t, []string{"src/", "top.css"}, listing.Files)
	listing, err = ws.List(background, guarded(t, ws, "src/[id]"))
	require.NoError(t, err)
	assert.Len(t, listing.Files, maxListed)
	assert.Contains(t, listing.Note, "first 300 of 301")
}

func TestGitViewsShowNoSecretAndLeaveTheIndex(t *testing.T) {
	repo := leaky(t)
	ws := open(t, repo)
	repo.Write(".env", "API_TOKEN=planted-again")
	repo.Write("secrets/new.md", "planted")
	repo.Write("src/pasted.js", "const token = ''")
	repo.Write("src/a.css", ".a {}\n")
	require.NoError(t, os.Remove(repo.Path("src/deploy.txt")))
	require.NoError(t, os.Chtimes(repo.Path(".gitignore"), time.Unix(1e9, 0), time.Unix(1e9, 0)))
	index := repo.Read(".git/index")

	status, err := ws.GitStatus(background)
	require.NoError(t, err)
	assert.Equal(t, " M src/a.css\n D src/deploy.txt\n M src/pasted.js\n?? src/link.js\n", status)
	diff, err := ws.GitDiff(background)
	require.NoError(t, err)
	assert.Contains(t, diff, "+.a {}")
	assert.Equal(t, 1, strings.Count(diff, "diff --git"), diff)
	assert.Equal(t, index, repo.Read(".git/index"))
}

func TestSearchIgnoresLetterCaseInEveryEncodingAndNothingElse(t *testing.T) {
	ws := open(t, gittest.New(t, map[string]string{
		"a.css": "a long first line, then QUIET[0] CAFÉ", "b.css": "\uFEFFQuiet[0]", "c.css": "\xff\xfeQ\x00u\x00i\x00e\x00t\x00[\x000\x00]\x00",
		"d.css": "quiet{0}", "e.css": "",
	}))
	for query, want := range map[string][]string{"qUiet[0]": {"a.css", "b.css", "c.css"}, "café": {"a.css"}, "E.CSS": {"e.css"}} {
		found, err := ws.Search(background, query)
		require.NoError(t, err)
		var paths []string
		for _, match := range found.Matches {
			paths = append(paths, match.Path)
		}
		assert.Equal(t, want, paths, query)
	}
}
