package figma

import (
	"bytes"
	"errors"
	"fmt"
)

// ErrNotJSON is the cause when what surrounds a design, or the design itself, is not JSON at all.
var ErrNotJSON = errors.New("not a JSON object")

// DecodeWithin decodes the design under one member of a JSON object, in the same pass that checks the
// object. It returns the object with null in the design's place, and a nil file if there is no such member.
func DecodeWithin(data []byte, member string) (file *File, rest []byte, err error) {
	d := &decoder{scanner: scanner{data: data}, ahead: readAhead(data, partsFor(len(data)))}
	defer d.ahead.stop()
	var saved *envelope
	var start, end int
	failure := try(func() {
		if d.peek() != '{' {
			d.fail("an object")
		}
		for more := d.object(); more; more = d.nextMember() {
			if !bytes.EqualFold(d.key(), []byte(member)) || d.peek() == 'n' {
				d.skip()
				continue
			}
			saved, start = newEnvelope(), d.at
			d.envelope(saved)
			end = d.at
		}
		if d.peek(); d.at < len(data) {
			d.fail("the end of the body")
		}
	})
	switch {
	case failure == nil && saved == nil:
		return nil, data, nil
	case failure == nil:
		file, err = saved.design()
		return file, bytes.Join([][]byte{data[:start], data[end:]}, []byte("null")), err
	case failure.want == "" || saved != nil && end == 0 && try((&scanner{data: data}).skip) == nil:
		return nil, nil, failure.explain(data)
	}
	return nil, nil, fmt.Errorf("%w: expected %s after %d of its %d bytes", ErrNotJSON, failure.want, failure.at, len(data))
}
