package figma

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	cannotAccess = "Cannot access file — check permissions"
	tryAgain     = "Try again in a moment. status.figma.com lists outages."
)

// The causes that decide what to try next.
var (
	errPassing  = errors.New("a passing failure")
	errTooLarge = errors.New("too large for Figma to answer")
	// ErrFewReads is the cause of a 429 for a token whose reads are counted by the month.
	ErrFewReads = errors.New("a plan with few reads")
)

// interrupted explains a call that ended before its answer did.
func interrupted(ctx context.Context, err error) error {
	var known *apperr.Error
	var network net.Error
	switch {
	case errors.As(err, &known):
		return err
	case errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.As(err, &network) && network.Timeout():
		return apperr.New(apperr.Timeout, "Figma did not answer in time", "Try again, or choose a single frame.").Because(err)
	case ctx.Err() != nil:
		return apperr.From(ctx.Err())
	}
	return apperr.New(apperr.Upstream, "The connection to Figma failed", "Check the network. "+tryAgain).
		Because(fmt.Errorf("%w: %s", errPassing, err.Error()))
}

func unreadable(cause error) error {
	return apperr.New(apperr.Upstream, "Figma's answer is cut short or unreadable", tryAgain).Because(cause)
}

// refusal explains an answer other than 200.
func (c Client) refusal(kind string, response *http.Response, body []byte) error {
	var answer struct{ Err, Message string }
	_ = json.Unmarshal(body, &answer) // a proxy's page has no reason to give
	reason := strings.ReplaceAll(answer.Err+answer.Message, c.Token, "[token]")
	says, status := "", response.StatusCode
	if reason != "" {
		says = "Figma says " + apperr.Quote(reason) + ". "
	}
	failed := apperr.New(apperr.Upstream, "Figma failed with status "+strconv.Itoa(status), says+tryAgain)
	switch {
	case status == http.StatusTooManyRequests:
		return rateLimited(kind, response.Header)
	case status == http.StatusForbidden || status == http.StatusUnauthorized:
		return apperr.New(apperr.Forbidden, cannotAccess,
			says+"The token must be current, have the file_content:read scope, and belong to someone who can open the file.")
	case status == http.StatusNotFound:
		return apperr.New(apperr.NotFound, cannotAccess, "Figma has no file with this key that the token may see. Copy the link again.")
	case overwhelmed(kind, status, strings.ToLower(reason)):
		return apperr.New(apperr.Upstream, "The design is too large for Figma to send", "Choose a smaller frame.").Because(errTooLarge)
	case status == http.StatusBadRequest && kind == CallFile:
		return apperr.New(apperr.Invalid, "Figma refused the request", says+"Check that the link is to a Figma Design file.")
	case status >= http.StatusInternalServerError || status == http.StatusRequestTimeout:
		return failed.Because(errPassing)
	}
	return failed
}

// overwhelmed reports whether asking for less would help.
func overwhelmed(kind string, status int, reason string) bool {
	saysSo := strings.Contains(reason, "too large") || strings.Contains(reason, "timeout") || strings.Contains(reason, "timed out")
	return saysSo && (status == http.StatusBadRequest || status == http.StatusInternalServerError) ||
		kind == CallImage && status == http.StatusGatewayTimeout
}

func rateLimited(kind string, header http.Header) error {
	wait := time.Minute
	if seconds, err := strconv.ParseInt(strings.TrimSpace(header.Get("Retry-After")), 10, 32); err == nil && seconds > 0 {
		wait = time.Duration(seconds) * time.Second
	}
	limited := apperr.New(apperr.RateLimited, "Figma rate limit reached. Try again in "+inWords(wait)+".",
		"Figma limits reads by the minute. A design that was read before, and has not changed, costs none.")
	limited.RetryAfter = wait
	if header.Get("X-Figma-Rate-Limit-Type") != "low" && header.Get("X-Figma-Plan-Tier") != "starter" {
		return limited
	}
	limited.Hint = "A View or Collab seat, or a file on the Starter plan, gets six reads a month. Use a Dev or Full seat's token, or a saved file."
	if kind == CallMeta {
		limited.Hint = "Figma will not yet say whether the file has changed. Waiting spares one of the month's six reads."
	}
	return limited.Because(ErrFewReads)
}

// inWords rounds a wait up, to the largest unit of which it holds two.
func inWords(wait time.Duration) string {
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"days", 24 * time.Hour}, {"hours", time.Hour}, {"minutes", time.Minute}, {"seconds", time.Second}} {
		if wait >= 2*unit.size {
			return fmt.Sprintf("%d %s", (wait+unit.size-1)/unit.size, unit.name)
		}
	}
	return "a second"
}
