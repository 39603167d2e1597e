package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/apperr"
)

// statusCallerLeft is nginx's status for a caller who hung up. Only the log and the metrics see it.
const statusCallerLeft = 499

// maxDrained is well above any body that is sent by mistake. The time for a body bounds it too.
const maxDrained = 1 << 30

// explain says what the caller is told of an error, and with which status.
func (s *Server) explain(err error) (*apperr.Error, int) {
	failure := apperr.From(err)
	switch {
	case errors.Is(err, echo.ErrNotFound):
		failure = apperr.New(apperr.NotFound, "No such route", "/openapi.yaml lists the routes.")
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return apperr.New(apperr.Invalid, "Method not allowed", "/openapi.yaml gives each route's method."), http.StatusMethodNotAllowed
	case failure.Code == apperr.Canceled && s.life.Err() != nil:
		failure = apperr.New(apperr.Unavailable, "The server is shutting down", "Send the request again.")
	}
	return failure, statusOf(failure.Code)
}

func statusOf(code apperr.Code) int {
	switch code {
	case apperr.Invalid:
		return http.StatusBadRequest
	case apperr.Unauthorized:
		return http.StatusUnauthorized
	case apperr.Forbidden:
		return http.StatusForbidden
	case apperr.NotFound:
		return http.StatusNotFound
	case apperr.TooLarge:
		return http.StatusRequestEntityTooLarge
	case apperr.RateLimited:
		return http.StatusTooManyRequests
	case apperr.Canceled:
		return statusCallerLeft
	case apperr.Upstream:
		return http.StatusBadGateway
	case apperr.Unavailable:
		return http.StatusServiceUnavailable
	case apperr.Timeout:
		return http.StatusGatewayTimeout
	}
	return http.StatusInternalServerError
}

type failureBody struct {
	Error string      `json:"error"`
	Code  apperr.Code `json:"code"`
	Hint  string      `json:"hint"`
}

func sendFailure(c echo.Context, failure *apperr.Error, status int) {
	header := c.Response().Header()
	header.Del(echo.HeaderContentType)
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		header.Set("Retry-After", strconv.Itoa(wholeSeconds(failure.RetryAfter)))
	}
	// With its length, the answer is whole before the rest of the request has been drained.
	body, _ := json.Marshal(failureBody{failure.Message, failure.Code, failure.Hint}) // strings always encode
	body = append(body, '\n')
	header.Set(echo.HeaderContentLength, strconv.Itoa(len(body)))
	_ = c.JSONBlob(status, body) // it fails only if the caller has left
}

// drain discards what is left of a refused request. Many clients read no answer until they have
// sent everything, and would see a broken pipe in place of the reason.
func drain(c echo.Context) {
	c.Response().Flush()
	_, _ = io.CopyN(io.Discard, c.Request().Body, maxDrained)
}

// wholeSeconds rounds a wait up, to at least one second.
func wholeSeconds(wait time.Duration) int {
	if wait <= time.Second {
		return 1
	}
	return int((wait + time.Second - 1) / time.Second)
}
