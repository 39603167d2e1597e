// Package intake bounds the memory that requests in flight may hold.
package intake

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
)

// MB is the unit of every size limit.
const MB = 1 << 20

// Budget is a number of bytes that requests share.
type Budget struct {
	size int64
	mu   sync.Mutex
	used int64
}

// lease is one request's part of a budget. The budget's lock guards it.
type lease struct {
	budget *Budget
	held   int64
	ended  bool
}

type leaseKey struct{}

// NewBudget returns a budget of size bytes.
func NewBudget(size int64) *Budget { return &Budget{size: size} }

// Used is how much is reserved now.
func (b *Budget) Used() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.used
}

// Lease returns a context in which Reserve draws on b, and a function that gives it all back.
func (b *Budget) Lease(ctx context.Context) (context.Context, func()) {
	mine := &lease{budget: b}
	return context.WithValue(ctx, leaseKey{}, mine), func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.used -= mine.held
		mine.held, mine.ended = 0, true
	}
}

// Reserve claims memory until the request ends, or refuses at once. Outside a lease it always succeeds.
func Reserve(ctx context.Context, bytes int64) error {
	mine, leased := ctx.Value(leaseKey{}).(*lease)
	if !leased {
		return nil
	}
	b := mine.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case mine.ended:
		return context.Canceled
	case mine.held+bytes > b.size:
		return apperr.New(apperr.TooLarge, fmt.Sprintf("The request needs more than this server's memory limit of %d MB", b.size/MB),
			"Choose a single frame, use the command line, or raise HANDOFFLINT_MEMORY_MB.")
	case b.used+bytes > b.size:
		busy := apperr.New(apperr.Unavailable, "The server is busy with other large requests", "Try again in a few seconds.")
		busy.RetryAfter = 2 * time.Second
		return busy
	}
	b.used += bytes
	mine.held += bytes
	return nil
}
