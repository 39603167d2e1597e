// Package publish turns changed files into a pull request. It is plain code with no choice left to a model:
// it only ever adds a branch, and never touches the working tree, the index or a local branch.
package publish

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/handofflint/handofflint/internal/git"
)

// Change is one file as the agent found it and as it left it. Nil content means that there is no such file.
type Change struct {
	// Path has forward slashes, and starts at the top of the repository.
	Path          string
	Before, After []byte
}

// Proposal is a set of changes with the words that introduce it.
type Proposal struct {
	// Title is plain text. Body is Markdown: put users' words in it through Fence or Code.
	Title, Body string
	// Changes are applied in order, so a file may come twice.
	Changes []Change
}

// Publisher is a clone and the GitHub repository behind its origin.
type Publisher struct {
	Git    Git
	GitHub *GitHub
}

// New opens the clone that holds dir. It reads GITHUB_TOKEN, GITHUB_API_URL and GITHUB_REPOSITORY,
// for which the address of origin can stand in. It calls no service.
func New(ctx context.Context, dir string, getenv func(string) string) (*Publisher, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	hub, err := NewGitHub(getenv, Git{repo}.OriginURL(ctx))
	if err != nil {
		return nil, err
	}
	return &Publisher{Git: Git{repo}, GitHub: hub}, nil
}

// Publish applies the changes to a new design/ branch cut from origin's default branch, pushes it and opens
// a pull request. After a failure, the same proposal carries on from where it stopped.
func (p *Publisher) Publish(ctx context.Context, proposal Proposal) (PullRequest, error) {
	base, err := p.Git.Base(ctx)
	if err != nil {
		return PullRequest{}, err
	}
	title := Subject(proposal.Title)
	branch := "design/" + Slug(title, "change") + "-" + fingerprint(proposal.Changes)
	pushed, err := p.Git.Branches(ctx, branch)
	if err != nil {
		return PullRequest{}, err
	}
	if len(pushed) == 0 {
		commit, err := p.Git.Commit(ctx, base, proposal.Changes, title)
		if err != nil {
			return PullRequest{}, err
		}
		if err := p.Git.Push(ctx, base, Branch{Name: branch, Commit: commit}); err != nil {
			return PullRequest{}, err
		}
	}
	return p.GitHub.OpenPull(ctx, NewPull{Title: title, Body: proposal.Body, Head: branch, Base: base.Name})
}

func fingerprint(changes []Change) string {
	sum := sha256.New()
	for _, change := range changes {
		fmt.Fprintf(sum, "%q %x %x\n", change.Path, sha256.Sum256(change.Before), sha256.Sum256(change.After))
	}
	return fmt.Sprintf("%.4x", sum.Sum(nil))
}
