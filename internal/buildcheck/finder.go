package buildcheck

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"strings"
)

const chunkSize = 256 << 10

// finder searches a stream for the marker, in constant memory.
type finder struct {
	spellings [][]byte
	overlap   int
	buffer    []byte
}

func newFinder() *finder {
	f := &finder{buffer: make([]byte, chunkSize)}
	utf16 := strings.Join(strings.Split(Marker, ""), "\x00") // of either byte order
	f.spellings, f.overlap = [][]byte{[]byte(Marker), []byte(utf16)}, len(utf16)
	// An inline source map is base64, where the marker may start at any of three places in a group.
	for skipped := 0; skipped < 3; skipped++ {
		whole := Marker[skipped:]
		whole = whole[:len(whole)/3*3]
		f.spellings = append(f.spellings, []byte(base64.StdEncoding.EncodeToString([]byte(whole))))
	}
	return f
}

func (f *finder) find(stream io.Reader) (bool, error) {
	for filled := 0; ; {
		count, err := stream.Read(f.buffer[filled:])
		filled += count
		if err == nil && filled < len(f.buffer) {
			continue
		}
		for _, spelling := range f.spellings {
			if bytes.Contains(f.buffer[:filled], spelling) {
				return true, nil
			}
		}
		if errors.Is(err, io.EOF) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		filled = copy(f.buffer, f.buffer[filled-f.overlap:])
	}
}
