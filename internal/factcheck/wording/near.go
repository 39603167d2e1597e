package wording

import "strings"

// longestNear bounds the words that are compared letter by letter.
const longestNear = 40

// Near reports whether one word could be a misspelling of another: one slip apart, or two in a word of six letters or more.
// A slip is a letter lost, added, changed or swapped with the next.
func Near(a, b string) bool {
	if a == b || len(a) > 2*longestNear || len(a) > len(b)+4 || len(b) > len(a)+4 {
		return false
	}
	x, y := []rune(a), []rune(b)
	if len(x) < len(y) {
		x, y = y, x
	}
	switch {
	case len(x) < 3 || len(x) > longestNear:
		return false
	case len(x) < 6:
		return withinSlips(x, y, 1)
	}
	return withinSlips(x, y, 2)
}

// Resembles reports whether two folded phrases differ only by slips in their words, or by spaces and marks.
func Resembles(a, b string) bool {
	x, y := Words(a), Words(b)
	if a == b || len(x) != len(y) {
		return a != b && strings.Join(x, "") == strings.Join(y, "")
	}
	for i := range x {
		if x[i] != y[i] && !Near(x[i], y[i]) {
			return false
		}
	}
	return true
}

func withinSlips(a, b []rune, slips int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return len(a)+len(b) <= slips
	}
	if slips--; slips < 0 {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinSlips(a[1:], b, slips) || withinSlips(a, b[1:], slips) || withinSlips(a[1:], b[1:], slips) ||
		swapped && withinSlips(a[2:], b[2:], slips)
}
