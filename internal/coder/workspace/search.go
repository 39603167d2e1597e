package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/parallel"
)

const (
	maxMatches        = 100
	maxMatchesPerFile = 10
	maxQueryLength    = 500
	// excerptMargin is how much of a long line is shown on each side of the match.
	excerptMargin = 120
	// searchBatch files are searched at once, so that a common word stops the search early and in the same place each time.
	searchBatch = 512
)

// Match is a line that holds the query, or with no line a file whose name does.
type Match struct {
	Path string `json:"path"`
	Line int    `json:"line,omitempty"`
	Text string `json:"text,omitempty"`
}

// Matches are the results of a search.
type Matches struct {
	Matches []Match `json:"matches"`
	Note    string  `json:"note,omitempty"`
}

// Search finds literal text, in any letter case, in the names and lines of the source files.
func (w *Workspace) Search(ctx context.Context, query string) (Matches, error) {
	if strings.TrimSpace(query) == "" || len(query) > maxQueryLength {
		return Matches{}, fmt.Errorf("the query must have 1 to %d characters", maxQueryLength)
	}
	if strings.Contains(query, "\n") {
		return Matches{}, errors.New("the query must be one line")
	}
	names, err := w.sourceFiles(ctx, ".")
	if err != nil {
		return Matches{}, err
	}
	sieve := newSieve(bytes.ToLower([]byte(query)))
	found := Matches{Matches: []Match{}}
	for len(names) > 0 && len(found.Matches) <= maxMatches && ctx.Err() == nil {
		batch := names
		if len(batch) > searchBatch {
			batch = batch[:searchBatch]
		}
		names = names[len(batch):]
		found.Matches = append(found.Matches, w.searchFiles(batch, sieve)...)
	}
	if len(found.Matches) > maxMatches {
		found.Matches = found.Matches[:maxMatches]
		found.Note = fmt.Sprintf("Only the first %d matches are shown; use a longer query.", maxMatches)
	}
	return found, ctx.Err()
}

func (w *Workspace) searchFiles(names []string, sieve *sieve) []Match {
	perFile := make([][]Match, len(names))
	parallel.Each(len(names), func(i int) {
		if sieve.keeps(w.repo.Dir, names[i]) {
			perFile[i] = w.searchFile(names[i], sieve.needle)
		}
	})
	var matches []Match
	for _, inFile := range perFile {
		matches = append(matches, inFile...)
	}
	return matches
}

func (w *Workspace) searchFile(name string, needle []byte) []Match {
	file, err := w.Guard(name)
	if err != nil || !file.Exists() {
		return nil
	}
	var matches []Match
	if bytes.Contains(bytes.ToLower([]byte(name)), needle) {
		matches = append(matches, Match{Path: name})
	}
	if file.name != name {
		return matches // a link: its target is searched under its own name, unless git ignores it
	}
	text, err := w.loadText(file, maxSearchedSize)
	if err != nil {
		return matches
	}
	for i, line := range bytes.Split(text, []byte("\n")) {
		if at := bytes.Index(bytes.ToLower(line), needle); at >= 0 {
			matches = append(matches, Match{Path: name, Line: i + 1, Text: excerpt(line, at, at+len(needle))})
		}
		if len(matches) == maxMatchesPerFile {
			break
		}
	}
	return matches
}

func excerpt(line []byte, start, end int) string {
	if end += excerptMargin; end < len(line) {
		line = line[:end]
	}
	if start -= excerptMargin; start > 0 && start < len(line) {
		line = line[start:]
	}
	return strings.ToValidUTF8(string(bytes.TrimSpace(line)), "")
}
