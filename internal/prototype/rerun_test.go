package prototype_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/gemini/geminitest"
	"github.com/handofflint/handofflint/internal/publish/githubtest"
)

const startedByFay = `<!-- handofflint-prototype v1 {"state":"started","author":"fay","action":"opened","run":"7"} -->` + "\nBuilding"

func TestTheDoubleEventGivesOnePullRequestAndOnePaidRun(t *testing.T) {
	for user, order := range map[string][]string{"": {"opened", "labeled"}, "machine-user": {"labeled", "opened"}} {
		w, user := newWorld(t, builds()...), user
		w.hub.Change(func(s *githubtest.State) { s.User = user })
		for _, action := range order {
			w.checkOut()
			w.run(event(action, nil), 0)
		}
		assert.Len(t, w.model.Requests(), 2)
		assert.Len(t, w.comments(), 2)
		assert.Contains(t, w.lastComment(), w.pull().URL())
	}
}

func TestTheDoubleEventDoesNotPayTwiceForAnEmptyRunButANewLabelDoes(t *testing.T) {
	w := newWorld(t, geminitest.Say("Nothing to build."))
	w.run(opened(), 1)
	assert.Contains(t, w.run(event("labeled", nil), 0).stdout, "opened event has had its run")
	assert.Len(t, w.model.Requests(), 1)

	w.model.Play(builds()...)
	w.run(relabelled(), 0)
	assert.Equal(t, branch, w.pull().Head)
}

func TestOfTwoRunsThatBeginTogetherTheLaterWithdraws(t *testing.T) {
	w := newWorld(t)
	target, err := url.Parse(w.hub.URL)
	require.NoError(t, err)
	rivalFirst := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			w.hub.AddComment(githubtest.Comment{Issue: 12, Body: startedByFay})
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(out, r)
	}))
	defer rivalFirst.Close()
	w.env["GITHUB_API_URL"] = rivalFirst.URL

	assert.Contains(t, w.run(event("labeled", nil), 0).stdout, "another run is at work")
	assert.Equal(t, []string{"Building"}, w.comments())
}

func TestARunThatDiedDoesNotHoldTheIssue(t *testing.T) {
	for runID, age := range map[string]time.Duration{"7": time.Minute, "8": time.Hour} {
		w := newWorld(t, builds()...)
		w.hub.AddComment(githubtest.Comment{Issue: 12, Body: startedByFay, Created: time.Now().Add(-age)})
		w.env["GITHUB_RUN_ID"] = runID
		w.run(opened(), 0)
		assert.Equal(t, branch, w.pull().Head)
	}
}

func TestAFailedPushIsReportedAndCanBeRunAgain(t *testing.T) {
	w := newWorld(t, builds()...)
	w.origin.WriteScript("hooks/pre-receive", "echo 'branch creation is restricted'\nexit 1\n")
	w.run(opened(), 2)
	assert.Regexp(t, `(?s)Cannot push `+branch+`.*branch creation is restricted`, w.lastComment())
	w.assertNothingPublished()

	require.NoError(t, os.Remove(w.origin.Path("hooks/pre-receive")))
	w.model.Play(builds()...)
	w.run(opened(), 0)
	assert.Equal(t, branch, w.pull().Head)
}

func TestOnceTheBranchIsPushedARerunFinishesWithoutTheModel(t *testing.T) {
	for want, fault := range map[string]githubtest.Fault{
		"Allow GitHub Actions to create": {Status: 403, Message: "GitHub Actions is not permitted to create or approve pull requests."},
		"GitHub's rate limit is reached": {Status: 429, Header: map[string]string{"Retry-After": "1800"}},
		"rate limit is reached\nTry": {Status: 403, Header: map[string]string{
			"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": fmt.Sprint(time.Now().Add(time.Hour).Unix()),
		}},
	} {
		w := newWorld(t, builds()...)
		w.configure("maxTurns: 1")
		fault.Route = "POST /pulls"
		w.hub.Fail(fault)
		w.run(opened(), 2)
		assert.Contains(t, w.lastComment(), want)

		w.hub.Fail()
		w.checkOut()
		delete(w.env, "HANDOFFLINT_PROTOTYPE_API_KEY")
		w.run(event("opened", object{"title": "Renamed since"}), 0)

		assert.Len(t, w.model.Requests(), 1)
		assert.Equal(t, branch, w.pull().Head)
		assert.Regexp(t, "(?s)ran out of turns.*Model: `gemini-3.8-flash`. Tokens used: 1000", w.pull().Body)
		assert.Contains(t, w.lastComment(), "Preview: <https://shop-pr.example/"+folder+"/>")
	}
}

