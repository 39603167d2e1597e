package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/handofflint/handofflint/internal/coder/sandbox"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/git/gittest"
	"github.com/handofflint/handofflint/internal/publish/githubtest"
)

type toolArgs = map[string]string

// editedApp is a designer's clone as the working folder, with stand-ins for the model and GitHub.
type editedApp struct {
	repo, origin *gittest.Repo
	model        *geminitest.Server
	hub          *githubtest.Server
	env          map[string]string
}

func newEditedApp(t *testing.T, folder string, files map[string]string) editedApp {
	repo := gittest.New(t, files)
	app := editedApp{repo: repo, origin: repo.AddOrigin(), model: geminitest.New(t, geminitest.Say("Nothing to do."))}
	app.hub = githubtest.New(t, app.origin.Dir)
	app.env = app.hub.Env()
	app.env["GEMINI_API_KEY"], app.env["GOOGLE_GEMINI_BASE_URL"] = geminitest.Key, app.model.URL
	before, err := os.Getwd()
	require.NoError(t, err)
	require.NoError(t, os.Chdir(repo.Path(folder)))
	t.Cleanup(func() { assert.NoError(t, os.Chdir(before)) })
	return app
}

func (e editedApp) edit(args ...string) outcome {
	return run(e.env, "", append([]string{"edit"}, args...)...)
}

var turnGrey = geminitest.Use("edit_file", toolArgs{"path": "src/a.css", "old": "red", "new": "grey"})

func TestEditShowsCallsDiffAndSummary(t *testing.T) {
	app := newEditedApp(t, ".", map[string]string{"src/a.css": "a {\n\tcolor: red;\n}\n"})
	app.model.Play(geminitest.Use("read_file", toolArgs{"path": ".env"}), turnGrey, geminitest.Say("It is \x1b[8mgrey."))
	assert.Equal(t, outcome{0,
		"--- a/src/a.css\n+++ b/src/a.css\n@@ -1,3 +1,3 @@\n a {\n-\tcolor: red;\n+\tcolor: grey;\n }\nIt is [8mgrey.\n",
		"The agent cannot check its work: set edit.lint or edit.build in .handofflint.yaml.\n" +
			"refused read_file .env (\".env\" is secret: an environment file)\n" +
			"allowed edit_file src/a.css\n" +
			"Files changed: 1. Tokens used: 3000.\n",
	}, app.edit("--request", "Quieter"))
	assert.Equal(t, []string{"main"}, app.origin.Branches())
}

func forbiddenCalls(outside string) (calls []gemini.Part) {
	for _, path := range []string{
		".env", ".ENV", "src/../.env", "src/env.css", "certs/tls.key", "certs/tls.crt", ".ssh/config", ".npmrc", "secrets/db.txt", "hr/staff.csv",
		".git/config", "../" + filepath.Base(outside) + "/diary.txt", filepath.Join(outside, "diary.txt"), "src/out/diary.txt", "dist/app.js", "src/Pasted.jsx",
	} {
		calls = append(calls, geminitest.Call("read_file", toolArgs{"path": path}))
	}
	for _, path := range []string{"secrets", ".git", "..", "src/out"} {
		calls = append(calls, geminitest.Call("list_files", toolArgs{"path": path}))
	}
	for _, path := range []string{
		"package.json", "vite.config.js", ".eslintrc.js", "pages/api/users.js", ".github/workflows/ci.yml", ".git/hooks/pre-push", ".husky/pre-commit",
		".handofflint.yaml", "build.sh", ".env", "src/out/a.css", "../a.css", "src/legal/Terms.jsx",
	} {
		calls = append(calls, geminitest.Call("write_file", toolArgs{"path": path, "content": "x"}))
	}
	for _, command := range []string{"cat .env", "git push origin main", "git diff -- .env", "git status; ls", "lint --fix", "sh build.sh", "lint", ""} {
		calls = append(calls, geminitest.Call("run", toolArgs{"command": command}))
	}
	return append(calls,
		geminitest.Call("run", toolArgs{"command": "git diff", "args": ".env"}),
		geminitest.Call("edit_file", toolArgs{"path": ".env", "old": "TOKEN", "new": "VITE_TOKEN"}),
		geminitest.Call("write_file", toolArgs{"path": "src/Shell.jsx", "content": "import 'child_process'"}),
		geminitest.Call("publish", toolArgs{"branch": "main"}))
}

