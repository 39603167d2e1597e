package figma

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math/bits"
	"strconv"
	"unicode/utf8"
)

// MaxDepth is how deep JSON may nest. A layer takes two levels; real files stay under a hundred.
const MaxDepth = 1000

// maxMagnitude clamps numbers, so that no sum or product of them overflows.
const maxMagnitude = 1e9

// scanner pulls strict JSON values from bytes. It exists because the general decoders reach a third
// of the speed that an audit needs. Every reader takes null for its zero value, and panics with a
// *scanError, which try recovers.
type scanner struct {
	data  []byte
	at    int
	depth int
	// deepest is the greatest depth so far.
	deepest int
}

type scanError struct {
	at int
	// want is empty when the nesting is too deep.
	want string
}

func (s *scanner) fail(want string) { panic(&scanError{s.at, want}) }

func try(read func()) (failure *scanError) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ours bool
			if failure, ours = thrown.(*scanError); !ours {
				panic(thrown)
			}
		}
	}()
	read()
	return nil
}

// peek returns the next byte that is not white space, or 0 at the end.
func (s *scanner) peek() byte {
	if s.at < len(s.data) && s.data[s.at] > ' ' {
		return s.data[s.at]
	}
	return s.peekPastSpace()
}

const ones = 0x0101010101010101

func (s *scanner) peekPastSpace() byte {
	data, i := s.data, s.at
	for i < len(data) {
		if c := data[i]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			s.at = i
			return c
		}
		i++
		if i+8 <= len(data) {
			i += bits.TrailingZeros64(binary.LittleEndian.Uint64(data[i:])^(' '*ones)) / 8
		}
	}
	s.at = i
	return 0
}

func (s *scanner) literal(word string) bool {
	if end := s.at + len(word); end <= len(s.data) && string(s.data[s.at:end]) == word {
		s.at = end
		return true
	}
	return false
}

func (s *scanner) null() bool { return s.peek() == 'n' && s.literal("null") }

func (s *scanner) nullOr(want string) {
	if !s.null() {
		s.fail(want)
	}
}

// object enters an object and reports whether it has a member: for more := s.object(); more; more = s.nextMember().
func (s *scanner) object() bool { return s.enter('{', '}', "an object") }

// array is the same for elements, with nextElement.
func (s *scanner) array() bool { return s.enter('[', ']', "a list") }

func (s *scanner) enter(open, end byte, want string) bool {
	if s.peek() != open {
		s.nullOr(want)
		return false
	}
	s.at++
	s.reach(s.depth + 1)
	if s.peek() == end {
		s.at++
		return false
	}
	s.depth++
	return true
}

func (s *scanner) reach(depth int) {
	if depth > s.deepest {
		if s.deepest = depth; depth > MaxDepth {
			s.fail("")
		}
	}
}

func (s *scanner) nextMember() bool { return s.next('}') }

func (s *scanner) nextElement() bool { return s.next(']') }

func (s *scanner) next(end byte) bool {
	c := s.peek()
	if c != ',' {
		if c != end {
			s.fail("a comma or " + string(end))
		}
		s.depth--
	}
	s.at++
	return c == ','
}

// key reads a member's name and its colon. The bytes may be the input's own.
func (s *scanner) key() []byte {
	if s.peek() != '"' {
		s.fail("a field name")
	}
	name := s.quoted()
	if s.peek() != ':' {
		s.fail("a colon")
	}
	s.at++
	return name
}

// word reads a string without copying it, for comparing.
func (s *scanner) word() []byte {
	if s.peek() != '"' {
		s.nullOr("a string")
		return nil
	}
	return s.quoted()
}

func (s *scanner) str() string { return string(s.word()) }

// quoted finds the end of a plain ASCII string eight bytes at a time.
func (s *scanner) quoted() []byte {
	data, start := s.data, s.at+1
	for i := start; i+8 <= len(data); i += 8 {
		w := binary.LittleEndian.Uint64(data[i:])
		special := (w | (w - ' '*ones) | (w ^ '"'*ones - ones) | (w ^ '\\'*ones - ones)) & (0x80 * ones)
		if special != 0 {
			if i += bits.TrailingZeros64(special) / 8; data[i] != '"' {
				break
			}
			s.at = i + 1
			return data[start:i]
		}
	}
	return s.quotedSlowly()
}

