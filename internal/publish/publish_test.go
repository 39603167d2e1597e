package publish_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/git"
	"github.com/handofflint/handofflint/internal/git/gittest"
	"github.com/handofflint/handofflint/internal/publish"
	"github.com/handofflint/handofflint/internal/publish/githubtest"
)

type files = map[string]string

const styles = "h1 { margin: 0 }\n\n\nmain { gap: 8px }\n\n\nbutton { color: red }\n"

var ctx = context.Background()

type world struct {
	t             *testing.T
	clone, origin *gittest.Repo
	hub           *githubtest.Server
}

func newWorld(t *testing.T, start files) world {
	clone := gittest.New(t, start)
	origin := clone.AddOrigin()
	return world{t, clone, origin, githubtest.New(t, origin.Dir)}
}

func (w world) publish(changes ...publish.Change) (publish.PullRequest, error) {
	publisher, err := publish.New(ctx, w.clone.Dir, w.hub.Getenv)
	require.NoError(w.t, err)
	return publisher.Publish(ctx, publish.Proposal{Title: "Make the button quieter", Body: "Why", Changes: changes})
}

func edit(path, before, old, replacement string) publish.Change {
	return publish.Change{Path: path, Before: []byte(before), After: []byte(strings.Replace(before, old, replacement, 1))}
}

func quieter() publish.Change { return edit("app.css", styles, "red", "grey") }

func TestOnlyTheAgentsChangeIsPublishedAndTheCloneIsLeftAlone(t *testing.T) {
	w := newWorld(t, files{"app.css": styles, "old.css": "a {}\n"})
	colleague := w.origin.Clone()
	colleague.Write("app.css", strings.Replace(styles, "8px", "12px", 1))
	colleague.Commit("Widen the gap")
	colleague.Git("push", "--quiet")
	w.clone.Git("checkout", "--quiet", "-b", "sketches")
	w.clone.Write("sketch.txt", "private")
	w.clone.Commit("Not for sharing")
	w.clone.Git("tag", "-a", "-m", "mine", "mine", "main")
	w.clone.Git("config", "push.followTags", "true")
	w.clone.Write("staged.txt", "staged")
	w.clone.Write("loose.txt", "loose")
	w.clone.Git("add", "staged.txt")
	change := edit("app.css", strings.Replace(styles, "margin: 0", "margin: 99px", 1), "red", "grey")
	w.clone.Write("app.css", string(change.After))
	snapshot := func() []string {
		return []string{w.clone.Read(".git/index"), w.clone.Git("for-each-ref", "refs/heads", "refs/remotes/origin/main"),
			w.clone.Git("symbolic-ref", "HEAD"), w.clone.Git("diff-index", "--patch", "HEAD"), w.clone.Git("ls-files", "--others")}
	}
	before, main := snapshot(), w.origin.Git("rev-parse", "main")

	pull, err := w.publish(change, publish.Change{Path: "-new dir/é*.css", After: []byte{}}, publish.Change{Path: "old.css", Before: []byte("a {}\n")})

	require.NoError(t, err)
	assert.Regexp(t, `^design/make-the-button-quieter-[0-9a-f]{8}$`, pull.Branch)
	assert.Equal(t, []githubtest.Pull{{Number: pull.Number, Title: "Make the button quieter", Body: "Why", Head: pull.Branch, Base: "main"}}, w.hub.State().Pulls)
	assert.Equal(t, []string{"-new dir/é*.css", "app.css", "old.css"}, w.origin.Changed(pull.Branch))
	assert.Equal(t, "h1 { margin: 0 }\n\n\nmain { gap: 12px }\n\n\nbutton { color: grey }", w.origin.Git("show", pull.Branch+":app.css"))
	assert.Equal(t, main+" Dana Designer", w.origin.Git("log", "-1", "--format=%P %an", pull.Branch))
	assert.Equal(t, main, w.origin.Git("rev-parse", "main"))
	assert.Empty(t, w.origin.Git("tag"))
	assert.Equal(t, before, snapshot())
}

