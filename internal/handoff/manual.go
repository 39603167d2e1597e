package handoff

import (
	"context"
	"time"

	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/manual"
)

// indexBytes is about what a manual's index takes for each byte of its text.
const indexBytes = 12

// Manual fetches and indexes a manual. It is fetched each time, so an edit counts at once; the index is kept by content.
func (s *Service) Manual(ctx context.Context, link string) (*manual.Manual, error) {
	if err := intake.Reserve(ctx, guard.MaxManualBytes); err != nil {
		return nil, err
	}
	text, err := s.config.Guard.FetchManual(ctx, link)
	if err != nil {
		return nil, err
	}
	return s.index(ctx, text)
}

// manualOf is nil for a request without a manual.
func (s *Service) manualOf(ctx context.Context, request Request) (*manual.Manual, error) {
	switch {
	case request.Manual != nil:
		return s.index(ctx, request.Manual)
	case request.ManualURL != "":
		return s.Manual(ctx, request.ManualURL)
	}
	return nil, nil
}

func (s *Service) index(ctx context.Context, text []byte) (*manual.Manual, error) {
	key, cost := cache.Key("manual", string(text)), indexBytes*int64(len(text))
	indexed, hit := s.config.Decoded.Value(key).(*manual.Manual)
	if s.config.OnLookup("manual", hit); hit {
		return indexed, nil
	}
	if err := intake.Reserve(ctx, cost); err != nil {
		return nil, err
	}
	indexed, err := manual.Parse(text)
	if err == nil {
		s.config.Decoded.Keep(key, indexed, cost, 24*time.Hour)
	}
	return indexed, err
}
