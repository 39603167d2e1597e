package server

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/apperr"
)

const maxRequestID = 128

// observe gives each request an id, turns its error or panic into an answer, and logs and counts it.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start, id, header := time.Now(), requestID(c.Request().Header.Get(echo.HeaderXRequestID)), c.Response().Header()
		header.Set(echo.HeaderXRequestID, id)
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")

		// Anyone can make up a path, so only a route's own reaches the log and the metrics.
		route, line := c.Path(), s.log.Info()
		if err := recovering(func() error { return next(c) }); err != nil {
			failure, status := s.explain(err)
			if !c.Response().Committed {
				sendFailure(c, failure, status)
				defer drain(c)
			}
			if status >= 500 {
				line = s.log.Error()
			}
			line.Str("code", string(failure.Code)).Str("error", failure.Message).AnErr("cause", failure.Cause)
		}
		if !s.known[route] {
			route = "other"
		}
		took, status := time.Since(start), c.Response().Status
		s.metrics.request(route, status, took)
		line.Str("id", id).Str("route", route).Int("status", status).Dur("ms", took).Str("caller", apperr.Printable(c.RealIP())).Msg("request")
		return nil
	}
}

func recovering(work func() error) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("panic: %v\n%s", thrown, debug.Stack())
		}
	}()
	return work()
}

// requestID keeps the id that a proxy gave, if it is a plain one.
func requestID(given string) string {
	if given != "" && len(given) <= maxRequestID && strings.Trim(strings.ToLower(given), "abcdefghijklmnopqrstuvwxyz0123456789-_.") == "" {
		return given
	}
	var id [8]byte
	_, _ = rand.Read(id[:]) // an id of zeros does no harm
	return hex.EncodeToString(id[:])
}
