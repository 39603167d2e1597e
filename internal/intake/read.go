package intake

import (
	"context"
	"fmt"
	"io"
	"net"
	"runtime"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/textfile"
)

const (
	// overhead covers the bytes themselves and what is decoded from them.
	overhead        = 2
	firstChunk      = 16 << 10
	lastChunk       = 4 * MB
	worthCollecting = 100 * MB
)

// Limit is the greatest size of one kind of input.
type Limit struct {
	// What starts a sentence: "The design".
	What  string
	Bytes int64
	Hint  string
}

// Exceeded is the refusal of an input that is past the limit.
func (l Limit) Exceeded() error {
	return apperr.New(apperr.TooLarge, fmt.Sprintf("%s is larger than the limit of %d MB", l.What, l.Bytes/MB), l.Hint)
}

// ReadText reads r to its end as textfile does, within the limit and the context's budget.
// Size is how much r holds, or negative if that is unknown.
func (l Limit) ReadText(ctx context.Context, r io.Reader, size int64) ([]byte, error) {
	var err error
	switch {
	case size > l.Bytes:
		err = l.Exceeded()
	case size < 0:
		r, size, err = l.spool(ctx, r)
		defer Discarded(size)
	default:
		err = Reserve(ctx, overhead*size)
	}
	if err != nil {
		return nil, err
	}
	return textfile.Read(io.LimitReader(r, size), size)
}

// Discarded says that a buffer of this size is no longer used. A very large one is collected at once, so that the
// next step reuses its memory; the collector would otherwise wait until the heap had doubled.
func Discarded(bytes int64) {
	if bytes >= worthCollecting {
		runtime.GC()
	}
}

// spool learns the size of r by holding it in chunks, which costs less than a buffer that doubles.
func (l Limit) spool(ctx context.Context, r io.Reader) (io.Reader, int64, error) {
	var chunks net.Buffers
	for total, next := int64(0), int64(firstChunk); ; {
		if err := Reserve(ctx, overhead*next); err != nil {
			return nil, 0, err
		}
		chunk, filled := make([]byte, next), 0
		var err error
		// io.ReadFull would not tell a short last chunk from a body that was cut off.
		for filled < len(chunk) && err == nil {
			var n int
			n, err = r.Read(chunk[filled:])
			filled += n
		}
		chunks, total = append(chunks, chunk[:filled]), total+int64(filled)
		switch {
		case total > l.Bytes:
			return nil, 0, l.Exceeded()
		case err == io.EOF: //nolint:errorlint // a reader returns io.EOF itself
			return &chunks, total, nil
		case err != nil:
			return nil, 0, err
		case next < lastChunk:
			next *= 2
		}
	}
}
