package spell

import "strings"

// IsFiller reports whether a text is lorem ipsum, from whichever part of the passage it was cut.
func IsFiller(text string) bool {
	words, latin := 0, 0
	previous := ""
	for rest := text; rest != ""; {
		rest = rest[runLength(rest, func(r rune) bool { return !isWordPart(r) }):]
		size := runLength(rest, isWordPart)
		word := rest[:size]
		rest = rest[size:]
		if size < 4 {
			continue
		}
		var lower [12]byte
		if words++; size <= len(lower) {
			for i := 0; i < size; i++ {
				lower[i] = word[i] | 0x20
			}
			if isFillerWord(lower[:size]) {
				latin++
			}
		}
		if strings.EqualFold(word, "ipsum") && strings.EqualFold(previous, "lorem") {
			return true
		}
		previous = word
	}
	return latin >= 2 && latin*3 >= words || words == 1 && (strings.EqualFold(previous, "lorem") || strings.EqualFold(previous, "ipsum"))
}

// isFillerWord knows the words of lorem ipsum and its generators that are not also common in a living language.
func isFillerWord(word []byte) bool {
	switch string(word) {
	case "lorem", "ipsum", "amet", "consectetur", "adipiscing", "adipisicing", "elit", "eiusmod", "tempor", "incididunt", "labore",
		"dolore", "aliqua", "enim", "minim", "veniam", "quis", "nostrud", "exercitation", "ullamco", "laboris", "nisi", "aliquip",
		"commodo", "consequat", "duis", "aute", "irure", "voluptate", "velit", "esse", "cillum", "fugiat", "nulla", "pariatur",
		"excepteur", "sint", "occaecat", "cupidatat", "proident", "officia", "deserunt", "mollit", "laborum", "aenean", "aliquam",
		"aliquet", "arcu", "auctor", "augue", "bibendum", "blandit", "condimentum", "congue", "convallis", "cras", "curabitur",
		"cursus", "dapibus", "dictum", "dignissim", "donec", "egestas", "eget", "eleifend", "elementum", "erat", "etiam", "euismod",
		"facilisis", "faucibus", "felis", "fermentum", "feugiat", "fringilla", "fusce", "gravida", "hendrerit", "iaculis", "imperdiet",
		"interdum", "lacinia", "lacus", "laoreet", "lectus", "ligula", "lobortis", "luctus", "maecenas", "malesuada", "mattis", "mauris",
		"metus", "molestie", "mollis", "morbi", "neque", "nibh", "nisl", "nullam", "nunc", "orci", "ornare", "pellentesque", "pharetra",
		"phasellus", "placerat", "porttitor", "posuere", "praesent", "pretium", "proin", "pulvinar", "purus", "quam", "quisque",
		"rhoncus", "risus", "rutrum", "sagittis", "sapien", "scelerisque", "semper", "sodales", "sollicitudin", "suscipit",
		"suspendisse", "tellus", "tempus", "tincidunt", "tortor", "tristique", "turpis", "ullamcorper", "ultrices", "ultricies", "urna",
		"varius", "vehicula", "venenatis", "vestibulum", "vitae", "vivamus", "viverra", "volutpat", "vulputate", "consetetur",
		"sadipscing", "elitr", "nonumy", "eirmod", "voluptatem", "perspiciatis", "accusantium", "doloremque", "laudantium", "quia":
		return true
	}
	return false
}