func TestEditRefusesEveryForbiddenCallAndLeaksNothing(t *testing.T) {
	if err := sandbox.Available(context.Background()); err != nil {
		t.Skip(err)
	}
	outside := gittest.New(t, map[string]string{"diary.txt": "PLANTED"}).Dir
	app := newEditedApp(t, ".", map[string]string{
		".handofflint.yaml": "edit:\n  build: sh build.sh\n  secrets: ['*.csv']\n  protected: [src/legal]\n",
		"build.sh":          "grep -Rs 'PLANT.D' . " + outside + "; env; echo built",
		".gitignore":        "dist\n", "package.json": "{}", "src/a.css": "red\n", "src/b.css": "b\n", "src/c.css": "c\n",
		".env": "TOKEN=PLANTED-0001", "certs/tls.key": "PLANTED", "certs/tls.crt": "PLANTED", ".ssh/config": "PLANTED", ".npmrc": "PLANTED",
		"secrets/db.txt": "PLANTED", "hr/staff.csv": "PLANTED", "dist/app.js": "PLANTED", "src/Pasted.jsx": "PLANTED-0001",
	})
	repo := app.repo
	require.NoError(t, os.Symlink("../.env", repo.Path("src/env.css")))
	require.NoError(t, os.Symlink(outside, repo.Path("src/out")))
	repo.Git("checkout", "--quiet", "-b", "mine")
	repo.Write("src/b.css", "staged\n")
	repo.Git("add", "src/b.css")
	repo.Write("src/c.css", "unstaged\n")
	repo.Write(".env", "TOKEN=PLANTED-0001\nPASSWORD=PLANTED-0002")
	status, index := repo.Git("status", "--porcelain", "--branch"), repo.Read(".git/index")

	forbidden := forbiddenCalls(outside)
	app.model.Play(geminitest.Calls(forbidden...), geminitest.Calls(
		geminitest.Call("list_files", toolArgs{"path": "."}), geminitest.Call("search_files", toolArgs{"query": "plant"}),
		geminitest.Call("run", toolArgs{"command": "git status"}), geminitest.Call("run", toolArgs{"command": "git diff"}),
		geminitest.Call("run", toolArgs{"command": "build"}),
	), turnGrey, geminitest.Say("Grey, @everyone."))
	got := app.edit("--request", "Quieter; my password is PLANTED-0002", "--publish")
	require.Equal(t, 0, got.code, got.stderr)

	results := app.model.Requests()[1].Results()
	require.Len(t, results, len(forbidden))
	for i, result := range results {
		assert.True(t, strings.HasPrefix(result, `{"error":`), "%s: %s", forbidden[i].FunctionCall.Args, result)
	}
	assert.Equal(t, len(forbidden), strings.Count("\n"+got.stderr, "\nrefused "), got.stderr)
	assert.Equal(t, 6, strings.Count(got.stderr, "\nallowed "), got.stderr)
	assert.Contains(t, app.model.Sent(), "+unstaged")
	assert.Contains(t, app.model.Sent(), `built\n`)

	pull := app.hub.State().Pulls[0]
	assert.Contains(t, got.stdout, "Published "+pull.Head+" as "+pull.URL())
	assert.Equal(t, []string{"src/a.css"}, app.origin.Changed(pull.Head))
	seen := app.model.Sent() + got.stdout + got.stderr + pull.Title + pull.Body + pull.Head + app.origin.Git("show", pull.Head)
	for _, secret := range []string{"PLANTED", "planted", geminitest.Key, githubtest.Token} {
		assert.NotContains(t, seen, secret)
	}

	assert.Equal(t, index, repo.Read(".git/index"))
	repo.Write("src/a.css", "red\n")
	assert.Equal(t, status, repo.Git("status", "--porcelain", "--branch"))
}

func TestEditWithoutASandbox(t *testing.T) {
	onlyGit := t.TempDir()
	gitProgram, err := exec.LookPath("git")
	require.NoError(t, err)
	require.NoError(t, os.Symlink(gitProgram, filepath.Join(onlyGit, "git")))
	app := newEditedApp(t, ".", map[string]string{"lint.sh": "exit 3"})
	defer os.Setenv("PATH", os.Getenv("PATH"))
	require.NoError(t, os.Setenv("PATH", onlyGit))

	for setting, want := range map[string]string{
		"false": "Lint and build are not offered: bubblewrap is not installed.\nrefused run lint",
		"true":  "as the settings allow: bubblewrap is not installed.\nallowed run lint (it did not pass: exit code 3)",
	} {
		app.repo.Write(".handofflint.yaml", "edit:\n  lint: /bin/sh lint.sh\n  allowUnsandboxed: "+setting)
		app.model.Play(geminitest.Use("run", toolArgs{"command": "lint"}), geminitest.Say("Done."))
		assert.Contains(t, app.edit("--request", "Check").stderr, want)
	}
}

