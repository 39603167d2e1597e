package gemini

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const (
	// APIVersion is the version that every transport speaks.
	APIVersion = "v1beta"
	// MaxAnswerBytes is many times the longest answer that a model can write.
	MaxAnswerBytes = 16 << 20

	defaultOrigin = "https://generativelanguage.googleapis.com"
)

// Call is one request, with the model to ask and the key that pays for it.
type Call struct {
	Key     string
	Model   string
	Request *Request
}

// Transport carries one call, once. It reports a refusal as a *StatusError; Client decides what to do about it.
type Transport interface {
	Generate(ctx context.Context, call Call) (*Response, error)
}

// TransportFunc makes a function a Transport.
type TransportFunc func(ctx context.Context, call Call) (*Response, error)

// Generate calls f.
func (f TransportFunc) Generate(ctx context.Context, call Call) (*Response, error) {
	return f(ctx, call)
}

// StatusError is the service's refusal, in the form of the "error" object of its answer.
type StatusError struct {
	Code    int           `json:"code"`
	Status  string        `json:"status,omitempty"`
	Message string        `json:"message"`
	Details []ErrorDetail `json:"details,omitempty"`
}

// ErrorDetail holds the fields that matter from any of Google's kinds of detail.
type ErrorDetail struct {
	Type       string           `json:"@type,omitempty"`
	Reason     string           `json:"reason,omitempty"`
	RetryDelay string           `json:"retryDelay,omitempty"`
	Violations []QuotaViolation `json:"violations,omitempty"`
}

// QuotaViolation names a quota that is used up.
type QuotaViolation struct {
	QuotaID string `json:"quotaId"`
}

func (e *StatusError) Error() string { return fmt.Sprintf("status %d: %s", e.Code, e.Message) }

var errAnswerTooLong = errors.New("the answer does not end")

// HTTPClient returns the client that a transport must use, over base. It bounds each answer,
// and follows no redirect, because the key would travel with it.
func HTTPClient(base http.RoundTripper) *http.Client {
	return &http.Client{
		Transport:     boundedAnswers{base},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

type boundedAnswers struct{ base http.RoundTripper }

func (b boundedAnswers) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := b.base.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxAnswerBytes+1))
	if err != nil {
		return nil, err
	}
	if len(body) > MaxAnswerBytes {
		return nil, errAnswerTooLong
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

type rest struct {
	origin string
	client *http.Client
}

// REST returns the transport that speaks plain HTTP to origin, or to Google if that is empty.
func REST(origin string) Transport {
	if origin = strings.TrimRight(strings.TrimSpace(origin), "/"); origin == "" {
		origin = defaultOrigin
	}
	return rest{origin: origin, client: HTTPClient(http.DefaultTransport)}
}

func (r rest) Generate(ctx context.Context, call Call) (*Response, error) {
	body, err := call.Request.encode()
	if err != nil {
		return nil, err
	}
	address := r.origin + "/" + APIVersion + "/models/" + url.PathEscape(call.Model) + ":generateContent"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Goog-Api-Key", call.Key)
	response, err := r.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()

	var answer struct {
		Response
		Error *StatusError `json:"error"`
	}
	err = json.NewDecoder(response.Body).Decode(&answer)
	switch {
	case answer.Error != nil && answer.Error.Code != 0:
		return nil, answer.Error
	case response.StatusCode != http.StatusOK:
		return nil, &StatusError{Code: response.StatusCode, Message: http.StatusText(response.StatusCode)}
	case err != nil:
		return nil, err
	}
	return &answer.Response, nil
}
