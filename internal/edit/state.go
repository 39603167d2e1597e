package edit

import (
	"context"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/publish"
)

// Activity is what a session is busy with.
type Activity string

// The activities.
const (
	Idle       Activity = ""
	Working    Activity = "working"
	Undoing    Activity = "undoing"
	Publishing Activity = "publishing"
)

// Status is how a request stands.
type Status string

// Only a request that is Done has changes in the files.
const (
	Running   Status = "running"
	Done      Status = "done"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
	Undone    Status = "undone"
)

// File is the agent's change to one file, as a unified diff.
type File struct {
	Path string `json:"path"`
	Diff string `json:"diff"`
}

// Exchange is a request and what came of it. None of its text holds a known secret.
type Exchange struct {
	Request string `json:"request"`
	// Subject names the element that was pointed at.
	Subject string       `json:"subject,omitempty"`
	Status  Status       `json:"status"`
	Calls   []coder.Call `json:"calls"`
	Summary string       `json:"summary,omitempty"`
	Error   string       `json:"error,omitempty"`
	Hint    string       `json:"hint,omitempty"`
	// LeftBehind marks a failed run whose changes could not all be taken back.
	LeftBehind bool                 `json:"leftBehind,omitempty"`
	Files      []File               `json:"files"`
	Tokens     int                  `json:"tokens"`
	Pull       *publish.PullRequest `json:"pull,omitempty"`

	changes workspace.Changes
}

func (e *Exchange) record(call coder.Call) {
	if last := len(e.Calls) - 1; last >= 0 && e.Calls[last].ID == call.ID {
		e.Calls = e.Calls[:last]
	}
	e.Calls = append(e.Calls, call)
}

func (e *Exchange) finish(ws *workspace.Workspace, outcome coder.Outcome, err error) {
	e.Status, e.Summary, e.Tokens, e.changes = Done, outcome.Summary, outcome.Usage.TotalTokens, outcome.Changes
	for _, change := range outcome.Changes {
		e.Files = append(e.Files, File{Path: change.Path, Diff: change.Diff()})
	}
	if err == nil {
		return
	}
	e.Status, e.Error, e.Hint, e.LeftBehind = Failed, ws.Redact(err.Error()), apperr.From(err).Hint, outcome.LeftBehind
	if apperr.Is(err, apperr.Canceled) {
		e.Status = Cancelled
	}
	if last := len(e.Calls) - 1; last >= 0 && e.Calls[last].Verdict == coder.Running {
		e.Calls[last].Verdict, e.Calls[last].Reason = coder.Failed, "stopped"
	}
}

func (e *Exchange) snapshot() Exchange {
	copied := *e
	copied.Calls, copied.Files = append([]coder.Call{}, e.Calls...), append([]File{}, e.Files...)
	return copied
}

// State is a session at one moment.
type State struct {
	// Version grows with each change.
	Version    int        `json:"version"`
	Activity   Activity   `json:"activity"`
	Exchanges  []Exchange `json:"exchanges"`
	CanUndo    bool       `json:"canUndo"`
	CanPublish bool       `json:"canPublish"`
}

// State returns a copy of the session's state.
func (s *Session) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := State{
		Version: s.version, Activity: s.activity, Exchanges: make([]Exchange, len(s.exchanges)),
		CanUndo: s.activity == Idle && len(s.applied()) > 0, CanPublish: s.activity == Idle && len(s.unpublished()) > 0,
	}
	for i, exchange := range s.exchanges {
		state.Exchanges[i] = exchange.snapshot()
	}
	return state
}

// Await returns the state once its version differs from the given one, or when ctx ends.
func (s *Session) Await(ctx context.Context, version int) State {
	s.mu.Lock()
	isSame, changed := s.version == version, s.changed
	s.mu.Unlock()
	if isSame {
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return s.State()
}

func (s *Session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.version++
	close(s.changed)
	s.changed = make(chan struct{})
}
