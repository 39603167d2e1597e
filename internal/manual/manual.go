// Package manual reads a team's design manual: passages to search, and the rules that it states.
package manual

import (
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/textfile"
)

// Manual is a screened manual. It never changes, and is safe for concurrent use.
type Manual struct {
	entries  []entry
	stripped []int

	// An audit needs only the rules and a review only the index, so each is built on first use.
	indexOnce, rulesOnce sync.Once
	index                *index
	rules                []Rule
}

// Parse screens and reads a Markdown manual. It refuses what guard.ManualText refuses.
func Parse(source []byte) (*Manual, error) {
	if err := guard.ManualSize(len(source)); err != nil {
		return nil, err
	}
	text, err := textfile.Decode(source)
	if err != nil {
		return nil, err
	}
	screened, err := guard.ManualText(string(text))
	if err != nil {
		return nil, err
	}
	return &Manual{entries: readEntries(norm.NFC.String(screened.Text)), stripped: screened.Stripped}, nil
}

// Stripped lists the doubtful lines that were left out, counting from 1.
func (m *Manual) Stripped() []int { return append([]int{}, m.stripped...) }

// Search returns the three passages that best answer the query, best first.
func (m *Manual) Search(query string) []Passage {
	m.indexOnce.Do(func() { m.index = newIndex(m.entries) })
	return m.index.search(query)
}

// Rules returns the checkable rules that the manual states beyond doubt, at most one of each name.
func (m *Manual) Rules() []Rule {
	m.rulesOnce.Do(func() { m.rules = readRules(m.entries) })
	return append([]Rule{}, m.rules...)
}
