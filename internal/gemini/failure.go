package gemini

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	finishStop         = "STOP"
	finishContinuation = "CONTINUATION"

	tryAgain = "Try again in a moment."
	// maxDetail keeps the service's own words to a line.
	maxDetail = 200
)

// failure is an error for the user, and whether another attempt may succeed.
type failure struct {
	err     *apperr.Error
	passing bool
	advised time.Duration
}

func lasting(err *apperr.Error) *failure { return &failure{err: err} }

func passing(err *apperr.Error) *failure { return &failure{err: err, passing: true} }

// explain sorts out an error of the transport.
func (c Client) explain(err error) *failure {
	var (
		known      *apperr.Error
		refusal    *StatusError
		connection *url.Error
	)
	cause := errors.New(c.withoutKey(err.Error()))
	switch {
	case errors.As(err, &known):
		return lasting(known)
	case errors.As(err, &refusal):
		return c.explainRefusal(refusal)
	case errors.Is(err, errAnswerTooLong):
		return lasting(apperr.New(apperr.Upstream, fmt.Sprintf("Gemini's answer is longer than %d MB", MaxAnswerBytes>>20), tryAgain))
	case errors.As(err, &connection):
		return passing(apperr.New(apperr.Upstream, "The connection to Gemini failed",
			"Check the network, and GOOGLE_GEMINI_BASE_URL if it is set.").Because(cause))
	}
	return lasting(apperr.New(apperr.Upstream, "Gemini's answer cannot be read",
		"Try again. If GOOGLE_GEMINI_BASE_URL is set, check that it names the Gemini API.").Because(cause))
}

func (c Client) explainRefusal(refusal *StatusError) *failure {
	hint := "Gemini said: " + apperr.Clip(apperr.Printable(c.withoutKey(refusal.Message)), maxDetail)
	switch code := refusal.Code; {
	case code == http.StatusTooManyRequests:
		return c.explainQuota(refusal, time.Now())
	case code == http.StatusUnauthorized, code == http.StatusForbidden, refusal.blamesKey():
		return lasting(apperr.New(apperr.Unauthorized, "Gemini refused the API key", "Check the key in Google AI Studio. "+hint))
	case code == http.StatusNotFound:
		return lasting(apperr.New(apperr.Upstream, "Gemini has no model "+apperr.Quote(c.Model),
			"It may be retired: set HANDOFFLINT_MODEL to a current version."))
	case code == http.StatusRequestTimeout, code == http.StatusGatewayTimeout:
		return &failure{apperr.New(apperr.Timeout, "Gemini did not answer in time", tryAgain), true, refusal.retryDelay()}
	case code == http.StatusInternalServerError, code == http.StatusBadGateway, code == http.StatusServiceUnavailable:
		return &failure{apperr.New(apperr.Upstream, fmt.Sprintf("Gemini is overloaded or failing (%d)", code), tryAgain), true, refusal.retryDelay()}
	}
	return lasting(apperr.New(apperr.Upstream, fmt.Sprintf("Gemini refused the request (%d)", refusal.Code), hint))
}

// explainQuota goes by the quota's name, because the service advises a wait of seconds even when the day's quota is gone.
func (c Client) explainQuota(refusal *StatusError, now time.Time) *failure {
	limited := func(message, hint string, wait time.Duration) *apperr.Error {
		return &apperr.Error{Code: apperr.RateLimited, Message: message, Hint: hint, RetryAfter: wait}
	}
	// Days are counted in California. Winter time is never too early.
	const day, offset = 24 * time.Hour, 8 * time.Hour
	untilTomorrow := now.Add(-offset).Truncate(day).Add(day + offset).Sub(now)
	switch {
	case strings.Contains(refusal.Message, "limit: 0"):
		return lasting(limited("This Gemini key has no quota for "+c.Model,
			"Turn on billing for the key's project, or set HANDOFFLINT_MODEL to a model of its tier.", untilTomorrow))
	case refusal.isDaily():
		return lasting(limited("The daily Gemini quota for "+c.Model+" is used up",
			"It returns at midnight Pacific time. A key with billing has a higher one.", untilTomorrow))
	}
	wait := (orDefault(refusal.retryDelay(), time.Minute) + time.Second - 1).Truncate(time.Second)
	err := limited(fmt.Sprintf("Gemini rate limit reached. Try again in %s.", wait), "A key with billing has a higher limit.", wait)
	return &failure{err, true, refusal.retryDelay()}
}

