package prototype

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/publish"
	"github.com/handofflint/handofflint/internal/sleep"
)

const (
	branchPrefix = "prototype/"
	firstPoll    = 250 * time.Millisecond
	slowestPoll  = 15 * time.Second
	// patience is how long a first deployment may take to appear, in a repository that has never had one.
	patience = 15 * time.Second
)

// resume finishes, without the model, for a branch that an earlier run pushed.
func (r *run) resume(ctx context.Context, base, branch publish.Branch) (ending, error) {
	message, err := r.Git.Message(ctx, branch, recordLine)
	if err != nil {
		return ending{}, err
	}
	made := readRecord(message)
	if path.Base(made.Folder) != strings.TrimPrefix(branch.Name, branchPrefix) {
		return stop("No prototype was built: the branch %s exists, and this pipeline did not make it. Rename or delete it. %s", publish.Code(branch.Name), tryAgain), nil
	}
	if r.DryRun {
		return r.rehearse(branch.Name, r.description(made, "")), nil
	}
	pull, err := r.GitHub.FindPull(ctx, branch.Name)
	switch {
	case err != nil:
		return ending{}, err
	case pull != nil:
		return r.announce(ctx, *pull, branch, made)
	}
	return r.deliver(ctx, base, branch, made, "")
}

func (r *run) rehearse(branch, description string) ending {
	return ending{passed: true, text: paragraphs("Dry run: nothing was pushed or posted. The draft pull request from "+branch+" would read:", r.title(), description)}
}

// deliver takes a pushed branch to a pull request and a preview. Each step is safe to repeat.
func (r *run) deliver(ctx context.Context, base, branch publish.Branch, made record, summary string) (ending, error) {
	pull, err := r.GitHub.OpenPull(ctx, publish.NewPull{Title: r.title(), Body: r.description(made, summary), Head: branch.Name, Base: base.Name, Draft: true})
	if err != nil {
		return stop("The prototype is on the branch %s, but its pull request could not be opened. "+
			"Once the cause is mended, re-run the workflow: it will finish without the model.", publish.Code(branch.Name)), err
	}
	return r.announce(ctx, pull, branch, made)
}

// announce waits for the preview, and ends with both links.
func (r *run) announce(ctx context.Context, pull publish.PullRequest, branch publish.Branch, made record) (ending, error) {
	links := "Draft pull request: " + pull.URL
	if !pull.Draft {
		links = "Pull request: " + pull.URL + "\n\nIt is not a draft, which some plans do not offer. It still needs an engineer's review."
	}
	fmt.Fprintf(r.Log, "The pull request is %s. Waiting up to %s for its preview.\n", pull.URL, r.PreviewWait)

	preview, err := r.awaitPreview(ctx, branch.Commit)
	end := ending{state: opened}
	switch {
	case err != nil:
		end.text = "The preview could not be looked up."
	case preview.Failed:
		end.text = "There is no preview: the deployment failed. An engineer can see why on the pull request."
	case !preview.Begun:
		end.text, end.passed = "There is no preview: no host has reported a deployment of the branch. Re-run the workflow to look again.", true
	case preview.URL == "":
		end.text, end.passed = fmt.Sprintf("No preview was ready after %s. Look for it on the pull request, or re-run the workflow to look again.", r.PreviewWait), true
	default:
		end = ending{state: done, passed: true, text: "Preview: <" + atRoute(preview.URL, r.route(path.Base(made.Folder))) + ">"}
	}
	end.text = paragraphs(links, made.notes(), end.text)
	return end, err
}

func (r *run) awaitPreview(ctx context.Context, commit string) (publish.Preview, error) {
	began := time.Now()
	for pause := firstPoll; ; pause *= 2 {
		preview, err := r.GitHub.Preview(ctx, commit)
		left := *r.PreviewWait - time.Since(began)
		if err != nil || preview.URL != "" || preview.Failed || left <= 0 {
			return preview, err
		}
		if !preview.Begun && time.Since(began) > patience && r.GitHub.NeverDeployed(ctx) {
			return preview, nil
		}
		for _, most := range []time.Duration{slowestPoll, left} {
			if pause > most {
				pause = most
			}
		}
		if err := sleep.For(ctx, pause); err != nil {
			return preview, err
		}
	}
}

// route is where the deployed app serves a prototype.
func (r *run) route(name string) string {
	parent := r.Route
	if parent == "" {
		parent = path.Base(string(r.Folder))
	}
	return path.Join("/", parent, name) + "/"
}

// atRoute points a site's address at the prototype. An address with a path of its own, such as a host's dashboard, stays.
func atRoute(address, route string) string {
	link, err := url.Parse(address)
	if err != nil || strings.Trim(link.Path, "/") != "" {
		return address
	}
	link.Path = route
	return link.String()
}

func (r *run) title() string { return publish.Subject("Prototype: " + r.event.Issue.Title) }

func (r *run) description(made record, summary string) string {
	return paragraphs(
		fmt.Sprintf("A prototype for #%d, asked for by @%s. A model wrote it, all under %s. Nobody has built, run or reviewed it.",
			r.event.Issue.Number, r.event.author(), publish.Code(made.Folder+"/")),
		made.notes(), lastWords(summary), made.spend())
}
