package spell

import "strings"

// Closest returns the name that was most likely meant by one that is not among them, such as a key or a rule's id.
func Closest(typed string, names []string) string {
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	if len(typed) > 2*longestWord {
		typed = typed[:2*longestWord]
	}
	typed = plain.Replace(strings.ToLower(typed))
	best, bestShare := "", -1.0
	for _, name := range names {
		other := plain.Replace(strings.ToLower(name))
		share := float64(lettersInCommon(typed, other)) / float64(len(typed)+len(other))
		if len(typed) >= shortestChecked && strings.Contains(other, typed) {
			share++
		}
		if share > bestShare {
			best, bestShare = name, share
		}
	}
	return best
}

// lettersInCommon is the length of the longest common subsequence.
func lettersInCommon(a, b string) int {
	row := make([]int, len(b)+1)
	for i := 0; i < len(a); i++ {
		diagonal := 0
		for j := 0; j < len(b); j++ {
			above := row[j+1]
			if a[i] == b[j] {
				row[j+1] = diagonal + 1
			} else if row[j] > above {
				row[j+1] = row[j]
			}
			diagonal = above
		}
	}
	return row[len(b)]
}
