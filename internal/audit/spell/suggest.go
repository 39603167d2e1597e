package spell

import (
	"math/bits"
	"strings"
)

// guess is the likeliest correction of a word. The lower its doubt, the surer it is that the word is a typo at all.
type guess struct {
	word  string
	doubt int
}

const (
	// doubtListed is that of a typo in misspell's table.
	doubtListed = 0
	// doubtObscure is added for a word that a very large dictionary has.
	doubtObscure = 16
	// doubtCoined is added for a word that is built from real ones, like "snoozable" or "moodboard".
	doubtCoined = 22
	// doubtTiny is added for three letters, which are mostly an acronym.
	doubtTiny = 12
	// twoSlipsFrom is the length from which two slips still leave a word recognisable.
	twoSlipsFrom = 7
)

// rarity is the doubt that a correction adds, for each rank from interfaceWord to uncommon.
var rarity = [...]int{-6, 1, 6, 14, 23}

// brevity is the doubt that the correction's length adds: nearly any four letters are one slip from a word, and few sets of ten are.
func brevity(length int) int {
	byLength := [...]int{40, 40, 40, 24, 12, 0, -6, -12, -18, -23, -27, -30, -33, -36}
	if length >= len(byLength) {
		length = len(byLength) - 1
	}
	return byLength[length]
}

// suggest guesses what a folded word, which the dictionary does not accept, was meant to be.
func suggest(typed string, own rank) guess {
	// Without a vowel it is a short form; a plural of a rare word is as good as that word.
	if !strings.ContainsAny(typed, "aeiouy") || pluralOfRare(typed) {
		return guess{doubt: impossible}
	}
	best := nearest(typed)
	if best.word == "" {
		return best
	}
	if len(typed) == shortestChecked {
		best.doubt += doubtTiny
	}
	if own == obscure {
		best.doubt += doubtObscure
	}
	if coined(typed, best.word) {
		best.doubt += doubtCoined
	}
	return best
}

func pluralOfRare(typed string) bool {
	root := strings.TrimSuffix(typed, "s")
	return root != typed && len(root) > 3 && !strings.ContainsAny(root[len(root)-1:], "aeiouys") && rankOf(root) == accepted
}

func nearest(typed string) guess {
	best, bestOdds, letters := guess{doubt: impossible}, impossible, letterSet(typed)
	scan := func(prefix string, slips int) {
		for length := len(typed) - slips; length <= len(typed)+slips; length++ {
			for lines := startingWith(prefix, length); lines != ""; lines = lines[lineSize(length):] {
				word := lines[:length]
				// One slip changes at most two letters of the set; two likely slips seldom change more than three.
				if bits.OnesCount32(letterSet(word)^letters) > slips+1 {
					continue
				}
				cost, rare := slipCost(typed, word, slips), rarity[rank(lines[length+1])-interfaceWord]
				// Among corrections, how common each is counts twice.
				if doubt := cost + rare + brevity(length); cost < impossible && doubt+rare < bestOdds {
					best, bestOdds = guess{word, doubt}, doubt+rare
				}
			}
		}
	}
	slips := 1
	if len(typed) >= twoSlipsFrom {
		slips = 2
	}
	scan(typed[:1], slips)
	// The first letter may be swapped with the second, doubled or stray, or stand for one that sounds the same.
	scan(typed[1:2]+typed[:1], 1)
	scan(typed[1:3], 1)
	for c := byte('a'); c <= 'z'; c++ {
		if c != typed[0] && (soundAlike(c, typed[0]) || isVowel(c) && isVowel(typed[0])) {
			scan(string(c)+typed[1:3], 1)
		}
	}
	return best
}

func letterSet(word string) (set uint32) {
	for i := 0; i < len(word); i++ {
		set |= 1 << (word[i] & 31)
	}
	return set
}

var (
	prefixes = [...]string{"un", "re", "de", "pre", "non", "sub", "co", "multi", "auto", "anti", "bio", "eco", "geo", "my", "e", "i"}
	suffixes = [...]string{"s", "er", "ers", "ed", "ing", "able", "less", "ly", "ify", "ize", "ish", "y", "ie", "io", "r"}
)

// coined reports whether the word reads as a real one with a prefix or an ending, or as two real ones.
// The likeliest slips are typos all the same: "submited", "deails".
func coined(typed, correction string) bool {
	isRoot := func(root string) bool { return len(root) >= 4 && commonWords.rank(root) <= usual }
	if cost := slipCost(typed, correction, 1); cost <= costSwap || cost <= costLostLetter && commonWords.rank(correction) == interfaceWord {
		return false
	}
	for _, prefix := range prefixes {
		if strings.HasPrefix(typed, prefix) && isRoot(typed[len(prefix):]) {
			return true
		}
	}
	for _, suffix := range suffixes {
		root := strings.TrimSuffix(typed, suffix)
		if root != typed && !strings.HasSuffix(correction, suffix) && (isRoot(root) || isVowel(suffix[0]) && isRoot(root+"e")) {
			return true
		}
	}
	for cut := 3; cut <= len(typed)-3 && len(typed) > 6; cut++ {
		if commonWords.rank(typed[:cut]) <= common && commonWords.rank(typed[cut:]) <= common {
			return true
		}
	}
	return false
}
