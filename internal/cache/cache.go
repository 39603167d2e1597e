// Package cache keeps bytes in memory, on disk or in Redis, behind one interface.
package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"
)

// layout is part of every key. Raise it when what is stored changes form: the old entries then age out unread.
const layout = "v1"

// Store is a cache. It may forget anything at any time, so a failure is only a miss.
// Neither side changes a value once it has been handed over.
type Store interface {
	Get(ctx context.Context, key string) (value []byte, found bool)
	Set(ctx context.Context, key string, value []byte, ttl time.Duration)
	Delete(ctx context.Context, key string)
}

// Locker is a Store that several processes share, and that lets one of them do a job for all.
type Locker interface {
	// Lock waits for its turn at key. If the store is down, every caller has its turn at once.
	Lock(ctx context.Context, key string) (unlock func(), err error)
}

// Key names an entry. The parts are hashed, so they may be secrets, and the key is safe as a file name.
func Key(kind string, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return layout + "-" + kind + "-" + hex.EncodeToString(sum[:])
}
