package server

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/handoff"
)

func (s *Server) vision(ctx context.Context, c echo.Context, body *body) error {
	var fields struct {
		naming
		ImageURL  string `json:"imageUrl"`
		ManualURL string `json:"designManualUrl"`
		Profile   string `json:"layoutProfile"`
		Reviewer  string `json:"reviewer"`
	}
	if err := body.decode(&fields); err != nil {
		return err
	}
	request := handoff.Request{Source: body.source(fields.naming), ImageURL: strings.TrimSpace(fields.ImageURL), ManualURL: strings.TrimSpace(fields.ManualURL)}
	options := handoff.ReviewOptions{
		Model:   s.config.Model.WithKey(c.Request().Header.Get(modelKeyHeader)),
		Profile: choice(fields.Profile, ""), Reviewer: choice(fields.Reviewer, ""),
		Admit: func() (func(), error) { return s.admit(ctx, caller(c)) },
	}
	var events *stream
	if !wantsJSON(c.Request().Header.Get(echo.HeaderAccept)) {
		events = newStream(c.Response(), s.config.Heartbeat)
		defer events.close()
		options.OnEvent = events.event
	}
	// A panic after the first byte must become an error part too.
	err := recovering(func() error {
		review, err := s.service.Review(ctx, request, options)
		if err != nil {
			return err
		}
		s.metrics.drops(review.Dropped)
		if events == nil {
			return c.JSON(http.StatusOK, review)
		}
		return events.finish(review)
	})
	if err != nil && events != nil {
		failure, _ := s.explain(err)
		events.fail(failure)
	}
	return err
}

func wantsJSON(accept string) bool {
	accept = strings.ToLower(accept)
	return strings.Contains(accept, echo.MIMEApplicationJSON) && !strings.Contains(accept, eventStreamType)
}

// admit lets a review spend the model's tokens, and returns what to call when it is over.
func (s *Server) admit(ctx context.Context, caller string) (func(), error) {
	select {
	case s.reviews <- struct{}{}:
	default:
		busy := apperr.New(apperr.RateLimited, fmt.Sprintf("The server is at its limit of %d reviews at once", cap(s.reviews)), "Try again in a few seconds.")
		busy.RetryAfter = 5 * time.Second
		return nil, busy
	}
	leave := func() { <-s.reviews }
	for _, limit := range []struct {
		key, whose string
		perMinute  int
	}{{caller, "for each caller", s.config.ReviewsPerCaller}, {"everyone", "in total", s.config.ReviewsInTotal}} {
		if wait := s.limiter.Take(ctx, limit.key, limit.perMinute); wait > 0 {
			leave()
			limited := apperr.New(apperr.RateLimited, fmt.Sprintf("Review limit reached. Try again in %d s.", wholeSeconds(wait)),
				fmt.Sprintf("This server allows %d model reviews a minute %s. Audits and structure reviews are not counted.", limit.perMinute, limit.whose))
			limited.RetryAfter = wait
			return nil, limited
		}
	}
	return leave, nil
}
