package prototype

import (
	"context"
	"fmt"
	"sort"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/publish"
)

const (
	day = 24 * time.Hour
	// Where comments can only be read issue by issue, the cap counts those of the latest
	// maxBranchesRead issues with a branch, and of the neighbours that were filed just before this one.
	maxBranchesRead = 50
	neighbours      = 20
)

// admit returns the ending of a run that must not spend. Given a claim, it counts only what was posted before that.
func (r *run) admit(ctx context.Context, claim int64) (ending, error) {
	earlier := func(e entry) bool { return claim == 0 || e.ID < claim }
	history, err := r.history(ctx)
	if err != nil {
		return goOn, err
	}
	if why := history.keep(earlier).answers(r.event, r.RunID); why != "" {
		return nothingToDo(why), nil
	}
	today, err := r.lastDay(ctx)
	if err != nil {
		return goOn, err
	}
	spent := today.in(started).keep(earlier).keep(func(e entry) bool { return strings.EqualFold(e.marker.Author, r.event.author()) })
	if len(spent) < int(r.DailyRuns) {
		return goOn, nil
	}
	return stop("No prototype was built: @%s has reached the daily cap of %d. After %s, remove the label and add it back.",
		r.event.author(), r.DailyRuns, spent[len(spent)-int(r.DailyRuns)].Created.Add(day).UTC().Format("15:04 UTC on 2 January")), nil
}

// claim announces the paid run, then looks again: of runs that began together, the first to comment goes on.
func (r *run) claim(ctx context.Context) (ending, error) {
	if r.DryRun {
		return goOn, nil
	}
	mark := marker{State: started, Author: r.event.author(), Action: r.event.Action, RunID: r.RunID}
	posted, err := r.GitHub.Comment(ctx, r.event.Issue.Number, mark.above("Building a prototype. Its links will follow here in a few minutes."))
	if err != nil {
		return goOn, err
	}
	r.login = &posted.Author // a token that may not ask whose it is has now been told
	end, err := r.admit(ctx, posted.ID)
	if end != goOn && r.GitHub.DeleteComment(ctx, posted.ID) != nil {
		end.state = stopped // the announcement stays, so it needs its answer
	}
	return end, err
}

// lastDay is the ledger of all issues for the last 24 hours.
func (r *run) lastDay(ctx context.Context) (ledger, error) {
	since := time.Now().Add(-day)
	today, err := r.readLedger(ctx, publish.EveryIssue, since)
	if !publish.IsWithheld(err) {
		return today, err
	}
	issues, err := r.likelyIssues(ctx)
	if err != nil {
		return nil, err
	}
	for issue := range issues {
		entries, err := r.readLedger(ctx, issue, since)
		if err != nil && !apperr.Is(err, apperr.NotFound) {
			return nil, err
		}
		today = append(today, entries...)
	}
	sort.Slice(today, func(i, j int) bool { return today[i].ID < today[j].ID })
	return today, nil
}

// likelyIssues are those that may have had a run of late. A run that came to nothing left no branch, hence the neighbours.
func (r *run) likelyIssues(ctx context.Context) (map[int]bool, error) {
	branches, err := r.Git.Branches(ctx, branchPrefix)
	var built []int
	for _, branch := range branches {
		var issue int
		if _, err := fmt.Sscanf(branch.Name, branchPrefix+"%d-", &issue); err == nil && issue > 0 {
			built = append(built, issue)
		}
	}
	sort.Sort(sort.Reverse(sort.IntSlice(built)))
	issues := map[int]bool{}
	for i := 0; i < len(built) && i < maxBranchesRead; i++ {
		issues[built[i]] = true
	}
	for issue := r.event.Issue.Number; issue > 0 && issue >= r.event.Issue.Number-neighbours; issue-- {
		issues[issue] = true
	}
	return issues, err
}
