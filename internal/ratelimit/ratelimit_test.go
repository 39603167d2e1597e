package ratelimit_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/cache/redistest"
	"github.com/handofflint/handofflint/internal/ratelimit"
)

func allowsTwoAMinute(t *testing.T, one, other *ratelimit.Limiter) {
	ctx := context.Background()
	assert.Zero(t, one.Take(ctx, "ana", 2))
	assert.Zero(t, other.Take(ctx, "ana", 2))
	for i := 0; i < 3; i++ {
		wait := one.Take(ctx, "ana", 2)
		assert.True(t, wait > 0 && wait <= 30*time.Second, "a refusal does not add to the wait: %s", wait)
	}
	assert.Zero(t, one.Take(ctx, "ben", 2))
}

func TestOneProcess(t *testing.T) {
	limiter := ratelimit.New(nil)
	allowsTwoAMinute(t, limiter, limiter)
}

func TestReplicasShareTheCountAndStillLimitWhileRedisIsDown(t *testing.T) {
	server := redistest.New(t)
	shared, err := cache.NewRedis(server.URL, cache.NewMemory(0), func(error) {})
	require.NoError(t, err)
	defer shared.Close()
	limiter := ratelimit.New(shared)
	allowsTwoAMinute(t, limiter, ratelimit.New(shared))
	server.Stop()
	allowsTwoAMinute(t, limiter, limiter)
}
