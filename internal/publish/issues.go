package publish

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/google/go-github/v37/github"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	perPage  = 100
	maxPages = 50
	// EveryIssue stands for the whole repository in Comments.
	EveryIssue = 0
)

// Issue is one that was just filed.
type Issue struct {
	Number int
	URL    string
	// Labelled is false when GitHub dropped the label, as it does for a user who may not push.
	Labelled bool
}

// Comment is one comment on an issue. IDs grow with time.
type Comment struct {
	ID      int64
	Author  string
	Body    string
	Created time.Time
}

// Permission returns what the user may do in the repository: admin, write, read or none.
func (g *GitHub) Permission(ctx context.Context, user string) (string, error) {
	const doing = "read the author's permission"
	var level *github.RepositoryPermissionLevel
	err := g.read(ctx, doing, func() (response *github.Response, err error) {
		level, response, err = g.api().Repositories.GetPermissionLevel(ctx, g.owner, g.name, url.PathEscape(user))
		return response, err
	})
	if err == nil && level.GetPermission() == "" {
		err = apperr.New(apperr.Upstream, "Cannot "+doing+": GitHub's answer names none", "Try again in a moment.")
	}
	return level.GetPermission(), err
}

// Login returns the user whose token this is, or nothing for the token of Actions or of an app, which has none.
func (g *GitHub) Login(ctx context.Context) (string, error) {
	var user *github.User
	err := g.read(ctx, "read whose token this is", func() (response *github.Response, err error) {
		user, response, err = g.api().Users.Get(ctx, "")
		return response, err
	})
	if IsWithheld(err) {
		return "", nil
	}
	return user.GetLogin(), err
}

// FileIssue opens an issue with one label.
func (g *GitHub) FileIssue(ctx context.Context, title, body, label string) (Issue, error) {
	var filed struct {
		Number int           `json:"number"`
		URL    string        `json:"html_url"`
		Labels []interface{} `json:"labels"` // names or objects
	}
	request := github.IssueRequest{Title: &title, Body: &body, Labels: &[]string{label}}
	err := g.write(ctx, "file the issue", g.call(ctx, http.MethodPost, "issues", request, &filed))
	return Issue{Number: filed.Number, URL: filed.URL, Labelled: filed.Labels == nil || len(filed.Labels) > 0}, err
}

// Comment posts on an issue.
func (g *GitHub) Comment(ctx context.Context, issue int, body string) (Comment, error) {
	var posted *github.IssueComment
	err := g.write(ctx, "comment on the issue", func() (response *github.Response, err error) {
		posted, response, err = g.api().Issues.CreateComment(ctx, g.owner, g.name, issue, &github.IssueComment{Body: github.String(apperr.ClipRunes(body, maxBody))})
		return response, err
	})
	return commentOf(posted), err
}

func commentOf(comment *github.IssueComment) Comment {
	return Comment{comment.GetID(), comment.GetUser().GetLogin(), comment.GetBody(), comment.GetCreatedAt()}
}

// DeleteComment takes a comment back.
func (g *GitHub) DeleteComment(ctx context.Context, id int64) error {
	return g.write(ctx, "delete a comment", func() (*github.Response, error) {
		return g.api().Issues.DeleteComment(ctx, g.owner, g.name, id)
	})
}

// Comments returns an issue's comments, oldest first: all of them, or those written or edited since a time.
func (g *GitHub) Comments(ctx context.Context, issue int, since time.Time) ([]Comment, error) {
	options := &github.IssueListCommentsOptions{ListOptions: github.ListOptions{PerPage: perPage}}
	if !since.IsZero() {
		since = since.UTC()
		options.Since = &since
	}
	var comments []Comment
	for pages := 0; pages < maxPages; pages++ {
		var page []*github.IssueComment
		var response *github.Response
		err := g.read(ctx, "read the comments", func() (_ *github.Response, err error) {
			page, response, err = g.api().Issues.ListComments(ctx, g.owner, g.name, issue, options)
			return response, err
		})
		if err != nil {
			return nil, err
		}
		for _, comment := range page {
			comments = append(comments, commentOf(comment))
		}
		if options.Page = response.NextPage; options.Page == 0 {
			return comments, nil
		}
	}
	return nil, apperr.New(apperr.TooLarge, "Cannot read the comments: there are more than 5,000", "Try again later, or in a new issue.")
}
