// Package handoff holds the use cases: load, audit, review. The server and the command line both call it.
package handoff

import (
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/ratelimit"
)

// Config is what a Service works with. The token in Figma serves requests that bring none.
type Config struct {
	Figma figma.Client
	Guard *guard.Guard
	// Store keeps what was read from Figma, and Decoded the scenes and manual indexes. Nil keeps nothing.
	Store   cache.Store
	Decoded *cache.Memory
	// Limiter paces the checks of a file's version. It is nil for one of this process's own.
	Limiter *ratelimit.Limiter
	// Now is nil for the real clock.
	Now func() time.Time
	// OnLookup, if set, hears whether each design, render and manual came from the cache.
	OnLookup func(kind string, hit bool)
}

// Service runs the use cases. It is safe for concurrent use, and costs nothing to build.
type Service struct {
	config  Config
	flights singleflight.Group
}

// New returns a service.
func New(config Config) *Service {
	if config.Guard == nil {
		config.Guard = guard.New("")
	}
	if config.Store == nil {
		config.Store = cache.NewMemory(0)
	}
	if config.Decoded == nil {
		config.Decoded = cache.NewMemory(0)
	}
	if config.Limiter == nil {
		config.Limiter = ratelimit.New(nil)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.OnLookup == nil {
		config.OnLookup = func(string, bool) {}
	}
	return &Service{config: config}
}

// Request is a design with what may go with it. Bytes in hand win over a link.
type Request struct {
	Source
	Image    []byte
	ImageURL string
	// Manual is nil, not empty, when there is none.
	Manual    []byte
	ManualURL string
}
