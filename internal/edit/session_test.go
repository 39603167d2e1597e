package edit

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/git/gittest"
	"github.com/handofflint/handofflint/internal/publish/githubtest"
)

const (
	sheetPath = "web/src/a.css"
	sheet     = "one\ntwo\nthree\nfour\nfive\nsix\nseven\n"
)

var background = context.Background()

type fixture struct {
	*Session
	t            *testing.T
	repo, origin *gittest.Repo
	model        *geminitest.Server
	hub          *githubtest.Server
}

func start(t *testing.T) fixture {
	repo := gittest.New(t, map[string]string{
		sheetPath: sheet, "web/src/Button.jsx": "", ".env": "TOKEN=planted-1234",
		"web/DESIGN.md": "# Rules\n\n## Buttons\n\nA quiet button is grey.\n\n## Photos\n\nUse daylight.\n\n## Contrast\n\nText needs 4.5:1.\n",
	})
	f := fixture{t: t, repo: repo, origin: repo.AddOrigin(), model: geminitest.New(t, geminitest.Say("Nothing to do."))}
	f.hub = githubtest.New(t, f.origin.Dir)
	f.Session = NewSession(Config{
		Root: repo.Dir, Project: "web", Model: f.model.Client(), MaxTurns: 5, Getenv: f.hub.Getenv,
		Workspace: workspace.Options{Policy: workspace.InterfaceSource(nil, nil)},
	})
	return f
}

func replacing(old, replacement string) geminitest.Turn {
	return geminitest.Use("edit_file", map[string]string{"path": sheetPath, "old": old, "new": replacement})
}

func (f fixture) replace(old, replacement string) {
	f.model.Play(replacing(old, replacement), geminitest.Say("Replaced "+old+"."))
	_, err := f.Ask(background, Request{Text: "Replace " + old})
	require.NoError(f.t, err)
}

// contextOf asks, and returns the context that the model was given.
func (f fixture) contextOf(request Request) (known promptContext) {
	f.model.Play(geminitest.Say("Nothing to do."))
	_, err := f.Ask(background, request)
	require.NoError(f.t, err)
	requests := f.model.Requests()
	prompt := requests[len(requests)-1].Contents[0].Parts[0].Text
	require.NoError(f.t, json.Unmarshal([]byte(prompt[strings.Index(prompt, "\n{"):]), &known))
	return known
}

func TestTheModelIsToldOfTheElementTheRouteAndTheRules(t *testing.T) {
	f := start(t)
	f.replace("one", "1")
	known := f.contextOf(Request{Text: "Make this quieter", Route: "/shop", Element: &Element{
		Selector: "#buy", Markup: strings.Repeat(" ", maxMarkup-len("planted")) + "planted-1234",
		Components: []Component{
			{"Button", f.repo.Path("web/src/Button.jsx"), 5}, {"InDocker", "/app/src/Button.jsx", 6}, {"OnWindows", `C:\shop\web\src\Button.jsx`, 7},
			{"Secret", f.repo.Path(".env"), 1}, {"Elsewhere", "/home/dana/lib/Card.jsx", 2}, {Name: "Bare"},
		},
	}})
	assert.Equal(t, []Component{
		{"Button", "web/src/Button.jsx", 5}, {"InDocker", "web/src/Button.jsx", 6}, {"OnWindows", "web/src/Button.jsx", 7},
		{Name: "Secret"}, {Name: "Elsewhere"}, {Name: "Bare"},
	}, known.Element.Components)
	assert.Equal(t, "/shop", known.Route)
	require.Len(t, known.Rules, 1)
	assert.Contains(t, known.Rules[0].Text, "A quiet button is grey.")
	assert.Equal(t, []earlierRequest{{Request: "Replace one", Status: Done, Answer: "Replaced one.", Files: []string{sheetPath}}}, known.Earlier)
	assert.NotContains(t, f.model.Sent(), "planted")
}

func TestFindingsBringTheirRules(t *testing.T) {
	faults := []Fault{{Kind: "contrast", Problem: "Too faint"}, {Kind: "contrast", Problem: "Far too faint"}}
	known := start(t).contextOf(Request{Faults: faults})
	assert.Equal(t, faults, known.Findings)
	require.Len(t, known.Rules, 1)
	assert.Contains(t, known.Rules[0].Text, "Text needs 4.5:1.")
}

