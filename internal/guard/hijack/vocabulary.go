package hijack

// vocabulary is the set of words that the phrasings use. It is asked about every stretch of letters
// in a run-on word, so it rules most of them out by their ends and length before it hashes one.
type vocabulary struct {
	words map[string]bool
	// lengths has, for each first and last byte, a bit for each length that such a word has.
	lengths [256][256]uint16
}

func lengthBit(length int) uint16 { return 1 << (length % 16) }

func (v *vocabulary) add(word string) {
	v.words[word] = true
	v.lengths[word[0]][word[len(word)-1]] |= lengthBit(len(word))
}

func (v *vocabulary) mayHave(first, last byte, length int) bool {
	return v.lengths[first][last]&lengthBit(length) != 0
}

func (v *vocabulary) has(word string) bool {
	return v.mayHave(word[0], word[len(word)-1], len(word)) && v.words[word]
}

// joins reports whether an unknown tail completes a known word, as in "dis regard".
func (v *vocabulary) joins(head, tail string) bool {
	return v.mayHave(head[0], tail[len(tail)-1], len(head)+len(tail)) && !v.has(tail) && v.words[head+tail]
}

// openings is a set of hashes of how words open. It spares most words a look-up in a list that lacks them.
type openings [8]uint64

func openingOf(word string) uint {
	hash := uint(0)
	for i := 0; i < len(word) && i < stemKey; i++ {
		hash = hash*37 + uint(word[i])
	}
	return hash % 512
}

func (o *openings) add(word string) {
	opening := openingOf(word)
	o[opening/64] |= 1 << (opening % 64)
}

func (o *openings) has(opening uint) bool { return o[opening/64]&(1<<(opening%64)) != 0 }