func (c Client) withoutKey(text string) string {
	if c.Key == "" {
		return text
	}
	return strings.ReplaceAll(text, c.Key, "***")
}

func (e *StatusError) blamesKey() bool {
	for _, detail := range e.Details {
		if strings.HasPrefix(detail.Reason, "API_KEY") {
			return true
		}
	}
	return e.Code == http.StatusBadRequest && strings.HasPrefix(e.Message, "API key ")
}

func (e *StatusError) isDaily() bool {
	for _, detail := range e.Details {
		for _, violation := range detail.Violations {
			if strings.Contains(violation.QuotaID, "PerDay") || strings.Contains(violation.QuotaID, "Daily") {
				return true
			}
		}
	}
	return false
}

func (e *StatusError) retryDelay() time.Duration {
	for _, detail := range e.Details {
		if delay, err := time.ParseDuration(detail.RetryDelay); err == nil {
			return delay
		}
	}
	return 0
}

// finishedCandidate returns the model's turn if it is whole, or can be continued.
func finishedCandidate(response *Response) (Candidate, *failure) {
	if feedback := response.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
		return Candidate{}, lasting(stopped("Gemini blocked the request", feedback.BlockReason,
			"Something in the text or the image tripped Google's filters. Remove it and try again."))
	}
	if len(response.Candidates) == 0 {
		return Candidate{}, lasting(apperr.New(apperr.Upstream, "Gemini's answer is empty", tryAgain))
	}
	candidate := response.Candidates[0]
	if candidate.FinishReason == finishStop || candidate.FinishReason == finishContinuation && candidate.ContinuationToken != "" {
		return candidate, nil
	}
	return Candidate{}, explainFinish(candidate.FinishReason)
}

func explainFinish(reason string) *failure {
	switch reason {
	case "":
		return lasting(cutShort("no reason given"))
	case "MAX_TOKENS", finishContinuation:
		return lasting(cutShort(reason))
	case "SAFETY", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "ESCALATION", "IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT":
		return lasting(stopped("Gemini's filters stopped its answer", reason, "Remove personal or sensitive content from the input and try again."))
	case "RECITATION", "IMAGE_RECITATION":
		return lasting(stopped("Gemini stopped because its answer repeated published material", reason, "Try again, or reword the request."))
	case "LANGUAGE":
		return lasting(stopped("Gemini does not support the language of the request", reason, "Try again in another language."))
	case "MALFORMED_FUNCTION_CALL", "MALFORMED_RESPONSE", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS":
		// The model stumbled; asked again, it usually does not.
		return passing(stopped("Gemini wrote an answer that cannot be used", reason, tryAgain))
	case "MISSING_THOUGHT_SIGNATURE":
		return lasting(stopped("Gemini did not recognise its earlier turns", reason, "Start again, with one model throughout and no proxy that rewrites requests."))
	case "PUP_LIMITED_DISABLED":
		return lasting(stopped("Google has limited this account under its use policy", reason, "See the account's notices in Google AI Studio."))
	}
	return lasting(stopped("Gemini stopped before it had answered", reason, tryAgain))
}

func cutShort(reason string) *apperr.Error {
	return stopped("Gemini's answer was cut short", reason, "Try again, or ask for less at once.")
}

func stopped(what, reason, hint string) *apperr.Error {
	return apperr.New(apperr.Upstream, fmt.Sprintf("%s (%.40s)", what, apperr.Printable(reason)), hint)
}