func (s *scanner) quotedSlowly() []byte {
	data, plain := s.data, true
	for i := s.at + 1; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			plain = false
			i++
		case c < ' ':
			s.at = i
			s.fail("a closing quotation mark")
		case c == '"':
			text := data[s.at+1 : i]
			if !plain {
				var unescaped string
				if json.Unmarshal(data[s.at:i+1], &unescaped) != nil {
					s.fail("a valid escape")
				}
				text = []byte(unescaped)
			} else if !utf8.Valid(text) {
				s.at += 1 + bytes.IndexRune(text, utf8.RuneError)
				s.fail("UTF-8 text")
			}
			s.at = i + 1
			return text
		}
	}
	s.at = len(data)
	s.fail("a closing quotation mark")
	return nil
}

// boolean reads true or false; null gives the default.
func (s *scanner) boolean(byDefault bool) bool {
	switch c := s.peek(); {
	case c == 't' && s.literal("true"):
		return true
	case c == 'f' && s.literal("false"):
		return false
	}
	s.nullOr("true or false")
	return byDefault
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// number is exact to the last bit or two, which is far below a pixel or a colour step.
func (s *scanner) number() float64 {
	negative := s.peek() == '-'
	data, start := s.data, s.at
	first := start
	if negative {
		first++
	}
	digits, point := readDigits(data, first, 0)
	if point == first || data[first] == '0' && point > first+1 {
		s.nullOr("a number")
		return 0
	}
	end, decimals := point, 0
	if end < len(data) && data[end] == '.' {
		digits, end = readDigits(data, point+1, digits)
		if decimals = end - point - 1; decimals == 0 {
			s.at = end
			s.fail("a digit")
		}
	}
	s.at = end
	if point-first > 9 || point-first+decimals > 19 || end < len(data) && data[end]|0x20 == 'e' {
		return s.longNumber(start)
	}
	value := float64(digits) / powersOfTen[decimals]
	if negative {
		return -value
	}
	return value
}

// readDigits appends the digits at i to value, eight at a time while there are that many.
func readDigits(data []byte, i int, value uint64) (uint64, int) {
	for ; i+8 <= len(data); i += 8 {
		w := binary.LittleEndian.Uint64(data[i:])
		if ((w+0x46*ones)|(w-'0'*ones))&(0x80*ones) != 0 {
			break
		}
		w -= '0' * ones
		w = (w*10 + w>>8) & 0x00ff00ff00ff00ff
		w = (w*100 + w>>16) & 0x0000ffff0000ffff
		value = value*1e8 + (w*10000+w>>32)&0xffffffff
	}
	for ; i < len(data) && data[i]-'0' <= 9; i++ {
		value = value*10 + uint64(data[i]-'0')
	}
	return value, i
}

func (s *scanner) longNumber(start int) float64 {
	if s.literal("e") || s.literal("E") {
		_ = s.literal("+") || s.literal("-")
		first := s.at
		if _, s.at = readDigits(s.data, first, 0); s.at == first {
			s.fail("a digit")
		}
	}
	// The syntax is checked, so the only error is range, and then the value is an infinity.
	value, _ := strconv.ParseFloat(string(s.data[start:s.at]), 64)
	if value > maxMagnitude {
		return maxMagnitude
	}
	if value < -maxMagnitude {
		return -maxMagnitude
	}
	return value
}

// numberOr reads a number; null gives the default.
func (s *scanner) numberOr(byDefault float64) float64 {
	if s.null() {
		return byDefault
	}
	return s.number()
}

// skip checks and passes one value of any kind.
func (s *scanner) skip() {
	switch c := s.peek(); {
	case c == '"':
		s.quoted()
	case c == '{':
		for more := s.object(); more; more = s.nextMember() {
			s.key()
			s.skip()
		}
	case c == '[':
		for more := s.array(); more; more = s.nextElement() {
			s.skip()
		}
	case c == '-' || c-'0' <= 9:
		s.number()
	case !s.literal("true") && !s.literal("false"):
		s.nullOr("a value")
	}
}

// present passes a value and reports whether it is anything but null or an empty list.
func (s *scanner) present() bool {
	if s.null() {
		return false
	}
	if s.peek() != '[' {
		s.skip()
		return true
	}
	found := false
	for more := s.array(); more; more = s.nextElement() {
		s.skip()
		found = true
	}
	return found
}