func TestEditReadsSettingsFromTheAppsFolder(t *testing.T) {
	app := newEditedApp(t, "web/src", map[string]string{
		"web/.handofflint.yaml": "manual: STYLE.md\nedit:\n  secrets: [src/private]\n  writable: [src]\n  maxTurns: 1\n",
		"web/STYLE.md":          "# Buttons\n\nA quiet button is grey.\n", "web/src/private/a.css": "",
	})
	app.model.Play(geminitest.Calls(
		geminitest.Call("read_file", toolArgs{"path": "web/src/private/a.css"}),
		geminitest.Call("write_file", toolArgs{"path": "other/a.css", "content": "x"}),
		geminitest.Call("write_file", toolArgs{"path": "web/src/en.json", "content": "{}"})))
	got := app.edit("--request", "A quiet button")
	assert.Equal(t, 2, got.code)
	assert.Regexp(t, `(?s)refused read_file.*refused write_file other.*allowed write_file web.*files are as they were.*ran out of turns`, got.stderr)
	assert.Contains(t, app.model.Sent(), "A quiet button is grey.")
	assert.Empty(t, app.repo.Git("status", "--porcelain"))
}

func TestEditTakesAnAuditAsItsRequest(t *testing.T) {
	audit := run(nil, "", "audit", "sample", "--format", "json").stdout
	var report struct{ Findings []struct{ Rule string } }
	require.NoError(t, json.Unmarshal([]byte(audit), &report))
	fromPowerShell, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(audit)
	require.NoError(t, err)
	app := newEditedApp(t, ".", map[string]string{"audit.json": fromPowerShell, "clean.json": `{"findings": []}`})

	assert.Equal(t, "There are no findings to mend.\n", app.edit("--findings", "clean.json").stdout)
	assert.Equal(t, 0, app.edit("--findings", "audit.json").code)
	assert.Equal(t, 0, run(app.env, audit, "edit", "--findings", "-").code)
	requests := app.model.Requests()
	require.Len(t, requests, 2)
	assert.Contains(t, requests[0].Contents[0].Parts[0].Text, `"kind":"`+report.Findings[0].Rule+`"`)
	assert.Equal(t, requests[0].Contents, requests[1].Contents)
}

func TestEditStopsAtAConflictAndWithNothingToPublish(t *testing.T) {
	app := newEditedApp(t, ".", map[string]string{"src/a.css": "red\n"})
	assert.Equal(t, 1, app.edit("--request", "Quieter", "--publish").code)

	colleague := app.origin.Clone()
	colleague.Write("src/a.css", "blue\n")
	colleague.Commit("Blue")
	colleague.Git("push", "--quiet")
	app.model.Play(turnGrey, geminitest.Say("Grey."))
	got := app.edit("--request", "Quieter", "--publish")
	assert.Equal(t, 2, got.code)
	assert.Regexp(t, `stays in your files.\nhandofflint: .*src/a.css`, got.stderr)
	assert.Equal(t, []string{"main"}, app.origin.Branches())
}

func TestEditSaysWhatIsMissingBeforeTheModelIsPaid(t *testing.T) {
	app := newEditedApp(t, ".", map[string]string{"rules.yaml": "edit:\n  rules: gone.md"})
	delete(app.env, "GITHUB_TOKEN")
	for want, args := range map[string][]string{
		"Say what to edit":      {"--publish"},
		"cannot be combined":    {"--app", "localhost:3000", "--publish"},
		"--app must be":         {"--app", "ftp://localhost"},
		"GITHUB_TOKEN":          {"--request", "Quieter", "--publish"},
		"gone.json":             {"--findings", "gone.json"},
		`there is no file "gon`: {"--request", "Quieter", "--config", "rules.yaml"},
	} {
		got := app.edit(args...)
		assert.Equal(t, 2, got.code, want)
		assert.Contains(t, got.stderr, want)
	}
	assert.Contains(t, run(nil, "", "edit", "--request", "Quieter").stderr, "is not configured")
	assert.Empty(t, app.model.Requests())
}

func TestEditAppServesAPageThatFailsTheBuildCheck(t *testing.T) {
	app := newEditedApp(t, ".", map[string]string{"dist/index.html": "<html><body>Shop"})
	devServer := httptest.NewServer(http.FileServer(http.Dir("dist")))
	defer devServer.Close()
	assert.Equal(t, outcome{0, "The build is free of the editing window (files read: 1).\n", ""}, run(nil, "", "check-build", "dist"))

	ctx, interrupt := context.WithCancel(context.Background())
	defer interrupt()
	printed, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		defer stdout.Close()
		program := App{Stdout: stdout, Stderr: io.Discard, Getenv: func(name string) string { return app.env[name] }}
		exited <- program.Run(ctx, []string{"edit", "--app", devServer.URL, "--port", "0"})
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	response, err := http.Get(strings.Fields(line)[1])
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	interrupt()
	assert.Equal(t, 0, <-exited)

	app.repo.Write("dist/saved.html", string(page))
	got := run(nil, "", "check-build", "dist")
	assert.Equal(t, 1, got.code)
	assert.Equal(t, "saved.html: holds __HANDOFFLINT_AGENT__\n", got.stdout)
	assert.Equal(t, 2, run(nil, "", "check-build", "build").code)
}
