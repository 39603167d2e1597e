package cache

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-redis/redis/v8"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	redisPrefix = "handofflint:"
	// redisRest is how long Redis is left alone after a failure, so that an outage does not slow every request.
	redisRest = 3 * time.Second
	// lockLife is how long a replica that died can hold up the others. A live one renews its lock.
	lockLife = 6 * time.Second
	lockPoll = 25 * time.Millisecond

	renewScript = `if redis.call("get", KEYS[1]) == ARGV[1] then redis.call("pexpire", KEYS[1], ARGV[2]) end return 0`
)

var errRedisResting = errors.New("redis failed a moment ago")

// Redis is a Store and a Locker that replicas share. While Redis is down, each falls back on its own store.
type Redis struct {
	restUntil int64 // first, for atomic access on 32-bit systems
	client    *redis.Client
	local     Store
	onFailure func(error)
}

// NewRedis does not connect: a replica starts while Redis is down. OnFailure hears of each outage.
func NewRedis(url string, local Store, onFailure func(error)) (*Redis, error) {
	options, err := redis.ParseURL(strings.TrimSpace(url))
	if err != nil {
		// The parser's message would quote the password.
		return nil, apperr.New(apperr.Invalid, "HANDOFFLINT_REDIS_URL is not a Redis address", "Write it as redis://:PASSWORD@HOST:6379/0, or rediss:// for TLS.")
	}
	options.DialTimeout, options.ReadTimeout, options.PoolTimeout, options.MaxRetries = time.Second, time.Second, time.Second, 1
	return &Redis{client: redis.NewClient(options), local: local, onFailure: onFailure}, nil
}

// Close ends the connections.
func (r *Redis) Close() error { return r.client.Close() }

// do runs one command. A missing key is redis.Nil; any other error means that Redis cannot be counted on.
func (r *Redis) do(ctx context.Context, args ...interface{}) (interface{}, error) {
	if time.Now().UnixNano() < atomic.LoadInt64(&r.restUntil) {
		return nil, errRedisResting
	}
	result, err := r.client.Do(ctx, args...).Result()
	if err != nil && !errors.Is(err, redis.Nil) && ctx.Err() == nil {
		now := time.Now()
		if atomic.SwapInt64(&r.restUntil, now.Add(redisRest).UnixNano()) < now.UnixNano() {
			r.onFailure(err)
		}
	}
	return result, err
}

// Eval runs a script on one key.
func (r *Redis) Eval(ctx context.Context, script, key string, args ...interface{}) (interface{}, error) {
	return r.do(ctx, append([]interface{}{"eval", script, 1, redisPrefix + key}, args...)...)
}

// Get implements Store.
func (r *Redis) Get(ctx context.Context, key string) ([]byte, bool) {
	result, _ := r.do(ctx, "get", redisPrefix+key)
	if value, found := result.(string); found {
		return []byte(value), true
	}
	return r.local.Get(ctx, key)
}

// Set implements Store.
func (r *Redis) Set(ctx context.Context, key string, value []byte, ttl time.Duration) {
	r.local.Set(ctx, key, value, ttl)
	_, _ = r.do(ctx, "set", redisPrefix+key, value, "px", ttl.Milliseconds())
}

// Delete implements Store.
func (r *Redis) Delete(ctx context.Context, key string) {
	r.local.Delete(ctx, key)
	_, _ = r.do(ctx, "del", redisPrefix+key)
}

// Lock implements Locker.
func (r *Redis) Lock(ctx context.Context, key string) (func(), error) {
	key += "-lock"
	owner := make([]byte, 16)
	if _, err := rand.Read(owner); err != nil {
		return nil, err
	}
	poll := time.NewTicker(lockPoll)
	defer poll.Stop()
	for {
		_, err := r.do(ctx, "set", redisPrefix+key, owner, "nx", "px", lockLife.Milliseconds())
		if err == nil {
			return r.hold(key, owner), nil
		}
		if !errors.Is(err, redis.Nil) {
			return func() {}, ctx.Err()
		}
		select {
		case <-poll.C:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// hold renews a lock until the returned function is called, which ends it by leaving it no life.
func (r *Redis) hold(key string, owner []byte) func() {
	renew := func(life time.Duration) {
		_, _ = r.Eval(context.Background(), renewScript, key, owner, life.Milliseconds())
	}
	released := make(chan struct{})
	go func() {
		ticker := time.NewTicker(lockLife / 3)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				renew(lockLife)
			case <-released:
				return
			}
		}
	}()
	return func() {
		close(released)
		renew(0)
	}
}
