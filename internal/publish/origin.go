package publish

import (
	"context"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	headsPrefix = "refs/heads/"
	checkOrigin = "Check that `git fetch origin` works here."
)

// Branch is a branch of origin, and the commit at its tip.
type Branch struct{ Name, Commit string }

// OriginURL returns the address of origin, which may hold a password, or nothing if there is no origin.
func (g Git) OriginURL(ctx context.Context) string {
	address, _ := g.text(ctx, "config", "--get", "remote.origin.url")
	return address
}

// Base asks origin for its default branch, and fetches it. Where origin's HEAD names no branch,
// as in a bare repository that was made for master and given main, it takes main or else master.
func (g Git) Base(ctx context.Context) (Branch, error) {
	listing, err := g.remote(ctx, "ls-remote", "--symref", "origin", "HEAD", headsPrefix+"main", headsPrefix+"master")
	if err != nil {
		return Branch{}, gitFailed("Cannot reach the remote origin", checkOrigin, err)
	}
	head, tips := "", map[string]string{}
	for _, line := range strings.Split(listing, "\n") {
		switch fields := strings.Fields(line); {
		case len(fields) == 3 && fields[2] == "HEAD":
			head = strings.TrimPrefix(fields[1], headsPrefix)
		case len(fields) == 2:
			tips[fields[1]] = fields[0]
		}
	}
	for _, base := range []Branch{{head, tips["HEAD"]}, {"main", tips[headsPrefix+"main"]}, {"master", tips[headsPrefix+"master"]}} {
		if base.Name != "" && base.Commit != "" {
			return base, g.fetch(ctx, base)
		}
	}
	return Branch{}, apperr.New(apperr.Invalid, "The remote origin has no default branch", "Push the project's first commit, or point origin's HEAD at a branch.")
}

// fetch brings a branch's commits, and moves no ref.
func (g Git) fetch(ctx context.Context, branch Branch) error {
	if _, err := g.remote(ctx, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--refmap=", "origin", headsPrefix+branch.Name); err != nil {
		return gitFailed("Cannot fetch "+branch.Name+" from origin", checkOrigin, err)
	}
	return nil
}

// Branches returns the branches of origin whose names begin with prefix.
func (g Git) Branches(ctx context.Context, prefix string) ([]Branch, error) {
	listing, err := g.remote(ctx, "ls-remote", "--heads", "origin", headsPrefix+prefix+"*")
	if err != nil {
		return nil, gitFailed("Cannot list the branches of origin", checkOrigin, err)
	}
	var branches []Branch
	for _, line := range strings.Split(listing, "\n") {
		if fields := strings.Fields(line); len(fields) == 2 && strings.HasPrefix(fields[1], headsPrefix+prefix) {
			branches = append(branches, Branch{Name: strings.TrimPrefix(fields[1], headsPrefix), Commit: fields[0]})
		}
	}
	return branches, nil
}

// Message returns the message of the branch's latest commit that has the line, or nothing if none has.
func (g Git) Message(ctx context.Context, branch Branch, line string) (string, error) {
	if err := g.fetch(ctx, branch); err != nil {
		return "", err
	}
	message, err := g.text(ctx, "log", "-1", "--no-show-signature", "--format=%B", "--fixed-strings", "--grep="+line, branch.Commit, "--")
	if err != nil {
		return "", gitFailed("Cannot read the commits of "+branch.Name, checkOrigin, err)
	}
	return message, nil
}

// Push adds a branch to origin. It refuses any name but a new one under design/ or prototype/, and never forces.
func (g Git) Push(ctx context.Context, base, branch Branch) error {
	ours := strings.HasPrefix(branch.Name, "design/") || strings.HasPrefix(branch.Name, "prototype/")
	if !ours || strings.EqualFold(branch.Name, base.Name) || !isObjectID(branch.Commit) {
		return apperr.New(apperr.Forbidden, "Refusing to push to "+apperr.Quote(branch.Name),
			"Changes only ever go to a new branch under design/ or prototype/.")
	}
	taken, err := g.Branches(ctx, branch.Name)
	if err != nil {
		return err
	}
	for _, other := range taken {
		if other.Name == branch.Name {
			return apperr.New(apperr.Forbidden, "The branch "+branch.Name+" already exists on origin", "It was left as it is. Delete it to start again.")
		}
	}
	_, err = g.remote(ctx, "push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no", "origin", branch.Commit+":"+headsPrefix+branch.Name)
	if err != nil {
		return gitFailed("Cannot push "+branch.Name+" to origin", "Check that you may push new branches.", err)
	}
	return nil
}

// isObjectID keeps out the refspecs that mean more than a commit: an empty one deletes, and a plus forces.
func isObjectID(text string) bool {
	return len(text) >= 40 && strings.Trim(text, "0123456789abcdef") == ""
}
