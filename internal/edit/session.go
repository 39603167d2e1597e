// Package edit is a designer's conversation with the coding agent: ask, undo, publish.
package edit

import (
	"context"
	"sync"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/publish"
)

// Config is what stays the same through a session.
type Config struct {
	// Root is the top of the repository, and Project the app's folder in it, such as "." or "apps/web".
	Root, Project string
	Model         gemini.Client
	Workspace     workspace.Options
	Commands      coder.Commands
	// RulesFile is from the top of the repository. Without one, the usual names are tried.
	RulesFile           string
	MaxTurns, MaxTokens int
	// Getenv holds the GitHub settings.
	Getenv func(string) string
	// OnCall, if set, hears of each tool call when it ends.
	OnCall func(coder.Call)
}

// Session takes one action at a time, and can be watched from any goroutine.
type Session struct {
	config Config

	mu        sync.Mutex
	exchanges []*Exchange
	activity  Activity
	cancel    context.CancelFunc
	isClosed  bool
	version   int
	changed   chan struct{} // closed and replaced at each change
}

// NewSession returns a session in which nothing has been asked.
func NewSession(config Config) *Session {
	return &Session{config: config, version: 1, changed: make(chan struct{})}
}

// Ask lets the agent work on a request. A run that fails is in the session's state too, and has changed no file.
func (s *Session) Ask(ctx context.Context, request Request) (Exchange, error) {
	if err := request.check(); err != nil {
		return Exchange{}, err
	}
	ctx, done, err := s.begin(ctx, Working)
	if err != nil {
		return Exchange{}, err
	}
	defer done()
	ws, err := s.open(ctx)
	if err != nil {
		return Exchange{}, err
	}

	earlier := s.State().Exchanges
	exchange := &Exchange{Request: ws.Redact(request.title()), Subject: ws.Redact(request.Element.label()), Status: Running}
	s.update(func() { s.exchanges = append(s.exchanges, exchange) })
	outcome, err := s.run(ctx, ws, request, earlier, exchange)
	s.update(func() { exchange.finish(ws, outcome, err) })
	return exchange.snapshot(), err
}

func (s *Session) open(ctx context.Context) (*workspace.Workspace, error) {
	return workspace.Open(ctx, s.config.Root, s.config.Workspace)
}

func (s *Session) run(ctx context.Context, ws *workspace.Workspace, request Request, earlier []Exchange, exchange *Exchange) (coder.Outcome, error) {
	prompt, err := s.config.prompt(ctx, ws, request, earlier)
	if err != nil {
		return coder.Outcome{}, err
	}
	return coder.Run(ctx, ws, coder.Task{
		Model: s.config.Model, System: system, Prompt: []gemini.Part{gemini.Text(prompt)},
		Commands: &s.config.Commands, MaxTurns: s.config.MaxTurns, MaxTokens: s.config.MaxTokens,
		OnCall: func(call coder.Call) {
			s.update(func() { exchange.record(call) })
			if s.config.OnCall != nil && call.Verdict != coder.Running {
				s.config.OnCall(call)
			}
		},
	})
}

// Undo takes back the latest request whose changes are still in the files. Its pull request, if any, stays.
func (s *Session) Undo(ctx context.Context) error {
	_, done, err := s.begin(ctx, Undoing)
	if err != nil {
		return err
	}
	defer done()
	applied := s.applied()
	if len(applied) == 0 {
		return apperr.New(apperr.Invalid, "There is nothing to undo", "Ask for a change first.")
	}
	latest := applied[len(applied)-1]
	if err := latest.changes.Undo(s.config.Root); err != nil {
		return err
	}
	s.update(func() { latest.Status = Undone })
	return nil
}

// Publish opens one pull request with every change that has been neither undone nor published.
func (s *Session) Publish(ctx context.Context) (publish.PullRequest, error) {
	ctx, done, err := s.begin(ctx, Publishing)
	if err != nil {
		return publish.PullRequest{}, err
	}
	defer done()
	pending := s.unpublished()
	if len(pending) == 0 {
		return publish.PullRequest{}, apperr.New(apperr.Invalid, "There is nothing to publish", "Ask for a change first.")
	}
	publisher, err := publish.New(ctx, s.config.Root, s.config.Getenv)
	if err != nil {
		return publish.PullRequest{}, err
	}
	pull, err := publisher.Publish(ctx, proposal(pending, s.config.Model.Model))
	if err != nil {
		return publish.PullRequest{}, err
	}
	s.update(func() {
		for _, exchange := range pending {
			exchange.Pull = &pull
		}
	})
	return pull, nil
}

// Cancel stops the action that is under way, if any.
func (s *Session) Cancel() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancel != nil {
		s.cancel()
	}
}

// Close stops the action that is under way, waits until its files are back, and lets no other begin.
func (s *Session) Close() {
	s.update(func() { s.isClosed = true })
	s.Cancel()
	for state := s.State(); state.Activity != Idle; {
		state = s.Await(context.Background(), state.Version)
	}
}

// begin claims the session. Until done, only the caller changes the exchanges, so it may read them without the lock.
func (s *Session) begin(ctx context.Context, activity Activity) (_ context.Context, done func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	s.update(func() {
		if s.activity != Idle || s.isClosed {
			err = apperr.New(apperr.Invalid, "The last action is still under way", "Wait for it to end, or stop it.")
			return
		}
		s.activity, s.cancel = activity, cancel
	})
	if err != nil {
		cancel()
		return nil, nil, err
	}
	return ctx, func() {
		cancel()
		s.update(func() { s.activity, s.cancel = Idle, nil })
	}, nil
}

func (s *Session) applied() (applied []*Exchange) {
	for _, exchange := range s.exchanges {
		if exchange.Status == Done && len(exchange.changes) > 0 {
			applied = append(applied, exchange)
		}
	}
	return applied
}

func (s *Session) unpublished() (pending []*Exchange) {
	for _, exchange := range s.applied() {
		if exchange.Pull == nil {
			pending = append(pending, exchange)
		}
	}
	return pending
}
