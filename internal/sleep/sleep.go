// Package sleep waits between attempts.
package sleep

import (
	"context"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
)

// For waits, unless ctx ends first.
func For(ctx context.Context, length time.Duration) error {
	timer := time.NewTimer(length)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return apperr.From(ctx.Err())
	}
}
