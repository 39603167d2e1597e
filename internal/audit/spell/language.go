package spell

// census counts the words of a text or a screen, to tell whether it is in English.
type census struct {
	// near words are a slip away from English ones: typos, or their kin in another language. Strange ones are not.
	english, near, strange int
}

func (c *Checker) count(into *census, t token) {
	switch e := t.entry; {
	case e.alien:
		// No typo and few names add such a letter.
		into.strange += 2
	case len(e.word) < shortestChecked, t.letterCase == mixedCase:
	case e.rank <= uncommon:
		into.english++
	case e.rank <= accepted, t.letterCase == upperCase && len(e.word) <= longestAcronym, drawnOut(e.word):
	case e.suspect() && c.guess(e).doubt <= asLabel:
		into.near++
	default:
		into.strange++
	}
}

// share is that of the words which are not English. It leans toward English where there are few.
func (c census) share() float64 {
	return float64(c.strange+c.near) / float64(c.english+c.near+c.strange+1)
}

// foreign allows for much English: other languages borrow from it, and share many short words with it.
func (c census) foreign() bool { return c.strange >= 2 && c.strange >= c.near/2 && c.share() >= 0.45 }

// doubtful holds where languages mix.
func (c census) doubtful() bool { return c.strange >= 2 && c.share() >= 0.33 }

func (c census) plainlyEnglish() bool { return c.english >= 2 && c.english >= 4*c.strange+2*c.near }

// isFullName reports whether a text is only a name, such as "Budi Santoso", which says nothing of the screen's language.
func isFullName(words []token) bool {
	for _, t := range words {
		if t.letterCase != capitalised || t.entry.rank <= common {
			return false
		}
	}
	return len(words) == 2 || len(words) == 3
}
