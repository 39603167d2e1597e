package publish

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v37/github"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/sleep"
)

const (
	callTimeout    = 30 * time.Second
	maxAnswerBytes = 32 << 20
	maxAttempts    = 3
	// maxLimitWait outlasts the minute that a secondary rate limit asks for.
	maxLimitWait = 90 * time.Second
	firstPause   = 300 * time.Millisecond
)

// GitHub is one repository, through the REST API.
type GitHub struct {
	owner, name string
	base        *url.URL
	client      *http.Client
}

// NewGitHub reads GITHUB_TOKEN, GITHUB_API_URL and GITHUB_REPOSITORY. Without the last, the address of origin names the repository.
func NewGitHub(getenv func(string) string, originURL string) (*GitHub, error) {
	token := strings.TrimSpace(getenv("GITHUB_TOKEN"))
	if token == "" || strings.ContainsAny(token, " \t\r\n") {
		return nil, apperr.New(apperr.Unauthorized, "GITHUB_TOKEN is not configured", "Set it to a token that may write to the repository's pull requests and issues.")
	}
	address := strings.TrimRight(strings.TrimSpace(getenv("GITHUB_API_URL")), "/")
	if address == "" {
		address = "https://api.github.com"
	}
	base, err := url.Parse(address + "/")
	if err != nil || base.Host == "" {
		return nil, apperr.New(apperr.Invalid, "GITHUB_API_URL is not a URL", "Write it like https://github.example.com/api/v3.")
	}
	repository := strings.TrimSpace(getenv("GITHUB_REPOSITORY"))
	if repository == "" {
		repository = repositoryAt(originURL, strings.TrimPrefix(base.Hostname(), "api."))
	}
	if !regexp.MustCompile(`^[\w.-]+/[\w.-]+$`).MatchString(repository) {
		return nil, apperr.New(apperr.Invalid, "Cannot tell which GitHub repository this is", "Set GITHUB_REPOSITORY to OWNER/NAME.")
	}
	client := &http.Client{Transport: signer{token: token, base: base}, Timeout: callTimeout}
	parts := strings.Split(repository, "/")
	return &GitHub{owner: parts[0], name: parts[1], base: base, client: client}, nil
}

// api is new for each call: one that has met a rate limit would not even try to post the comment that tells of it.
func (g *GitHub) api() *github.Client {
	api := github.NewClient(g.client)
	api.BaseURL, api.UserAgent = g.base, "handofflint"
	return api
}

// call reads only the fields of answer, so that what was created never counts as failed over a field that is not used.
func (g *GitHub) call(ctx context.Context, method, route string, body, answer interface{}) apiCall {
	return func() (*github.Response, error) {
		api := g.api()
		request, err := api.NewRequest(method, "repos/"+g.Repository()+"/"+route, body)
		if err != nil {
			return nil, err
		}
		return api.Do(ctx, request, answer)
	}
}

// repositoryAt reads OWNER/NAME from an https or ssh address, if that is on the host.
func repositoryAt(address, host string) string {
	pattern := `(?i)^(?:\w+://)?(?:[^/]*@)?(?:www\.|ssh\.)?` + regexp.QuoteMeta(host) + `(?::\d+/|[:/])([^/]+/[^/]+?)(?:\.git)?/?$`
	if match := regexp.MustCompile(pattern).FindStringSubmatch(address); match != nil {
		return match[1]
	}
	return ""
}

// Repository returns OWNER/NAME.
func (g *GitHub) Repository() string { return g.owner + "/" + g.name }

// signer adds the token, to requests for the API alone, and bounds the answer.
type signer struct {
	token string
	base  *url.URL
}

func (s signer) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != s.base.Scheme || request.URL.Host != s.base.Host {
		return nil, errors.New("redirected away from the API")
	}
	if first := request.Response; first != nil && first.Request.Method != request.Method {
		return nil, errors.New("the repository has moved")
	}
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxAnswerBytes)
	}
	return response, err
}

type apiCall func() (*github.Response, error)

