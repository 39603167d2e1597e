package server

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/apperr"
)

// statusCallerLeft is nginx's status for a caller who hung up. Only the log and the metrics see it.
const statusCallerLeft = 499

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
	_ = c.JSON(status, failureBody{failure.Message, failure.Code, failure.Hint}) // it fails only if the caller has left
}

// wholeSeconds rounds a wait up, to at least one second.
func wholeSeconds(wait time.Duration) int {
	if wait <= time.Second {
		return 1
	}
	return int((wait + time.Second - 1) / time.Second)
}
