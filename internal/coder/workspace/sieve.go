package workspace

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"
)

// sieve rules files out of a search without the guard, which costs a system call per folder.
// It may keep a file that does not match, and nothing that it reads is shown.
type sieve struct {
	needle []byte // in lower case
	// blurred is the needle after blur, or nil if it is not all ASCII.
	blurred []byte
	buffers sync.Pool
}

func newSieve(needle []byte) *sieve {
	s := &sieve{needle: needle}
	s.buffers.New = func() interface{} { return new([]byte) }
	if utf8.RuneCount(needle) == len(needle) {
		s.blurred = blur(append([]byte{}, needle...))
	}
	return s
}

func (s *sieve) keeps(root, name string) bool {
	if strings.Contains(strings.ToLower(name), string(s.needle)) {
		return true
	}
	buffer := s.buffers.Get().(*[]byte)
	defer s.buffers.Put(buffer)
	content := readInto(buffer, filepath.Join(root, name))
	if len(content) == 0 {
		return false
	}
	if mayBeUTF16 := content[0] >= 0xFE; s.blurred != nil && !mayBeUTF16 {
		return bytes.Contains(blur(content), s.blurred)
	}
	text, isText := decode(content)
	return isText && bytes.Contains(bytes.ToLower(text), s.needle)
}

// readInto reads a plain file with fewer system calls than os.ReadFile. It returns nothing for one that is not searched.
func readInto(buffer *[]byte, full string) []byte {
	info, err := os.Lstat(full)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxSearchedSize {
		return nil
	}
	file, err := os.Open(full)
	if err != nil {
		return nil
	}
	defer file.Close()
	if int64(len(*buffer)) < info.Size() {
		*buffer = make([]byte, 2*info.Size())
	}
	length, _ := io.ReadFull(file, (*buffer)[:info.Size()]) // a file that has shrunk is searched as far as it goes
	return (*buffer)[:length]
}

// blur sets, in place and eight bytes at a time, the bit that tells an ASCII capital from its small letter.
func blur(text []byte) []byte {
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		binary.LittleEndian.PutUint64(rest, binary.LittleEndian.Uint64(rest)|0x2020202020202020)
	}
	for i := range rest {
		rest[i] |= 0x20
	}
	return text
}
