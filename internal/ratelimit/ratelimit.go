// Package ratelimit counts costly requests, in one process or across replicas.
package ratelimit

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/handofflint/handofflint/internal/cache"
)

// localBytes holds the buckets of some 16,000 callers.
const localBytes = 4 << 20

// takeScript is the same token bucket in Redis, kept as the time at which it will be full again.
// It uses Redis's clock, which all replicas share, and returns the microseconds to wait.
const takeScript = `
redis.replicate_commands()
local clock = redis.call("time")
local now, minute = clock[1] * 1e6 + clock[2], 6e7
local full = math.max(tonumber(redis.call("get", KEYS[1])) or 0, now) + math.floor(minute / ARGV[1])
if full - now > minute then return full - now - minute end
redis.call("set", KEYS[1], string.format("%.0f", full), "ex", 60)
return 0`

// Limiter gives each key a bucket that holds a minute's allowance and refills evenly.
type Limiter struct {
	shared *cache.Redis
	mu     sync.Mutex
	local  *cache.Memory
}

// New returns a limiter that counts in Redis. If that is nil or down, it counts for this process alone.
func New(shared *cache.Redis) *Limiter {
	return &Limiter{shared: shared, local: cache.NewMemory(localBytes)}
}

// Take spends one of key's allowance and returns 0, or returns how long it is until there is one to spend.
func (l *Limiter) Take(ctx context.Context, key string, perMinute int) time.Duration {
	key = cache.Key("rate", key)
	if l.shared != nil {
		result, _ := l.shared.Eval(ctx, takeScript, key, perMinute)
		if wait, counted := result.(int64); counted {
			return time.Duration(wait) * time.Microsecond
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	bucket, known := l.local.Value(key).(*rate.Limiter)
	if !known {
		bucket = rate.NewLimiter(rate.Every(time.Minute/time.Duration(perMinute)), perMinute)
	}
	l.local.Keep(key, bucket, 0, time.Minute)
	now := time.Now()
	ticket := bucket.ReserveN(now, 1)
	wait := ticket.DelayFrom(now)
	if wait > 0 {
		ticket.CancelAt(now)
	}
	return wait
}