func TestAFileChangedTwiceLeavesOutWhatTheDesignerDidInBetween(t *testing.T) {
	w := newWorld(t, files{"app.css": styles})
	byHand := strings.Replace(string(quieter().After), "8px", "99px", 1)

	pull, err := w.publish(quieter(), edit("app.css", byHand, "grey", "silver"))

	require.NoError(t, err)
	assert.Equal(t, strings.Replace(styles, "red", "silver", 1), w.origin.Git("show", pull.Branch+":app.css")+"\n")
}

func TestNoHookRuns(t *testing.T) {
	w := newWorld(t, files{"app.css": styles})
	witness := filepath.Join(t.TempDir(), "ran")
	for _, hook := range []string{"pre-push", "pre-commit", "commit-msg", "reference-transaction", "post-index-change", "monitor"} {
		w.clone.WriteScript(".husky/"+hook, "touch '"+witness+"'\nexit 1\n")
	}
	w.clone.Git("config", "core.hooksPath", ".husky")
	w.clone.Git("config", "core.fsmonitor", ".husky/monitor")

	_, err := w.publish(quieter())

	require.NoError(t, err)
	assert.NoFileExists(t, witness)
}

func TestWhatCannotBeAppliedPushesNothing(t *testing.T) {
	w := newWorld(t, files{"app.css": styles, "parts/a.css": "", "logo.png": "\x00one", ".gitattributes": "*.psd filter=lfs\n"})
	for want, change := range map[string]publish.Change{
		`conflict: "app.css" differs, in the lines that were changed, from origin/main`: edit("app.css", strings.Replace(styles, "red", "blue", 1), "blue", "grey"),
		`conflict: "mine.css" is not on origin/main`:                                    edit("mine.css", "unshared {}\n", "{}", "{ top: 0 }"),
		`conflict: "app.css" already exists on origin/main`:                             {Path: "app.css", After: []byte("new")},
		`conflict: "parts" is a folder or a link on origin/main`:                        {Path: "parts", After: []byte("new")},
		`conflict: "logo.png" differs`:                                                  edit("logo.png", "\x00two", "two", "three"),
		`conflict: "app.css" differs`:                                                   {Path: "app.css", Before: []byte("older")},
		`Cannot publish "../out.css"`:                                                   {Path: "../out.css", After: []byte("new")},
		"Git LFS":                                                                       {Path: "art.psd", After: []byte("new")},
		"Cannot make the commit":                                                        {Path: "app.css/under.css", After: []byte("new")},
		"Cannot make":                                                                   {Path: ".git/config", After: []byte("new")},
	} {
		_, err := w.publish(change)
		require.Error(t, err, want)
		assert.Contains(t, err.Error(), want)
	}
	_, err := w.publish(edit("app.css", "older", "older", styles))
	assert.True(t, errors.Is(err, publish.ErrNoChange), err)
	assert.Equal(t, []string{"main"}, w.origin.Branches())
	assert.Empty(t, w.hub.State().Requests)
}

func TestLineEndingsAndModesStayAsCommitted(t *testing.T) {
	crlf := strings.ReplaceAll(styles, "\n", "\r\n")
	w := newWorld(t, files{"unix.css": styles, "dos.css": crlf})
	w.clone.WriteScript("run.sh", "echo red\n")
	w.clone.Commit("Add a script")
	w.clone.Git("push", "--quiet", "origin", "main")
	w.clone.Git("config", "core.autocrlf", "true")

	pull, err := w.publish(edit("unix.css", crlf, "red", "grey"), edit("dos.css", crlf, "red", "grey"), edit("run.sh", "#!/bin/sh\necho red\n", "red", "grey"))

	require.NoError(t, err)
	assert.Equal(t, "1\t1\tdos.css\n1\t1\trun.sh\n1\t1\tunix.css", w.origin.Git("diff", "--numstat", "--summary", "main", pull.Branch))
}