// read makes a call that is safe to repeat after any failure that may pass.
func (g *GitHub) read(ctx context.Context, doing string, call apiCall) error {
	return g.persist(ctx, doing, true, call)
}

// write repeats a call only after a rate limit, when GitHub has surely not acted on it.
func (g *GitHub) write(ctx context.Context, doing string, call apiCall) error {
	return g.persist(ctx, doing, false, call)
}

func (g *GitHub) persist(ctx context.Context, doing string, repeatable bool, call apiCall) error {
	for attempt := 1; ; attempt++ {
		response, err := call()
		if err == nil {
			return nil
		}
		pause, limited := limitWait(response, err)
		passing := limited && pause <= maxLimitWait
		if !limited {
			pause, passing = time.Duration(attempt)*firstPause, repeatable && (response == nil || response.StatusCode >= 500)
		}
		switch {
		case ctx.Err() != nil:
			return apperr.From(ctx.Err())
		case passing && attempt < maxAttempts:
			if err := sleep.For(ctx, pause); err != nil {
				return err
			}
		case limited:
			return &apperr.Error{Code: apperr.RateLimited, Message: "Cannot " + doing + ": GitHub's rate limit is reached",
				Hint: fmt.Sprintf("Try again in %s.", pause.Round(time.Second)), RetryAfter: pause}
		default:
			return g.explain(doing, err)
		}
	}
}

// limitWait tells a rate limit from any other 403, and says how long it lasts.
func limitWait(response *github.Response, err error) (time.Duration, bool) {
	if response == nil || response.StatusCode != http.StatusForbidden && response.StatusCode != http.StatusTooManyRequests {
		return 0, false
	}
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	var spent *github.RateLimitError
	if errors.As(err, &spent) || response.Header.Get("X-RateLimit-Remaining") == "0" {
		if response.Rate.Reset.IsZero() {
			return time.Minute, true
		}
		return time.Until(response.Rate.Reset.Time) + time.Second, true
	}
	return time.Minute, response.StatusCode == http.StatusTooManyRequests || strings.Contains(err.Error(), "rate limit")
}

// refusal returns the status of GitHub's answer and all its words. The status is 0 if it did not answer.
func refusal(err error) (status int, said string) {
	var answer *github.ErrorResponse
	if !errors.As(err, &answer) {
		return 0, ""
	}
	said = answer.Message
	for _, detail := range answer.Errors {
		said += ": " + detail.Message
	}
	return answer.Response.StatusCode, shorten(said, maxComplaint)
}

func (g *GitHub) explain(doing string, err error) error {
	status, said := refusal(err)
	code, reason, hint := apperr.Upstream, fmt.Sprintf("GitHub answered %d", status), "GitHub said: "+said
	switch {
	case status == 0:
		reason, hint = "GitHub gave no answer that can be read", "Check the network, GITHUB_API_URL, and that the repository is still called "+g.Repository()+"."
	case status == http.StatusUnauthorized:
		code, reason, hint = apperr.Unauthorized, "GitHub refused GITHUB_TOKEN", "The token is wrong or has expired."
	case strings.Contains(said, "Actions is not permitted"):
		code, reason = apperr.Forbidden, "GitHub Actions may not do so in this repository"
		hint = `Under Settings, Actions, General, turn on "Allow GitHub Actions to create and approve pull requests".`
	case status == http.StatusForbidden:
		code, reason = apperr.Forbidden, "GITHUB_TOKEN lacks the permission"
	case status == http.StatusNotFound, status == http.StatusGone:
		code, hint = apperr.NotFound, "Check that GITHUB_TOKEN can see "+g.Repository()+"."
	}
	return apperr.New(code, "Cannot "+doing+": "+reason, hint).Because(err)
}

// IsWithheld reports whether GitHub lacks what was asked for, or keeps it from this token.
func IsWithheld(err error) bool {
	return apperr.Is(err, apperr.Forbidden) || apperr.Is(err, apperr.NotFound)
}
