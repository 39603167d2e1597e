// Package prototype turns a labelled issue into a draft pull request. The model only writes files:
// every step that must happen each time is code.
package prototype

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/git"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/publish"
	"github.com/handofflint/handofflint/internal/settings"
)

const (
	tryAgain = "To try again, remove the label and add it back."
	// lastWordsTimeout lets a run that was cancelled still comment.
	lastWordsTimeout = 2 * time.Minute
)

// Pipeline answers issues events, in the clone that holds the current folder.
type Pipeline struct {
	GitHub *publish.GitHub
	// Configure is given the top of the clone, once the issue can be told of a mistake in the set-up.
	Configure func(root string) (Config, error)
	// RunID is the same for every attempt of one workflow run, or empty.
	RunID string
	// DryRun writes to Out what would be pushed and posted.
	DryRun bool
	// Out gets the result, and Log the progress.
	Out, Log io.Writer
}

// Config is what a build needs.
type Config struct {
	// Prototype has its defaults filled in.
	settings.Prototype
	// Manual is a link, a file in the repository, or empty.
	Manual string
	// Model has the pipeline's own key, or none.
	Model gemini.Client
	// SecretPatterns and Credentials go to the secret guard.
	SecretPatterns, Credentials []string
	// Designs reads Figma frames, and a manual that is a link.
	Designs *handoff.Service
}

// ending is how a run ends. Without a state it has nothing new to tell the issue.
type ending struct {
	state  state
	text   string
	passed bool
}

// goOn is no ending yet.
var goOn ending

func nothingToDo(why string) ending { return ending{text: "Nothing to do: " + why + ".", passed: true} }

func stop(format string, args ...interface{}) ending {
	return ending{state: stopped, text: fmt.Sprintf(format, args...)}
}

type run struct {
	Pipeline
	Config
	Git   publish.Git
	event Event
	login *string
}

// Run answers an event that is not ignored, and comments on how that went. It has not passed if the author
// was refused, nothing was built or the deployment failed. An error means that it could not run to its end.
func (p Pipeline) Run(ctx context.Context, event Event) (passed bool, err error) {
	if from := event.Repository.FullName; from != "" && !strings.EqualFold(from, p.GitHub.Repository()) {
		return false, apperr.New(apperr.Invalid, "The event is from "+apperr.Quote(from)+", not "+p.GitHub.Repository(), "Check GITHUB_REPOSITORY.")
	}
	p.Out, p.Log = jobLog{p.Out}, jobLog{p.Log}
	r := &run{Pipeline: p, event: event}
	end, err := r.proceed(ctx)
	if err != nil {
		if end.state == "" {
			end = stop("The prototype could not be finished. Once the cause is mended, re-run the workflow, or remove the label and add it back.")
		}
		cause := apperr.From(err)
		end.text += "\n\n" + publish.Fence(cause.Message+"\n"+cause.Hint)
	}
	fmt.Fprintln(r.Out, end.text)
	if commentErr := r.conclude(end); err == nil {
		err = commentErr
	} else if commentErr != nil {
		fmt.Fprintln(r.Log, "The issue was not told of this.", commentErr)
	}
	return end.passed && err == nil, err
}

func (r *run) proceed(ctx context.Context) (ending, error) {
	permission, err := r.GitHub.Permission(ctx, r.event.author())
	if err != nil {
		return stop("No prototype was built: the permission of @%s could not be read, and nothing runs without it. %s", r.event.author(), tryAgain), err
	}
	if permission != "write" && permission != "admin" {
		return stop("No prototype was built: that takes write access to this repository, and @%s has the permission %s. "+
			"Ask a maintainer for access, or to file the idea for you.", r.event.author(), publish.Code(permission)), nil
	}
	history, err := r.history(ctx)
	if err != nil {
		return ending{}, err
	}
	if len(history.in(done)) > 0 {
		return nothingToDo("the issue has had its prototype"), nil
	}
	if r.Git.Repo, err = git.Open(ctx, "."); err != nil {
		return ending{}, err
	}
	if r.Config, err = r.Configure(r.Git.Dir); err != nil {
		return ending{}, err
	}
	base, err := r.Git.Base(ctx)
	if err != nil {
		return ending{}, err
	}
	// By number alone, because the title may have been edited since.
	pushed, err := r.Git.Branches(ctx, fmt.Sprintf("%s%d-", branchPrefix, r.event.Issue.Number))
	switch {
	case err != nil:
		return ending{}, err
	case len(pushed) > 0:
		return r.resume(ctx, base, pushed[0])
	case len(history.in(opened)) > 0:
		return ending{state: done, passed: true, text: "This issue has had its pull request, and the branch is gone. For another take, open another issue."}, nil
	}
	if end, err := r.admit(ctx, 0); end != goOn || err != nil {
		return end, err
	}
	return r.build(ctx, base)
}

// conclude comments, unless our last comment already says the same.
func (r *run) conclude(end ending) error {
	if end.state == "" || r.DryRun {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), lastWordsTimeout)
	defer cancel()
	body := marker{State: end.state}.above(end.text)
	if history, _ := r.history(ctx); len(history) > 0 && history[len(history)-1].Body == body {
		return nil
	}
	_, err := r.GitHub.Comment(ctx, r.event.Issue.Number, body)
	return err
}