func TestAnAppInASubfolderOfAShallowCloneOfAnotherDefaultBranch(t *testing.T) {
	w := newWorld(t, files{"web/app.css": styles})
	w.origin.Git("branch", "trunk", "main")
	w.origin.Git("symbolic-ref", "HEAD", "refs/heads/trunk")
	w.clone = w.origin.Clone("--depth=1")
	w.clone.Dir = filepath.Join(w.clone.Dir, "web")

	pull, err := w.publish(edit("web/app.css", styles, "red", "grey"))

	require.NoError(t, err)
	assert.Equal(t, []string{"web/app.css"}, w.origin.Changed(pull.Branch))
	assert.Equal(t, "trunk", w.hub.State().Pulls[0].Base)
}

func TestPushOnlyAddsBranchesOfItsOwn(t *testing.T) {
	w := newWorld(t, files{"app.css": styles})
	w.origin.Git("branch", "design/taken", "main")
	w.origin.Git("branch", "design/system", "main")
	w.origin.Git("symbolic-ref", "HEAD", "refs/heads/design/system")
	repo := publish.Git{Repo: git.Repo{Dir: w.clone.Dir}}
	base, err := repo.Base(ctx)
	require.NoError(t, err)
	commit, err := repo.Commit(ctx, base, []publish.Change{quieter()}, "Quieter")
	require.NoError(t, err)
	refs := w.origin.Git("for-each-ref")

	for _, name := range []string{"main", "master", "develop", "production", "design/system", "design/System", "design/taken", "feature/x"} {
		assert.True(t, apperr.Is(repo.Push(ctx, base, publish.Branch{Name: name, Commit: commit}), apperr.Forbidden), name)
	}
	for _, source := range []string{"", "+" + commit} {
		assert.True(t, apperr.Is(repo.Push(ctx, base, publish.Branch{Name: "design/new", Commit: source}), apperr.Forbidden), source)
	}
	assert.Equal(t, refs, w.origin.Git("for-each-ref"))
}

func TestPublishingAgainFinishesTheJobOnce(t *testing.T) {
	w := newWorld(t, files{"app.css": styles})
	w.hub.Fail(githubtest.Fault{Route: "POST /pulls", Times: 1, Status: 403, Message: "Resource not accessible by personal access token"})
	_, err := w.publish(quieter())
	require.EqualError(t, err, "Cannot open the pull request: GITHUB_TOKEN lacks the permission")

	first, err := w.publish(quieter())
	require.NoError(t, err)
	second, err := w.publish(quieter())
	require.NoError(t, err)

	assert.Equal(t, first, second)
	assert.Equal(t, []string{first.Branch, "main"}, w.origin.Branches())
	assert.Len(t, w.hub.State().Pulls, 1)
}

func TestARefusedPushIsExplainedWithoutCredentials(t *testing.T) {
	w := newWorld(t, files{"app.css": styles})
	w.origin.WriteScript("hooks/pre-receive", "echo 'no entry to https://dana:hunter2@git.example/shop'\nexit 1\n")

	_, err := w.publish(quieter())

	require.Error(t, err)
	assert.Contains(t, err.Error(), "Cannot push design/")
	assert.Contains(t, apperr.From(err).Hint, "no entry to https://git.example/shop")
	assert.Empty(t, w.hub.State().Pulls)
}

func TestNoRepositoryOrNoOrigin(t *testing.T) {
	w := newWorld(t, files{"app.css": styles})
	_, err := publish.New(ctx, t.TempDir(), w.hub.Getenv)
	assert.True(t, apperr.Is(err, apperr.Invalid), err)

	w.origin.Git("symbolic-ref", "HEAD", "refs/heads/unborn")
	_, err = w.publish(quieter())
	require.NoError(t, err)
	assert.Equal(t, "main", w.hub.State().Pulls[0].Base)

	w.origin.Git("branch", "-m", "main", "trunk")
	_, err = w.publish(quieter())
	assert.EqualError(t, err, "The remote origin has no default branch")

	w.clone.Git("remote", "remove", "origin")
	_, err = w.publish(quieter())
	assert.EqualError(t, err, "Cannot reach the remote origin")
}