func TestARulesFileIsReadUnderTheGuard(t *testing.T) {
	f := start(t)
	for _, name := range []string{".env", "../rules.md", "missing.md"} {
		f.config.RulesFile = name
		_, err := f.Ask(background, Request{Text: "Token"})
		assert.True(t, apperr.Is(err, apperr.Invalid), "%s: %v", name, err)
	}
	assert.Empty(t, f.model.Requests())
}

func TestPublishTakesOnlyTheAgentsLiveChanges(t *testing.T) {
	f := start(t)
	f.replace("one", "1")
	f.repo.Write(sheetPath, strings.Replace(f.repo.Read(sheetPath), "four", "mine", 1))
	f.replace("seven", "7")
	f.replace("two", "2")
	require.NoError(t, f.Undo(background))

	pull, err := f.Publish(background)
	require.NoError(t, err)
	assert.Equal(t, "1\ntwo\nthree\nfour\nfive\nsix\n7", f.origin.Git("show", pull.Branch+":"+sheetPath))
	assert.Equal(t, "1\ntwo\nthree\nmine\nfive\nsix\n7\n", f.repo.Read(sheetPath))
	body := f.hub.State().Pulls[0].Body
	assert.Contains(t, body, "Replaced seven.")
	assert.NotContains(t, body, "two")

	assert.False(t, f.State().CanPublish)
	_, err = f.Publish(background)
	assert.EqualError(t, err, "There is nothing to publish")
	require.NoError(t, f.Undo(background))
	require.NoError(t, f.Undo(background))
	assert.Equal(t, strings.Replace(sheet, "four", "mine", 1), f.repo.Read(sheetPath))
	assert.EqualError(t, f.Undo(background), "There is nothing to undo")
}

func TestAFailedPublishCanBeTriedAgain(t *testing.T) {
	f := start(t)
	f.replace("one", "1")
	f.hub.Fail(githubtest.Fault{Route: "POST /pulls", Status: 403, Message: "No"})
	_, err := f.Publish(background)
	require.Error(t, err)
	assert.True(t, f.State().CanPublish)

	f.hub.Fail()
	pull, err := f.Publish(background)
	require.NoError(t, err)
	assert.Equal(t, []string{pull.Branch, "main"}, f.origin.Branches())
}

func TestOneActionAtATimeAndClosingPutsTheFilesBack(t *testing.T) {
	f := start(t)
	f.model.Play(replacing("one", "1"), geminitest.Hang())
	go func() { _, _ = f.Ask(background, Request{Text: "Replace one"}) }()
	for state := f.State(); f.repo.Read(sheetPath) == sheet; {
		state = f.Await(background, state.Version)
	}
	assert.EqualError(t, f.Undo(background), "The last action is still under way")

	f.Close()
	assert.Equal(t, sheet, f.repo.Read(sheetPath))
	assert.Equal(t, Cancelled, f.State().Exchanges[0].Status)
	_, err := f.Ask(background, Request{Text: "Again"})
	assert.Error(t, err)
}

func TestAFailedRunNeverOverwritesAPersonsEdit(t *testing.T) {
	f := start(t)
	f.model.Play(replacing("one", "1"), func(w http.ResponseWriter, r *http.Request, got geminitest.Received) {
		f.repo.Write(sheetPath, "mine")
		geminitest.DailyQuota()(w, r, got)
	})
	exchange, err := f.Ask(background, Request{Text: "Replace one"})
	require.Error(t, err)
	assert.True(t, exchange.LeftBehind)
	assert.Contains(t, exchange.Error, sheetPath)
	assert.Equal(t, "mine", f.repo.Read(sheetPath))
}

func TestBadRequestsNeverReachTheModel(t *testing.T) {
	f := start(t)
	for text, want := range map[string]apperr.Code{" \n": apperr.Invalid, strings.Repeat("é", maxRequestLength+1): apperr.TooLarge} {
		_, err := f.Ask(background, Request{Text: text})
		assert.True(t, apperr.Is(err, want), err)
	}
	assert.Empty(t, f.model.Requests())
}
