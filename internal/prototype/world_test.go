package prototype_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/cli"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/git/gittest"
	"github.com/handofflint/handofflint/internal/publish/githubtest"
)

const (
	ownKey  = "the-prototype-pipelines-own-key"
	planted = "planted-4f9c2e7b1d8a6053"
	folder  = "prototypes/12-gift-cards"
	branch  = "prototype/12-gift-cards"
)

type object = map[string]interface{}

// world is a repository with real git, the stand-ins, and the program run from its command line.
type world struct {
	t             *testing.T
	ctx           context.Context
	clone, origin *gittest.Repo
	hub           *githubtest.Server
	model         *geminitest.Server
	env           map[string]string
	stdin         string
}

type outcome struct {
	code           int
	stdout, stderr string
}

func newWorld(t *testing.T, script ...geminitest.Turn) *world {
	repo := gittest.New(t, map[string]string{
		"src/App.jsx": "export default () => null\n",
		"DESIGN.md":   "# Brand\n\n## Colours\n\nThe primary colour is #0b5fff.\n",
		".env":        "PAYMENTS_SECRET=" + planted + "\n",
	})
	w := &world{t: t, ctx: context.Background(), origin: repo.AddOrigin(), model: geminitest.New(t, script...)}
	w.hub = githubtest.New(t, w.origin.Dir)
	w.hub.Change(func(s *githubtest.State) {
		s.Permissions["fay"] = "write"
		s.Statuses = []githubtest.Status{{State: "success", EnvironmentURL: "https://shop-pr.example"}}
	})
	w.env = w.hub.Env()
	w.env["GOOGLE_GEMINI_BASE_URL"], w.env["HANDOFFLINT_PROTOTYPE_API_KEY"], w.env["GEMINI_API_KEY"] = w.model.URL, ownKey, "the-shared-key"
	w.checkOut()
	return w
}

// checkOut starts afresh, as each job of Actions does.
func (w *world) checkOut() { w.clone = w.origin.Clone("--depth=1") }

func (w *world) configure(section string) {
	w.clone.Write(".handofflint.yaml", "prototype: {"+section+"}\n")
}

func (w *world) command(args ...string) outcome {
	here, err := os.Getwd()
	require.NoError(w.t, err)
	require.NoError(w.t, os.Chdir(w.clone.Dir))
	defer func() { require.NoError(w.t, os.Chdir(here)) }()
	var stdout, stderr bytes.Buffer
	app := cli.App{Version: "1.2.3", Stdin: strings.NewReader(w.stdin), Stdout: &stdout, Stderr: &stderr, Getenv: func(name string) string { return w.env[name] }}
	code := app.Run(w.ctx, append([]string{"prototype"}, args...))
	return outcome{code, stdout.String(), stderr.String()}
}

func (w *world) file(name, content string) string {
	path := filepath.Join(w.t.TempDir(), name)
	require.NoError(w.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// event is about issue 12, by fay, with the fields of changes in place of the usual ones.
func event(action string, changes object) object {
	issue := object{
		"number": 12, "title": "Gift cards", "body": "<!-- The template's advice -->\r\nBuy a gift card in two taps.", "labels": []object{{"name": "Prototype"}},
		"user": object{"login": "fay"}, "author_association": "MEMBER", "updated_at": time.Now().Add(-time.Minute),
	}
	for name, value := range changes {
		issue[name] = value
	}
	fired := object{"action": action, "issue": issue, "repository": object{"full_name": githubtest.Repository}}
	if action == "labeled" {
		fired["label"] = object{"name": "prototype"}
	}
	return fired
}

func opened() object { return event("opened", nil) }

// relabelled is the event of a label that is added back after a run.
func relabelled() object { return event("labeled", object{"updated_at": time.Now().Add(time.Minute)}) }

func (w *world) run(fired object, wantCode int, flags ...string) outcome {
	w.t.Helper()
	encoded, err := json.Marshal(fired)
	require.NoError(w.t, err)
	got := w.command(append([]string{"run", "--event", w.file("event.json", string(encoded))}, flags...)...)
	require.Equal(w.t, wantCode, got.code, "%+v", got)
	return got
}

// comments returns what readers see of each comment.
func (w *world) comments() (seen []string) {
	for _, comment := range w.hub.State().Comments {
		seen = append(seen, comment.Body[strings.Index(comment.Body, "\n")+1:])
	}
	return seen
}

func (w *world) lastComment() string {
	w.t.Helper()
	comments := w.comments()
	require.NotEmpty(w.t, comments)
	return comments[len(comments)-1]
}

func (w *world) pull() githubtest.Pull {
	w.t.Helper()
	pulls := w.hub.State().Pulls
	require.Len(w.t, pulls, 1)
	return pulls[0]
}

func (w *world) assertNothingPublished() {
	w.t.Helper()
	assert.Equal(w.t, []string{"main"}, w.origin.Branches())
	assert.Empty(w.t, w.hub.State().Pulls)
}

func write(path string) geminitest.Turn {
	return geminitest.Use("write_file", object{"path": path, "content": "<h1>Gift cards</h1>\n"})
}

// builds is the script of a run that goes well, in two turns.
func builds() []geminitest.Turn {
	return []geminitest.Turn{write(folder + "/index.html"), geminitest.Say("Built the picker.")}
}
