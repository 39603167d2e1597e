package figma

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v4"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/sleep"
)

// The kinds of call, as Observe hears of them. Figma counts files and images against the same small quota.
const (
	CallFile  = "file"
	CallImage = "image"
	CallMeta  = "meta"
)

const (
	defaultOrigin = "https://api.figma.com"
	// silence outlasts the minute after which Figma itself gives up on a large file; defaultTimeout adds the download.
	silence          = 65 * time.Second
	defaultTimeout   = 3 * time.Minute
	metaTimeout      = 10 * time.Second
	defaultRetryWait = 500 * time.Millisecond
	maxRetries       = 2
	// briefWait is how long a 429 is waited out in silence. Figma may ask for days.
	briefWait = 5 * time.Second
	maxAnswer = 1 * intake.MB
)

// DesignLimit bounds a design's JSON, wherever it comes from.
var DesignLimit = intake.Limit{What: "The design", Bytes: 512 * intake.MB, Hint: "Choose one page or one frame of it."}

// Client calls Figma's REST API with one token. It is a value: copy it freely.
type Client struct {
	// Origin is empty for Figma's own.
	Origin string
	Token  string
	// Timeout bounds each attempt, and RetryWait is the first pause between attempts. Zero means the default.
	Timeout, RetryWait time.Duration
	// Observe, if set, hears of every attempt. The status is 0 when there was no answer.
	Observe func(kind string, status int)
}

// WithToken returns a client that reads as token, or c itself if token is empty.
func (c Client) WithToken(token string) Client {
	if token = strings.TrimSpace(token); token != "" {
		c.Token = token
	}
	return c
}

// Check returns the error that stands in the way of any call: no token, or one that cannot be a token.
func (c Client) Check() error {
	switch {
	case c.Token == "":
		return apperr.New(apperr.Unauthorized, "FIGMA_ACCESS_TOKEN is not configured",
			"Set it, or send the token in the X-Figma-Access-Token header. A saved file and the sample need none.")
	case strings.IndexFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }) >= 0:
		return apperr.New(apperr.Unauthorized, "The Figma token holds a space or a character that no token has", "Copy it again from Figma's settings.")
	}
	return nil
}

// Version asks which version of a file is current. It costs none of the file quota, and is not retried.
func (c Client) Version(ctx context.Context, fileKey string) (string, error) {
	if c.Timeout == 0 || c.Timeout > metaTimeout {
		c.Timeout = metaTimeout
	}
	body, err := c.attempt(ctx, call{kind: CallMeta, path: "/v1/files/" + fileKey + "/meta"})
	if err != nil {
		return "", err
	}
	var meta struct {
		Version string
		File    struct{ Version string }
	}
	if err := json.Unmarshal(body, &meta); err != nil || meta.Version+meta.File.Version == "" {
		return "", unreadable(err)
	}
	if meta.Version == "" {
		return meta.File.Version, nil
	}
	return meta.Version, nil
}

// RenderURL has Figma draw a node as a PNG, at twice its size or as near to that as Figma can manage.
func (c Client) RenderURL(ctx context.Context, link Link, version string) (string, error) {
	for _, scale := range [...]string{"2", "1", "0.5"} {
		query := pinned(version, "ids", link.NodeID, "format", "png", "scale", scale)
		body, err := c.get(ctx, call{kind: CallImage, path: "/v1/images/" + link.FileKey, query: query, patience: briefWait})
		if errors.Is(err, errTooLarge) || apperr.Is(err, apperr.Timeout) && ctx.Err() == nil {
			continue
		}
		if err != nil {
			return "", err
		}
		var answer struct{ Images map[string]string }
		if err := json.Unmarshal(body, &answer); err != nil {
			return "", unreadable(err)
		}
		if address := answer.Images[link.NodeID]; address != "" {
			return address, nil
		}
		return "", apperr.New(apperr.Upstream, "Figma could not render node "+link.NodeID, "Check that the frame is visible and not empty.")
	}
	return "", apperr.New(apperr.Timeout, "Figma timed out rendering node "+link.NodeID+", even at half size", "Choose a smaller frame.")
}

