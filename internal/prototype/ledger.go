package prototype

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/publish"
)

const (
	markerStart = "<!-- handofflint-prototype v1 "
	markerEnd   = " -->\n"
	// longestRun is the workflow's time limit. A run that began before that and never ended is dead.
	longestRun = 45 * time.Minute
)

// state is where a comment leaves an issue.
type state string

const (
	// started is a paid run. It is posted before the model is called, so that no spending goes uncounted.
	started state = "started"
	stopped state = "stopped"
	// opened has a pull request and no preview yet; done has both.
	opened state = "opened"
	done   state = "done"
)

// marker is the hidden first line of each of our comments.
type marker struct {
	State  state  `json:"state"`
	Author string `json:"author,omitempty"`
	Action string `json:"action,omitempty"`
	RunID  string `json:"run,omitempty"`
}

func (m marker) above(text string) string {
	encoded, _ := json.Marshal(m) // strings always encode, and > is escaped
	return markerStart + string(encoded) + markerEnd + text
}

type entry struct {
	marker
	publish.Comment
}

// ledger is our own comments, oldest first.
type ledger []entry

// history is the ledger of the event's issue.
func (r *run) history(ctx context.Context) (ledger, error) {
	return r.readLedger(ctx, r.event.Issue.Number, time.Time{})
}

// readLedger believes only a marker that opens a comment by a bot or by the token's own user, since anyone can comment.
func (r *run) readLedger(ctx context.Context, issue int, since time.Time) (ledger, error) {
	if r.login == nil {
		login, err := r.GitHub.Login(ctx)
		if err != nil {
			return nil, err
		}
		r.login = &login
	}
	comments, err := r.GitHub.Comments(ctx, issue, since)
	var entries ledger
	for _, comment := range comments {
		ours := strings.HasSuffix(comment.Author, "[bot]") || *r.login != "" && comment.Author == *r.login
		if comment.Created.IsZero() {
			comment.Created = time.Now() // a run of unknown age counts against the cap
		}
		if !ours || !strings.HasPrefix(comment.Body, markerStart) || comment.Created.Before(since) {
			continue
		}
		found := entry{Comment: comment}
		if json.NewDecoder(strings.NewReader(comment.Body[len(markerStart):])).Decode(&found.marker) == nil {
			entries = append(entries, found)
		}
	}
	return entries, err
}

func (l ledger) keep(wanted func(entry) bool) (kept ledger) {
	for _, e := range l {
		if wanted(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

func (l ledger) in(s state) ledger { return l.keep(func(e entry) bool { return e.State == s }) }

// answers says why the event needs no paid run, or is empty if it needs one.
func (l ledger) answers(event Event, runID string) string {
	paid := l.in(started)
	if len(paid) == 0 {
		return ""
	}
	first, last := paid[0], l[len(l)-1]
	if last.State == started && time.Since(last.Created) < longestRun && (runID == "" || runID != last.RunID) {
		return "another run is at work on this issue"
	}
	// An issue opened with the label fires two events. A re-run has the first one's action, and a new label comes later.
	if event.Action != first.Action && !event.Issue.Updated.After(first.Created) {
		return "the issue's " + first.Action + " event has had its run; to try again, remove the label and add it back"
	}
	return ""
}
