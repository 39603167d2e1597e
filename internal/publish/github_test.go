package publish_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/publish"
	"github.com/handofflint/handofflint/internal/publish/githubtest"
)

type header = map[string]string

func connect(t *testing.T) (*publish.GitHub, *githubtest.Server) {
	server := githubtest.New(t, "")
	hub, err := publish.NewGitHub(server.Getenv, "")
	require.NoError(t, err)
	return hub, server
}

func TestOriginNamesTheRepositoryOnlyOnTheTokensHost(t *testing.T) {
	env := header{"GITHUB_TOKEN": "t"}
	getenv := func(name string) string { return env[name] }
	for _, origin := range []string{
		"git@github.com:acme/shop.git", "https://dana:pw@GitHub.com/acme/shop/", "ssh://git@ssh.github.com:443/acme/shop.git",
	} {
		hub, err := publish.NewGitHub(getenv, origin)
		require.NoError(t, err, origin)
		assert.Equal(t, "acme/shop", hub.Repository())
	}
	for _, origin := range []string{"", "git@gitlab.com:acme/shop.git", "https://notgithub.com/acme/shop", "/srv/shop.git"} {
		_, err := publish.NewGitHub(getenv, origin)
		assert.EqualError(t, err, "Cannot tell which GitHub repository this is", origin)
	}
	delete(env, "GITHUB_TOKEN")
	_, err := publish.NewGitHub(getenv, "git@github.com:acme/shop.git")
	assert.EqualError(t, err, "GITHUB_TOKEN is not configured")
}

func TestWhichFailuresAreWaitedOut(t *testing.T) {
	resetIn := func(wait time.Duration) header {
		return header{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": fmt.Sprint(time.Now().Add(wait).Unix())}
	}
	for name, test := range map[string]struct {
		fault githubtest.Fault
		code  apperr.Code
	}{
		"a short secondary limit": {githubtest.Fault{Status: 403, Header: header{"Retry-After": "0"}}, ""},
		"a short 429":             {githubtest.Fault{Status: 429, Header: header{"Retry-After": "0"}}, ""},
		"an hour that has ended":  {githubtest.Fault{Status: 403, Header: resetIn(-time.Second)}, ""},
		"a long secondary limit":  {githubtest.Fault{Status: 403, Header: header{"Retry-After": "600"}}, apperr.RateLimited},
		"an hour used up":         {githubtest.Fault{Status: 429, Header: resetIn(time.Hour)}, apperr.RateLimited},
		"a missing permission":    {githubtest.Fault{Status: 403, Message: "Resource not accessible"}, apperr.Forbidden},
		"an expired token":        {githubtest.Fault{Status: 401}, apperr.Unauthorized},
		"a write that may be in":  {githubtest.Fault{Status: 502}, apperr.Upstream},
	} {
		hub, server := connect(t)
		test.fault.Route, test.fault.Times = "POST /comments", 1
		server.Fail(test.fault)

		_, err := hub.Comment(ctx, 1, "Hello")

		if test.code == "" {
			assert.NoError(t, err, name)
			assert.Len(t, server.State().Comments, 1, name)
		} else {
			assert.True(t, apperr.Is(err, test.code), "%s: %v", name, err)
			assert.Len(t, server.State().Requests, 1, name)
		}
	}
}

func TestAReadIsRepeatedAfterAServerError(t *testing.T) {
	hub, server := connect(t)
	server.Fail(githubtest.Fault{Route: "GET /permission", Times: 1, Status: 502})
	permission, err := hub.Permission(ctx, "ada")
	require.NoError(t, err)
	assert.Equal(t, "read", permission)
}

func TestTheTokenDoesNotFollowARedirectAndAWriteDoesNotBecomeARead(t *testing.T) {
	hub, server := connect(t)
	_, elsewhere := connect(t)
	for _, target := range []string{elsewhere.URL, server.URL} {
		server.Fail(githubtest.Fault{Route: "POST /comments", Status: http.StatusMovedPermanently, Header: header{"Location": target + "/user"}})
		_, err := hub.Comment(ctx, 1, "Hello")
		assert.Error(t, err)
	}
	assert.Empty(t, elsewhere.State().Requests)
	assert.NotContains(t, server.State().Requests, "GET /user")
}

func TestCommentsAreReadPastTheFirstPage(t *testing.T) {
	hub, server := connect(t)
	for i := 0; i < 250; i++ {
		server.AddComment(githubtest.Comment{Issue: 1, Body: fmt.Sprint(i)})
	}
	comments, err := hub.Comments(ctx, 1, time.Time{})
	require.NoError(t, err)
	require.Len(t, comments, 250)
	assert.Equal(t, "249", comments[249].Body)
}

func TestWhatWasCreatedDoesNotFailOverAFieldThatIsNotUsed(t *testing.T) {
	for _, labels := range []string{`"labels": ["prototype"],`, ""} {
		answer := `{"number": 7, "html_url": "https://github.example/7", ` + labels + `"head": "design/x"}`
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) }))
		t.Cleanup(server.Close)
		env := header{"GITHUB_TOKEN": "t", "GITHUB_API_URL": server.URL, "GITHUB_REPOSITORY": "acme/shop"}
		hub, err := publish.NewGitHub(func(name string) string { return env[name] }, "")
		require.NoError(t, err)

		issue, err := hub.FileIssue(ctx, "Title", "Body", "prototype")
		require.NoError(t, err)
		assert.Equal(t, publish.Issue{Number: 7, URL: "https://github.example/7", Labelled: true}, issue)
		pull, err := hub.OpenPull(ctx, publish.NewPull{Head: "design/x", Draft: true})
		require.NoError(t, err)
		assert.Equal(t, publish.PullRequest{Number: 7, URL: "https://github.example/7", Branch: "design/x", Draft: true}, pull)
	}
}

func TestNeverDeployedTakesGitHubsWordForIt(t *testing.T) {
	hub, server := connect(t)
	assert.True(t, hub.NeverDeployed(ctx))
	server.Fail(githubtest.Fault{Route: "GET /deployments", Times: 1, Status: 403})
	assert.False(t, hub.NeverDeployed(ctx))
	server.Change(func(s *githubtest.State) { s.Statuses = []githubtest.Status{{State: "pending"}} })
	assert.False(t, hub.NeverDeployed(ctx))
}
