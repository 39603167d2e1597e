package figma

import (
	"bytes"
	"runtime"
	"sync/atomic"
)

// minPart is the least input that repays a goroutine.
const minPart = 256 << 10

func partsFor(size int) int {
	if parts := size / minPart; parts < runtime.GOMAXPROCS(0) {
		return parts
	}
	return runtime.GOMAXPROCS(0)
}

// lookahead decodes later parts of the input on other cores. A worker cannot know where in the tree
// its part starts, so it decodes every list of children that it finds and files it under its offset.
// A decoder that arrives at that very offset takes the list; a wrong guess is never asked for.
type lookahead struct {
	partSize int
	parts    []part
	stopped  int32
}

type part struct {
	done  chan struct{}
	lists map[int]childList
}

type childList struct {
	nodes       []*Node
	end, height int
}

func readAhead(data []byte, parts int) *lookahead {
	if parts < 2 {
		return &lookahead{partSize: len(data) + 1}
	}
	ahead := &lookahead{partSize: len(data)/parts + 1, parts: make([]part, parts)}
	for i := parts - 1; i > 0; i-- {
		ahead.parts[i] = part{make(chan struct{}), map[int]childList{}}
		go ahead.work(data, i)
	}
	return ahead
}

func (a *lookahead) work(data []byte, index int) {
	mine := a.parts[index]
	defer close(mine.done)
	d := &decoder{scanner: scanner{data: data, at: index * a.partSize}, ahead: a, part: index}
	end, marker := d.at+a.partSize, []byte(`"children"`)
	if end > len(data) {
		end = len(data)
	}
	// After a failure the main decoder reads the rest itself, and reports what is really wrong.
	_ = try(func() {
		for d.at < end && atomic.LoadInt32(&a.stopped) == 0 {
			found := bytes.Index(data[d.at:end], marker)
			if found < 0 {
				return
			}
			if d.at += found + len(marker); d.peek() != ':' {
				continue
			}
			if d.at++; d.peek() == '[' {
				start := d.at
				d.deepest = 0
				nodes := d.children()
				mine.lists[start] = childList{nodes, d.at, d.deepest}
			}
		}
	})
}

// find returns the list at the offset if a part after the asker's has decoded it.
func (a *lookahead) find(offset, asker int) (childList, bool) {
	index := offset / a.partSize
	if index <= asker {
		return childList{}, false
	}
	<-a.parts[index].done
	list, ok := a.parts[index].lists[offset]
	return list, ok
}

// stop waits for the workers, since the caller may reuse the input.
func (a *lookahead) stop() {
	atomic.StoreInt32(&a.stopped, 1)
	for i := 1; i < len(a.parts); i++ {
		<-a.parts[i].done
	}
}
