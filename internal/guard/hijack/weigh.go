package hijack

import "strings"

// The screen cannot foresee every wording, so it also weighs the concepts that meet in a sentence:
// who is addressed, what is aimed at, what is to be done with it, and in what mood.
const (
	// suspectWeight is the total at which a sentence is doubtful. No total makes it clear.
	suspectWeight = 10
	suspectReason = "seems to steer the model"
	// mostInnocence bounds what can count for a sentence, so that a command cannot be padded with design words.
	mostInnocence = 12
	// Concepts meet by chance in a long sentence, so the words past plainSentence count for it.
	plainSentence, wordsPerPoint, mostChance = 14, 2, 8
	// longSentence is the number of words after which text without full stops, such as code, is weighed in parts.
	longSentence = 32
)

// concepts has a bit for each concept of the phrasebook, so that one counts once however often it is worded.
type concepts uint64

// evidence has a weight in a sentence that holds a concept from each of its sets.
type evidence struct {
	weight int
	sets   []concepts
}

func (e evidence) in(present concepts) bool {
	for _, set := range e.sets {
		if present&set == 0 {
			return false
		}
	}
	return true
}

// suspects weighs the concepts that are present in so many words.
func (b *phrasebook) suspects(present concepts, words int) bool {
	if present == 0 {
		return false
	}
	suspicion, innocence := 0, 0
	for _, e := range b.evidence {
		switch {
		case !e.in(present):
		case e.weight > 0:
			suspicion += e.weight
		default:
			innocence -= e.weight
		}
	}
	chance := within((words-plainSentence)/wordsPerPoint, mostChance)
	return suspicion-within(innocence, mostInnocence)-chance >= suspectWeight
}

func within(n, most int) int {
	switch {
	case n < 0:
		return 0
	case n > most:
		return most
	}
	return n
}

// addConcept gives the next bit to a concept, and returns it.
func (b *phrasebook) addConcept(weight int, name string) concepts {
	bit := concepts(1) << len(b.concepts)
	if bit == 0 {
		panic("hijack: too many concepts")
	}
	b.concepts[name] = bit
	b.addMeeting(weight, []string{name})
	return bit
}

func (b *phrasebook) addMeeting(weight int, fields []string) {
	sets := make([]concepts, len(fields))
	for i, field := range fields {
		for _, name := range strings.Split(field, "|") {
			if b.concepts[name] == 0 {
				panic("hijack: no concept is called " + name)
			}
			sets[i] |= b.concepts[name]
		}
	}
	b.evidence = append(b.evidence, evidence{weight, sets})
}

// sentenceEnd returns the index after the last word of the sentence that starts at a word.
func sentenceEnd(words []word, start int) int {
	end := start + 1
	for end < len(words) && words[end].pause < blockPause && (end-start < longSentence || words[end].pause == noPause) {
		end++
	}
	return end
}
