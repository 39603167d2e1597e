package handoff

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/handofflint/handofflint/internal/cache"
)

// shareWithReplicas is share for a job that costs quota, which one replica at a time may do.
func (s *Service) shareWithReplicas(ctx context.Context, key string, job func() (interface{}, error)) (interface{}, error) {
	return s.share(ctx, key, func() (interface{}, error) {
		if locker, shared := s.config.Store.(cache.Locker); shared {
			unlock, err := locker.Lock(ctx, key)
			if err != nil {
				return nil, err
			}
			defer unlock()
		}
		return job()
	})
}

// share runs job once for all who ask for key meanwhile. The job runs in the first caller's
// context, so nothing outlives its request; if that caller leaves, the next one takes over.
func (s *Service) share(ctx context.Context, key string, job func() (interface{}, error)) (interface{}, error) {
	type abandoned struct{}
	lead := func() (value interface{}, err error) {
		defer func() {
			// singleflight would rethrow a panic where nothing can recover it.
			if thrown := recover(); thrown != nil {
				err = fmt.Errorf("panic: %v\n%s", thrown, debug.Stack())
			}
			if err != nil && ctx.Err() != nil {
				value = abandoned{}
			}
		}()
		return job()
	}
	for ctx.Err() == nil {
		select {
		case result := <-s.flights.DoChan(key, lead):
			if _, again := result.Val.(abandoned); !again {
				return result.Val, result.Err
			}
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}
