package gemini

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/cenkalti/backoff/v4"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/sleep"
)

// DefaultModel is the model that is asked unless another is named.
const DefaultModel = "gemini-3.8-flash"

const (
	defaultTimeout   = 3 * time.Minute
	defaultRetryWait = 500 * time.Millisecond
	maxRetries       = 3
	// maxWait outlasts a quota that is counted by the minute.
	maxWait = 65 * time.Second
	// maxPieces bounds an answer that keeps asking to be continued.
	maxPieces = 8
)

// Client asks one model, with one key, over any transport. It is a value: copy it freely.
type Client struct {
	Transport Transport
	Model     string
	Key       string
	// Keyless says that the transport has credentials of its own.
	Keyless bool
	// Timeout bounds each attempt, and RetryWait is the first pause between attempts. Zero means the default.
	Timeout   time.Duration
	RetryWait time.Duration
}

// Answer is a whole turn of the model.
type Answer struct {
	Content Content
	Usage   Usage
}

// WithKey returns a client that pays with key, or c itself if key is empty.
func (c Client) WithKey(key string) Client {
	if key = strings.TrimSpace(key); key != "" {
		c.Key = key
	}
	return c
}

// Ready reports whether the client has the credentials to ask.
func (c Client) Ready() bool { return c.Key != "" || c.Keyless }

// Check returns the error that stands in the way of any call: no key, or one that cannot be a key.
func (c Client) Check() error {
	if !c.Ready() {
		return apperr.New(apperr.Unauthorized, "GOOGLE_GENERATIVE_AI_API_KEY is not configured",
			"Set GEMINI_API_KEY, or send the key in the X-Google-Generative-Ai-Api-Key header.")
	}
	if strings.IndexFunc(c.Key, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) >= 0 {
		return apperr.New(apperr.Unauthorized, "The Gemini API key holds a space or a character that no key has",
			"Copy the key again from Google AI Studio.")
	}
	return nil
}

// PinnedModel returns the model that name means, DefaultModel if it is empty. It refuses an alias that moves.
func PinnedModel(name string) (string, error) {
	name = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "models/")
	hint := "Name a fixed version, such as " + DefaultModel + "."
	switch {
	case name == "":
		return DefaultModel, nil
	case strings.Contains(name, "-latest"):
		return "", apperr.New(apperr.Invalid, "The model "+apperr.Quote(name)+" is an alias, whose answers and price change without notice", hint)
	case strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_@") != "":
		return "", apperr.New(apperr.Invalid, apperr.Quote(name)+" is not the name of a model", hint)
	}
	return name, nil
}

// Generate returns the model's next turn. A turn that is cut short, blocked or unreadable is an error, always
// an *apperr.Error; the answer then still counts the tokens that were spent.
func (c Client) Generate(ctx context.Context, request Request) (Answer, error) {
	answer := Answer{Content: Content{Role: RoleModel}}
	if err := c.Check(); err != nil {
		return answer, err
	}
	for piece := 0; piece < maxPieces; piece++ {
		candidate, err := c.persist(ctx, request, &answer.Usage)
		if err != nil {
			return Answer{Usage: answer.Usage}, err
		}
		answer.Content.Parts = append(answer.Content.Parts, candidate.Content.Parts...)
		if candidate.FinishReason == finishStop {
			return answer, nil
		}
		request.ContinuationToken = candidate.ContinuationToken
	}
	return Answer{Usage: answer.Usage}, cutShort(finishContinuation)
}

// persist repeats a call for as long as its failure may pass and there is time to wait.
func (c Client) persist(ctx context.Context, request Request, spent *Usage) (Candidate, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = orDefault(c.RetryWait, defaultRetryWait), 2
	pauses.Reset()
	giveUp := time.Now().Add(maxWait)
	if deadline, bounded := ctx.Deadline(); bounded && deadline.Before(giveUp) {
		giveUp = deadline
	}
	for retries := 0; ; retries++ {
		candidate, failed := c.attempt(ctx, request, spent)
		if failed == nil {
			return candidate, nil
		}
		pause := orDefault(failed.advised, pauses.NextBackOff())
		if !failed.passing || retries == maxRetries || time.Now().Add(pause).After(giveUp) {
			return Candidate{}, failed.err
		}
		if err := sleep.For(ctx, pause); err != nil {
			return Candidate{}, err
		}
	}
}

func (c Client) attempt(ctx context.Context, request Request, spent *Usage) (Candidate, *failure) {
	ctx, cancel := context.WithTimeout(ctx, orDefault(c.Timeout, defaultTimeout))
	defer cancel()
	response, err := c.Transport.Generate(ctx, Call{Key: c.Key, Model: c.Model, Request: &request})
	switch {
	case err == nil:
		spent.Add(response.UsageMetadata.billed())
		return finishedCandidate(response)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return Candidate{}, lasting(apperr.New(apperr.Timeout, "Gemini did not answer in time", tryAgain).Because(ctx.Err()))
	case ctx.Err() != nil:
		return Candidate{}, lasting(apperr.From(ctx.Err()))
	}
	return Candidate{}, c.explain(err)
}

func orDefault(value, fallback time.Duration) time.Duration {
	if value > 0 {
		return value
	}
	return fallback
}
