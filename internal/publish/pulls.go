package publish

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v37/github"
)

// maxBody is the most characters that GitHub takes in a comment or a description.
const maxBody = 65536

// NewPull asks for Head to be merged into Base.
type NewPull struct {
	Title, Body, Head, Base string
	Draft                   bool
}

// PullRequest is one that exists.
type PullRequest struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
	Branch string `json:"branch"`
	Draft  bool   `json:"draft"`
}

// OpenPull opens a pull request, or returns the one that the branch already has.
// Where the repository's plan has no drafts, it opens an ordinary one.
func (g *GitHub) OpenPull(ctx context.Context, pull NewPull) (PullRequest, error) {
	var opened *github.PullRequest
	// GitHub keeps one open pull request to a branch, so this is safe to repeat.
	err := g.read(ctx, "open the pull request", func() (response *github.Response, err error) {
		opened, response, err = g.api.PullRequests.Create(ctx, g.owner, g.name, &github.NewPullRequest{
			Title: &pull.Title, Body: github.String(cut(pull.Body, maxBody)), Head: &pull.Head, Base: &pull.Base, Draft: &pull.Draft,
		})
		return response, err
	})
	if err == nil {
		return pullRequest(opened, pull.Head), nil
	}
	status, said := refusal(err)
	if status != http.StatusUnprocessableEntity {
		return PullRequest{}, err
	}
	if existing, _ := g.findPull(ctx, pull.Head, "open"); existing != nil {
		return *existing, nil
	}
	if pull.Draft && strings.Contains(strings.ToLower(said), "draft") {
		pull.Draft = false
		return g.OpenPull(ctx, pull)
	}
	return PullRequest{}, err
}

// FindPull returns the branch's latest pull request, open or not, or nil.
func (g *GitHub) FindPull(ctx context.Context, branch string) (*PullRequest, error) {
	return g.findPull(ctx, branch, "all")
}

func (g *GitHub) findPull(ctx context.Context, branch, state string) (*PullRequest, error) {
	var pulls []*github.PullRequest
	err := g.read(ctx, "list the pull requests", func() (response *github.Response, err error) {
		pulls, response, err = g.api.PullRequests.List(ctx, g.owner, g.name, &github.PullRequestListOptions{Head: g.owner + ":" + branch, State: state})
		return response, err
	})
	if err != nil || len(pulls) == 0 {
		return nil, err
	}
	found := pullRequest(pulls[0], branch)
	return &found, nil
}

func pullRequest(pull *github.PullRequest, branch string) PullRequest {
	return PullRequest{Number: pull.GetNumber(), URL: pull.GetHTMLURL(), Branch: branch, Draft: pull.GetDraft()}
}

// Preview is what the deployments of a commit have come to. The zero value means: nothing yet.
type Preview struct {
	URL string
	// Failed holds when every deployment has failed.
	Failed bool
}

// Preview looks once at the deployments of a commit.
func (g *GitHub) Preview(ctx context.Context, commit string) (Preview, error) {
	var deployments []*github.Deployment
	err := g.read(ctx, "list the deployments", func() (response *github.Response, err error) {
		deployments, response, err = g.api.Repositories.ListDeployments(ctx, g.owner, g.name, &github.DeploymentsListOptions{SHA: commit})
		return response, err
	})
	if err != nil {
		return Preview{}, err
	}
	failures := 0
	for _, deployment := range deployments {
		var statuses []*github.DeploymentStatus
		id := deployment.GetID()
		err := g.read(ctx, "read a deployment's status", func() (response *github.Response, err error) {
			statuses, response, err = g.api.Repositories.ListDeploymentStatuses(ctx, g.owner, g.name, id, nil)
			return response, err
		})
		if err != nil {
			return Preview{}, err
		}
		switch latest := latestStatus(statuses); latest.GetState() {
		case "failure", "error":
			failures++
		case "success":
			if link := webLink(latest.GetEnvironmentURL(), latest.GetTargetURL()); link != "" {
				return Preview{URL: link}, nil
			}
		}
	}
	return Preview{Failed: failures > 0 && failures == len(deployments)}, nil
}

func latestStatus(statuses []*github.DeploymentStatus) (latest *github.DeploymentStatus) {
	for _, status := range statuses {
		if latest == nil || status.GetID() > latest.GetID() {
			latest = status
		}
	}
	return latest
}

// webLink returns the first candidate that is a web address and can stand in Markdown's angle brackets.
func webLink(candidates ...string) string {
	for _, candidate := range candidates {
		link, err := url.Parse(candidate)
		if err == nil && (link.Scheme == "https" || link.Scheme == "http") && link.Host != "" && link.User == nil && !strings.ContainsAny(candidate, "<> ") {
			return candidate
		}
	}
	return ""
}
