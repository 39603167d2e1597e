package publish

import (
	"context"
	"net/url"
	"strings"

	"github.com/google/go-github/v37/github"
)

// Preview is what the deployments of a commit have come to.
type Preview struct {
	URL string
	// Begun holds once there is a deployment, and Failed when every one has failed.
	Begun, Failed bool
}

// deployments lists the latest of a commit, or with no commit those of the whole repository.
func (g *GitHub) deployments(ctx context.Context, commit string) (deployments []*github.Deployment, err error) {
	err = g.read(ctx, "list the deployments", func() (response *github.Response, err error) {
		deployments, response, err = g.api().Repositories.ListDeployments(ctx, g.owner, g.name, &github.DeploymentsListOptions{SHA: commit})
		return response, err
	})
	return deployments, err
}

// NeverDeployed reports whether GitHub says that the repository has had no deployment at all.
func (g *GitHub) NeverDeployed(ctx context.Context) bool {
	deployments, err := g.deployments(ctx, "")
	return err == nil && len(deployments) == 0
}

// Preview looks once at the deployments of a commit.
func (g *GitHub) Preview(ctx context.Context, commit string) (Preview, error) {
	deployments, err := g.deployments(ctx, commit)
	if err != nil {
		return Preview{}, err
	}
	failures := 0
	for _, deployment := range deployments {
		var statuses []*github.DeploymentStatus
		id := deployment.GetID()
		err := g.read(ctx, "read a deployment's status", func() (response *github.Response, err error) {
			statuses, response, err = g.api().Repositories.ListDeploymentStatuses(ctx, g.owner, g.name, id, nil)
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
				return Preview{URL: link, Begun: true}, nil
			}
		}
	}
	return Preview{Begun: len(deployments) > 0, Failed: failures > 0 && failures == len(deployments)}, nil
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
