// Package parallel spreads independent work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for 0 to count-1 and waits. A panic reaches the caller, whose recovery can then see it.
func Each(count int, work func(i int)) {
	var (
		next   int64
		group  sync.WaitGroup
		once   sync.Once
		thrown interface{}
	)
	drain := func() {
		for i := atomic.AddInt64(&next, 1); i <= int64(count); i = atomic.AddInt64(&next, 1) {
			work(int(i - 1))
		}
	}
	for helper := 1; helper < count && helper < runtime.GOMAXPROCS(0); helper++ {
		group.Add(1)
		go func() {
			defer group.Done()
			defer func() {
				if cause := recover(); cause != nil {
					once.Do(func() { thrown = cause })
				}
			}()
			drain()
		}()
	}
	drain()
	group.Wait()
	if thrown != nil {
		panic(thrown)
	}
}
