package publish

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v37/github"

	"github.com/handofflint/handofflint/internal/apperr"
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

// pullAnswer is what is used of GitHub's pull request.
type pullAnswer struct {
	Number int    `json:"number"`
	URL    string `json:"html_url"`
	Draft  bool   `json:"draft"`
}

func (a pullAnswer) from(branch string) PullRequest {
	return PullRequest{Number: a.Number, URL: a.URL, Branch: branch, Draft: a.Draft}
}

// OpenPull opens a pull request, or returns the one that the branch already has.
// Where the repository's plan has no drafts, it opens an ordinary one.
func (g *GitHub) OpenPull(ctx context.Context, pull NewPull) (PullRequest, error) {
	request := github.NewPullRequest{Title: &pull.Title, Body: github.String(apperr.ClipRunes(pull.Body, maxBody)), Head: &pull.Head, Base: &pull.Base, Draft: &pull.Draft}
	opened := pullAnswer{Draft: pull.Draft}
	// GitHub keeps one open pull request to a branch, so this is safe to repeat.
	err := g.read(ctx, "open the pull request", g.call(ctx, http.MethodPost, "pulls", request, &opened))
	if err == nil {
		return opened.from(pull.Head), nil
	}
	status, said := refusal(err)
	if status != http.StatusUnprocessableEntity {
		return PullRequest{}, err
	}
	if pull.Draft && strings.Contains(strings.ToLower(strings.ReplaceAll(said, pull.Head, "")), "draft") {
		pull.Draft = false
		return g.OpenPull(ctx, pull)
	}
	if existing, _ := g.findPull(ctx, pull.Head, "open"); existing != nil {
		return *existing, nil
	}
	return PullRequest{}, err
}

// FindPull returns the branch's latest pull request, open or not. It is nil if there is none that the token can see.
func (g *GitHub) FindPull(ctx context.Context, branch string) (*PullRequest, error) {
	return g.findPull(ctx, branch, "all")
}

func (g *GitHub) findPull(ctx context.Context, branch, state string) (*PullRequest, error) {
	var pulls []pullAnswer
	query := url.Values{"head": {g.owner + ":" + branch}, "state": {state}}
	err := g.read(ctx, "list the pull requests", g.call(ctx, http.MethodGet, "pulls?"+query.Encode(), nil, &pulls))
	if IsWithheld(err) {
		return nil, nil
	}
	if err != nil || len(pulls) == 0 {
		return nil, err
	}
	found := pulls[0].from(branch)
	return &found, nil
}
