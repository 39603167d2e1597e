package cache

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/simplelru"
)

// entryOverhead is about what a key and its bookkeeping take.
const entryOverhead = 256

// Memory holds values of any type up to a number of bytes, and forgets the least recently used first.
type Memory struct {
	mu         sync.Mutex
	entries    *simplelru.LRU
	used, size int64
}

type entry struct {
	value   interface{}
	cost    int64
	expires time.Time
}

// NewMemory returns an empty cache of size bytes.
func NewMemory(size int64) *Memory {
	m := &Memory{size: size}
	// The only error is a count that is not positive.
	m.entries, _ = simplelru.NewLRU(math.MaxInt32, func(_, gone interface{}) { m.used -= gone.(entry).cost })
	return m
}

// Value returns what was kept under key, or nil.
func (m *Memory) Value(key string) interface{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	kept, found := m.entries.Get(key)
	if !found {
		return nil
	}
	if time.Now().After(kept.(entry).expires) {
		m.entries.Remove(key)
		return nil
	}
	return kept.(entry).value
}

// Keep holds a value that takes about cost bytes, unless it is larger than the whole cache.
func (m *Memory) Keep(key string, value interface{}, cost int64, ttl time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.entries.Remove(key)
	if cost += entryOverhead; cost > m.size {
		return
	}
	for m.used+cost > m.size {
		m.entries.RemoveOldest()
	}
	m.entries.Add(key, entry{value, cost, time.Now().Add(ttl)})
	m.used += cost
}

// Used is how many bytes the cache holds.
func (m *Memory) Used() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.used
}

// Get implements Store.
func (m *Memory) Get(_ context.Context, key string) ([]byte, bool) {
	value, found := m.Value(key).([]byte)
	return value, found
}

// Set implements Store.
func (m *Memory) Set(_ context.Context, key string, value []byte, ttl time.Duration) {
	m.Keep(key, value, int64(cap(value)), ttl)
}

// Delete implements Store.
func (m *Memory) Delete(_ context.Context, key string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.entries.Remove(key)
}