func TestALatePreviewIsAddedByARerun(t *testing.T) {
	w := newWorld(t, builds()...)
	w.configure("previewWait: 20ms")
	w.hub.Change(func(s *githubtest.State) { s.Statuses = nil })
	w.run(opened(), 0)
	w.run(event("labeled", nil), 0)
	require.Len(t, w.comments(), 2)
	assert.Contains(t, w.lastComment(), w.pull().URL()+"\n\nThere is no preview: no host has reported a deployment")

	w.hub.Change(func(s *githubtest.State) { s.Statuses = []githubtest.Status{{State: "pending"}} })
	w.run(opened(), 0)
	assert.Contains(t, w.lastComment(), w.pull().URL()+"\n\nNo preview was ready after 20ms.")

	w.hub.Change(func(s *githubtest.State) {
		s.Statuses = []githubtest.Status{{State: "success", EnvironmentURL: "javascript:alert(1)", TargetURL: "https://host.example/shop/41"}}
	})
	w.run(opened(), 0)
	assert.Contains(t, w.lastComment(), w.pull().URL()+"\n\nPreview: <https://host.example/shop/41>")
	assert.Len(t, w.model.Requests(), 2)
}

func TestSomebodyElsesBranchIsLeftAlone(t *testing.T) {
	w := newWorld(t)
	w.origin.Git("branch", "prototype/12-by-hand", "main")
	w.run(opened(), 1)
	assert.Contains(t, w.lastComment(), "this pipeline did not make it")
}

func TestTheDailyCapCountsOnlyOurOwnMarkersOfTheLastDay(t *testing.T) {
	w := newWorld(t, builds()...)
	w.configure("dailyRuns: 2")
	first := time.Now().Add(-23 * time.Hour)
	for _, comment := range []githubtest.Comment{
		{Issue: 1, Body: startedByFay, Created: time.Now().Add(-25 * time.Hour)},
		{Issue: 2, Body: startedByFay, Created: first},
		{Issue: 3, Body: startedByFay, Author: "passer-by"},
		{Issue: 4, Body: "A bot quotes: " + startedByFay},
		{Issue: 5, Body: `<!-- handofflint-prototype v1 {"state":"started","author":"ada"} -->`},
		{Issue: 12, Body: `<!-- handofflint-prototype v1 {"state":"done"} -->`, Author: "passer-by"},
	} {
		w.hub.AddComment(comment)
	}
	w.run(opened(), 0)
	w.run(event("opened", object{"number": 13}), 1)

	assert.Len(t, w.model.Requests(), 2)
	assert.Contains(t, w.lastComment(), "@fay has reached the daily cap of 2. After "+first.Add(24*time.Hour).UTC().Format("15:04 UTC"))
}

func TestNothingIsSpentThatCannotBeCounted(t *testing.T) {
	for route, status := range map[string]int{"GET issues/comments": 400, "GET /comments": 403, "POST /comments": 403} {
		w := newWorld(t)
		w.hub.Fail(githubtest.Fault{Route: route, Status: status})
		w.run(opened(), 2)
		assert.Empty(t, w.model.Requests())
	}
}

// narrow leaves a machine user's token only the routes that a run cannot do without.
func (w *world) narrow() {
	w.hub.Change(func(s *githubtest.State) { s.User = "machine-user" })
	w.hub.Fail(
		githubtest.Fault{Route: "GET issues/comments", Status: 404}, githubtest.Fault{Route: "GET /user", Status: 404},
		githubtest.Fault{Route: "GET /pulls", Status: 404}, githubtest.Fault{Route: "GET issues/5/comments", Status: 404},
		githubtest.Fault{Route: "DELETE 3", Status: 403},
	)
}

func TestTheDailyCapHoldsWithoutTheRepositorysListOfComments(t *testing.T) {
	w := newWorld(t, builds()...)
	w.narrow()
	w.configure("dailyRuns: 2")
	w.run(opened(), 0)
	assert.Contains(t, w.lastComment(), w.pull().URL())

	w.model.Play(geminitest.Say("Nothing to build."))
	w.run(event("opened", object{"number": 500}), 1)
	w.run(event("opened", object{"number": 503}), 1)

	assert.Len(t, w.model.Requests(), 3, "one run is found by its branch, and the empty one as a neighbour")
	assert.Contains(t, w.lastComment(), "@fay has reached the daily cap of 2")
}

func TestATokenThatCannotAskWhoseItIsStillPaysOnceForTheDoubleEvent(t *testing.T) {
	w := newWorld(t, geminitest.Say("Nothing to build."))
	w.narrow()
	w.run(opened(), 1)
	w.run(event("labeled", nil), 0)

	assert.Len(t, w.model.Requests(), 1)
	assert.Contains(t, w.lastComment(), "opened event has had its run", "an announcement that cannot be deleted is answered")
}

func TestARerunAfterTheBranchIsGoneSaysSo(t *testing.T) {
	w := newWorld(t, builds()...)
	w.hub.Change(func(s *githubtest.State) { s.Statuses = []githubtest.Status{{State: "failure"}} })
	w.run(opened(), 1)
	w.origin.Git("branch", "-D", branch)
	w.run(relabelled(), 0)

	assert.Len(t, w.model.Requests(), 2)
	assert.Contains(t, w.lastComment(), "the branch is gone")
}

func TestANewBranchIsNotGivenTheClosedPullRequestOfAnOldOne(t *testing.T) {
	w := newWorld(t, builds()...)
	w.hub.Change(func(s *githubtest.State) { s.Pulls = []githubtest.Pull{{Number: 1, Head: branch, Closed: true}} })
	w.run(opened(), 0)

	pulls := w.hub.State().Pulls
	require.Len(t, pulls, 2)
	assert.Contains(t, w.lastComment(), pulls[1].URL())
}
