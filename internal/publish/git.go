package publish

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/git"
)

const (
	remoteTimeout = 5 * time.Minute
	// maxComplaint keeps enough of git's or GitHub's words to act on.
	maxComplaint = 400
)

// Git is the part of publishing that git does.
type Git struct{ git.Repo }

func (g Git) text(ctx context.Context, args ...string) (string, error) {
	return trimmed(g.Run(ctx, args...))
}

func trimmed(output []byte, err error) (string, error) {
	return strings.TrimRight(string(output), "\r\n"), err
}

// remote runs a command that talks to origin, for a bounded time.
func (g Git) remote(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	// Run also waits for git's children, and an ssh that hangs outlives the git that started it.
	var output string
	finished := make(chan error, 1)
	go func() {
		var err error
		output, err = g.text(ctx, args...)
		finished <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-finished:
		return output, err
	}
}

// gitFailed passes on git's complaint as one line, without the user and password of any address in it.
func gitFailed(message, hint string, err error) error {
	var failed *git.Error
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return apperr.New(apperr.Timeout, message+": git took too long", hint).Because(err)
	case errors.As(err, &failed):
		said := regexp.MustCompile(`://[^/\s]*@`).ReplaceAllString(failed.Stderr, "://")
		return apperr.New(apperr.Upstream, message, hint+" git said: "+shorten(said, maxComplaint))
	}
	return err
}
