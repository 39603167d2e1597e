package coder_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/git/gittest"
)

type args = map[string]interface{}

var write = geminitest.Calls(
	geminitest.Call("edit_file", args{"path": "src/a.css", "old": "red", "new": "grey"}),
	geminitest.Call("write_file", args{"path": "src/new/b.css", "content": "b {}"}),
)

func run(ctx context.Context, t *testing.T, task coder.Task, script ...geminitest.Turn) (*gittest.Repo, *geminitest.Server, coder.Outcome, error) {
	repo := gittest.New(t, map[string]string{"src/a.css": "a { color: red }", ".env": "TOKEN=planted-1234"})
	ws, err := workspace.Open(ctx, repo.Dir, workspace.Options{Policy: workspace.InterfaceSource(nil, nil)})
	require.NoError(t, err)
	model := geminitest.New(t, script...)
	task.Model, task.System, task.MaxTurns = model.Client(), "Help.", 3
	task.Prompt = []gemini.Part{gemini.Text("Hide planted-1234")}
	outcome, err := coder.Run(ctx, ws, task)
	return repo, model, outcome, err
}

func TestARunKeepsItsFilesAndNoSecret(t *testing.T) {
	repo, model, outcome, err := run(context.Background(), t, coder.Task{}, write, geminitest.Say(" Hid planted-1234.\n"))
	require.NoError(t, err)
	assert.Equal(t, "a { color: grey }", repo.Read("src/a.css"))
	assert.Equal(t, []string{"src/a.css", "src/new/b.css"}, outcome.Changes.Paths())
	assert.Equal(t, "Hid [secret].", outcome.Summary)
	assert.NotContains(t, model.Sent(), "planted")
}

func TestARunThatEndsBadlyLeavesTheFilesAsTheyWere(t *testing.T) {
	cancellable, cancel := context.WithCancel(context.Background())
	defer cancel()
	cancelled := func(w http.ResponseWriter, r *http.Request, got geminitest.Received) {
		cancel()
		geminitest.Hang()(w, r, got)
	}
	for _, c := range []struct {
		task coder.Task
		then geminitest.Turn
		want apperr.Code
	}{
		{coder.Task{KeepUnfinished: true}, geminitest.DailyQuota(), apperr.RateLimited},
		{coder.Task{}, geminitest.Use("list_files", args{}), apperr.Upstream},
		{coder.Task{MaxTokens: geminitest.TurnTokens + 1}, geminitest.Say("Never asked."), apperr.Upstream},
		{coder.Task{}, cancelled, apperr.Canceled},
	} {
		repo, _, outcome, err := run(cancellable, t, c.task, write, c.then)
		assert.True(t, apperr.Is(err, c.want), "%v", err)
		assert.Empty(t, outcome.Changes)
		assert.Empty(t, repo.Git("status", "--porcelain"))
		assert.NoDirExists(t, repo.Path("src/new"))
	}
}

func TestUnfinishedWorkCanBeKept(t *testing.T) {
	repo, _, outcome, err := run(context.Background(), t, coder.Task{KeepUnfinished: true}, write, geminitest.Use("list_files", args{}))
	require.NoError(t, err)
	assert.ErrorIs(t, outcome.Unfinished, agent.ErrOutOfTurns)
	assert.Equal(t, "b {}", repo.Read("src/new/b.css"))
}

func TestCallsAreShownWithTheirVerdict(t *testing.T) {
	var shown []string
	task := coder.Task{OnCall: func(call coder.Call) {
		if call.Verdict != coder.Running {
			shown = append(shown, string(call.Verdict)+" "+call.Tool+" "+call.Subject)
		}
	}}
	repo, _, _, err := run(context.Background(), t, task, geminitest.Calls(
		geminitest.Call("read_file", args{"path": "src/a.css"}),
		geminitest.Call("read_file", args{"path": "src/gone.css"}),
		geminitest.Call("read_file", args{"path": ".env"}),
		geminitest.Call("search_files", args{"query": "\x1b[2Jplanted-1234"}),
		geminitest.Call("write_file", args{"path": "src/a.css"}),
		geminitest.Call("write_file", args{"path": "src/a.css", "content": nil}),
		geminitest.Call("run", args{"command": "git status"}),
	), geminitest.Say("Done."))
	require.NoError(t, err)
	assert.Equal(t, []string{
		"allowed read_file src/a.css", "failed read_file src/gone.css", "refused read_file .env", "allowed search_files  [2J[secret]",
		"refused write_file src/a.css", "refused write_file src/a.css", "refused run git status",
	}, shown)
	assert.Empty(t, repo.Git("status", "--porcelain"))
}