// call is one GET. Patience is the longest 429 that is waited out.
type call struct {
	kind, path string
	query      url.Values
	patience   time.Duration
}

// pinned builds a query from names and values, for one version of the file if that is known.
func pinned(version string, pairs ...string) url.Values {
	query := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		query.Set(pairs[i], pairs[i+1])
	}
	if version != "" {
		query.Set("version", version)
	}
	return query
}

// get repeats a call for as long as its failure may pass.
func (c Client) get(ctx context.Context, request call) ([]byte, error) {
	pauses := backoff.NewExponentialBackOff()
	if pauses.InitialInterval = c.RetryWait; c.RetryWait == 0 {
		pauses.InitialInterval = defaultRetryWait
	}
	pauses.Reset()
	for retries := 0; ; retries++ {
		body, err := c.attempt(ctx, request)
		if err == nil {
			return body, nil
		}
		failure, pause := apperr.From(err), pauses.NextBackOff()
		limited := failure.Code == apperr.RateLimited && failure.RetryAfter <= request.patience
		if limited {
			pause = failure.RetryAfter
		}
		if retries == maxRetries || !limited && !errors.Is(err, errPassing) {
			return nil, err
		}
		if err := sleep.For(ctx, pause); err != nil {
			return nil, err
		}
	}
}

func (c Client) attempt(ctx context.Context, request call) ([]byte, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if c.Timeout == 0 {
		c.Timeout = defaultTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	outgoing, err := c.newRequest(ctx, request)
	if err != nil {
		return nil, err
	}
	response, err := httpClient().Do(outgoing)
	if err != nil {
		c.observe(request.kind, 0)
		return nil, interrupted(ctx, err)
	}
	defer response.Body.Close()
	c.observe(request.kind, response.StatusCode)
	if response.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
		return nil, c.refusal(request.kind, response, body)
	}
	limit := DesignLimit
	if request.kind != CallFile {
		limit.Bytes = maxAnswer
	}
	body, err := limit.ReadText(ctx, response.Body, response.ContentLength)
	switch {
	case err == nil:
		return body, nil
	case request.kind != CallFile && apperr.Is(err, apperr.TooLarge):
		return nil, unreadable(err)
	case response.ContentLength < 0 && apperr.Is(err, apperr.TooLarge):
		// Nothing tells a huge design from an answer that would never have ended.
		limit := apperr.From(err)
		return nil, apperr.New(apperr.Upstream, "Figma's answer did not end. "+limit.Message, limit.Hint)
	}
	return nil, interrupted(ctx, err)
}

var shared struct {
	once   sync.Once
	client http.Client
}

func httpClient() *http.Client {
	shared.once.Do(func() {
		transport := http.DefaultTransport.(*http.Transport).Clone()
		transport.ResponseHeaderTimeout = silence
		// A redirect would carry the token to another host.
		shared.client = http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	})
	return &shared.client
}

func (c Client) newRequest(ctx context.Context, request call) (*http.Request, error) {
	origin := strings.TrimRight(strings.TrimSpace(c.Origin), "/")
	if origin == "" {
		origin = defaultOrigin
	}
	outgoing, err := http.NewRequestWithContext(ctx, http.MethodGet, origin+request.path, nil)
	if err != nil || outgoing.URL.Host == "" {
		return nil, apperr.New(apperr.Invalid, "HANDOFFLINT_FIGMA_URL is not a web address", "Write it as "+strconv.Quote(defaultOrigin)+", or leave it unset.")
	}
	outgoing.URL.RawQuery = request.query.Encode()
	outgoing.Header.Set("User-Agent", "HandOffLint")
	// OAuth tokens start with figu_; personal and plan tokens have a header of their own.
	if strings.HasPrefix(c.Token, "figu_") {
		outgoing.Header.Set("Authorization", "Bearer "+c.Token)
	} else {
		outgoing.Header.Set("X-Figma-Token", c.Token)
	}
	return outgoing, nil
}

func (c Client) observe(kind string, status int) {
	if c.Observe != nil {
		c.Observe(kind, status)
	}
}
