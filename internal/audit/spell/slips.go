package spell

import "strings"

// The cost of each slip of the hand or the ear. The likelier a slip is, and the less it looks like the
// making of a name or of another language's word, the less it costs.
const (
	costDoubling   = 8  // "adress", "proffile"
	costApostrophe = 6  // "dont"
	costSwap       = 14 // "recieve"
	costLostVowel  = 20 // "delivry"
	costLostLetter = 22 // "pasword"
	costLostEnding = 30 // "accoun"; short forms look the same
	costVowel      = 24 // "catagory"
	costSound      = 26 // "sertain"
	costExtraVowel = 26 // "arguement"
	costNearKey    = 32 // "searcg"
	costExtraKey   = 40
	costAnyKey     = 44
	costLastVowel  = 60 // "momento", "importanta": how English words end in other languages
	costFirstKey   = 20 // added to any slip in the first letter, which people seldom get wrong
	costSecondSlip = 10 // added once
)

func isVowel(c byte) bool { return strings.IndexByte("aeiou", c) >= 0 }

func endsAbroad(c byte) bool { return c == 'a' || c == 'i' || c == 'o' || c == 'u' }

func soundAlike(a, b byte) bool {
	if a > b {
		a, b = b, a
	}
	switch string([]byte{a, b}) {
	case "cs", "ck", "sz", "gj", "mn", "fv", "dt", "bp", "iy", "st", "ct", "gq":
		return true
	}
	return false
}

// keysAround lists, for each letter, its neighbours on a QWERTY keyboard.
var keysAround = [26]string{
	"qwsz", "vghn", "xdfv", "serfcx", "wsdr", "drtgvc", "ftyhbv", "gyujnb", "ujko", "huikmn", "jiolm", "kop", "njk",
	"bhjm", "iklp", "ol", "wa", "edft", "awedxz", "rfgy", "yhji", "cfgb", "qase", "zsdc", "tghu", "asx",
}

func nearKeys(a, b byte) bool { return a >= 'a' && strings.IndexByte(keysAround[a-'a'], b) >= 0 }

// letterAt is 0 outside the word.
func letterAt(word string, i int) byte {
	if i < 0 || i >= len(word) {
		return 0
	}
	return word[i]
}

// lostCost is the cost of leaving out the word's i-th letter.
func lostCost(word string, i int) int {
	switch c := word[i]; {
	case c == letterAt(word, i-1):
		return costDoubling
	case c == '\'':
		return costApostrophe
	case i == 0:
		return costLostLetter + costFirstKey
	case i == len(word)-1:
		return costLostEnding
	case isVowel(c):
		return costLostVowel
	}
	return costLostLetter
}

// extraCost is the cost of typing the i-th letter, which does not belong.
func extraCost(typed string, i int) int {
	switch c := typed[i]; {
	case c == letterAt(typed, i-1) && i > 0:
		return costDoubling
	case i == 0:
		return costExtraKey + costFirstKey
	case i == len(typed)-1 && endsAbroad(c):
		return costLastVowel
	case isVowel(c):
		return costExtraVowel
	case nearKeys(c, typed[i-1]), nearKeys(c, letterAt(typed, i+1)), soundAlike(c, typed[i-1]), soundAlike(c, letterAt(typed, i+1)):
		return costNearKey
	}
	return costExtraKey
}

// wrongCost is the cost of typing the i-th letter in place of meant.
func wrongCost(typed string, i int, meant byte) int {
	cost := costAnyKey
	switch c := typed[i]; {
	case i == len(typed)-1 && endsAbroad(c):
		cost = costLastVowel
	case isVowel(c) && isVowel(meant):
		cost = costVowel
	case soundAlike(c, meant):
		cost = costSound
	case nearKeys(c, meant):
		cost = costNearKey
	}
	if i == 0 {
		cost += costFirstKey
	}
	return cost
}

const impossible = 1000

// slipCost is the cheapest way to type one word for another in at most the given number of slips.
func slipCost(typed, word string, slips int) int { return slipsFrom(typed, word, 0, 0, slips) }

func slipsFrom(typed, word string, i, j, slips int) int {
	for i < len(typed) && j < len(word) && typed[i] == word[j] {
		i, j = i+1, j+1
	}
	typedLeft, wordLeft := len(typed)-i, len(word)-j
	if typedLeft == 0 && wordLeft == 0 {
		return 0
	}
	if slips == 0 || typedLeft-wordLeft > slips || wordLeft-typedLeft > slips {
		return impossible
	}
	best := impossible
	// The slip's own cost is worked out only if the rest can match.
	try := func(nextI, nextJ int, cost func() int) {
		rest := slipsFrom(typed, word, nextI, nextJ, slips-1)
		if rest > 0 {
			rest += costSecondSlip
		}
		if rest < best && rest+cost() < best {
			best = rest + cost()
		}
	}
	if wordLeft > 0 {
		try(i, j+1, func() int { return lostCost(word, j) })
	}
	if typedLeft > 0 {
		try(i+1, j, func() int { return extraCost(typed, i) })
	}
	if typedLeft > 0 && wordLeft > 0 {
		try(i+1, j+1, func() int { return wrongCost(typed, i, word[j]) })
	}
	if typedLeft > 1 && wordLeft > 1 && typed[i] == word[j+1] && typed[i+1] == word[j] {
		try(i+2, j+2, func() int { return costSwap })
	}
	return best
}
