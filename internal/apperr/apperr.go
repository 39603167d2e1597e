// Package apperr holds the errors that are safe to show to a user.
package apperr

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
)

// Code says what kind of thing went wrong. The server maps it to a status.
type Code string

// The codes, as they appear in the API.
const (
	Invalid      Code = "invalid"
	Unauthorized Code = "unauthorized"
	Forbidden    Code = "forbidden"
	NotFound     Code = "not_found"
	TooLarge     Code = "too_large"
	RateLimited  Code = "rate_limited"
	Unavailable  Code = "unavailable"
	Upstream     Code = "upstream"
	Timeout      Code = "timeout"
	Canceled     Code = "canceled"
	Internal     Code = "internal"
)

// Error is a failure with a message and a remedy. Cause is for logs only.
type Error struct {
	Code       Code
	Message    string
	Hint       string
	RetryAfter time.Duration
	Cause      error
}

// New returns an error that says what happened and what to do about it.
func New(code Code, message, hint string) *Error {
	return &Error{Code: code, Message: message, Hint: hint}
}

// Because returns a copy of e that remembers its cause.
func (e *Error) Because(cause error) *Error {
	wrapped := *e
	wrapped.Cause = cause
	return &wrapped
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.Cause }

// From finds the showable error in err. Anything else becomes an internal error that hides its text.
func From(err error) *Error {
	var known *Error
	switch {
	case errors.As(err, &known):
		return known
	case errors.Is(err, context.Canceled):
		return New(Canceled, "Cancelled", "Run it again when you are ready.").Because(err)
	case errors.Is(err, context.DeadlineExceeded):
		return New(Timeout, "The request took too long", "Try again, or choose a single frame.").Because(err)
	}
	return New(Internal, "Internal error", "The log has the details.").Because(err)
}

// Is reports whether err carries the code.
func Is(err error, code Code) bool { return err != nil && From(err).Code == code }

const maxQuoted = 80

// Quote makes a user's value fit for a message: one short line, in quotation marks.
func Quote(value string) string {
	return fmt.Sprintf("%q", Clip(value, maxQuoted))
}

// Printable replaces line breaks and terminal or bidirectional controls in a user's text with spaces.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}
