package cli

import (
	"context"
	"errors"
	"io"
	"sync"
)

var errInterrupted = errors.New("interrupted")

// interruptible returns a reader whose wait ends with ctx. A read from a terminal or a pipe would outlast Ctrl-C.
func interruptible(ctx context.Context, input io.Reader) io.Reader {
	if sizeOf(input) >= 0 {
		return input
	}
	reader, writer := io.Pipe()
	return &lazyPipe{reader: reader, start: func() {
		go func() {
			_, err := io.Copy(writer, input)
			_ = writer.CloseWithError(err)
		}()
		go func() {
			<-ctx.Done()
			_ = writer.CloseWithError(errInterrupted)
		}()
	}}
}

// lazyPipe starts on the first read, so that a command that has no use for the input leaves it alone.
type lazyPipe struct {
	reader io.Reader
	once   sync.Once
	start  func()
}

func (p *lazyPipe) Read(into []byte) (int, error) {
	p.once.Do(p.start)
	return p.reader.Read(into)
}
