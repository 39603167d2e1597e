package guard

import (
	"fmt"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/guard/hijack"
)

// MaxManualBytes is the largest manual that is read.
const MaxManualBytes = 2 << 20

// maxManualLines bounds the memory of a manual that is all line breaks.
const maxManualLines = 100_000

// maxScreenings bounds how often a manual is screened again after lines are stripped from it.
const maxScreenings = 4

// Screened is a manual that is fit to index.
type Screened struct {
	// Text has "\n" line ends, and an empty line in place of each stripped one.
	Text string
	// Stripped lists the doubtful lines in order, counting from 1.
	Stripped []int
}

// ManualText refuses a manual that is too large, is a web page or holds a clear hijack line, and strips its doubtful lines.
func ManualText(text string) (Screened, error) {
	if err := ManualSize(len(text)); err != nil {
		return Screened{}, err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	switch {
	case strings.Count(text, "\n") > maxManualLines:
		return Screened{}, manualTooLarge()
	case isWebPage(text):
		return Screened{}, invalid("Design manual URL returned HTML instead of markdown",
			"This is a web page, perhaps one that asks you to sign in. Use the raw Markdown file.")
	case strings.HasPrefix(text, "%PDF-"), strings.ContainsRune(text, 0):
		return Screened{}, invalid("Design manual is not a text file", "Save it as Markdown, in UTF-8.")
	case strings.TrimSpace(text) == "":
		return Screened{}, invalid("Design manual is empty", "Check that this is the right file.")
	}
	return strip(text)
}

// strip screens until nothing is found, since taking a line out can join its neighbours into a new command.
func strip(text string) (Screened, error) {
	stripped := []int{}
	for round := 1; ; round++ {
		hits := hijack.Scan(text)
		if len(hits) == 0 {
			sort.Ints(stripped)
			return Screened{Text: text, Stripped: stripped}, nil
		}
		lines := strings.Split(text, "\n")
		for _, hit := range hits {
			if hit.Level == hijack.Clear || round == maxScreenings {
				return Screened{}, invalid("Design manual contains disallowed instruction-like content for the RAG system",
					fmt.Sprintf("Reword or remove line %d, which %s: %s", hit.Line, hit.Reason, apperr.Quote(strings.TrimSpace(lines[hit.Line-1]))))
			}
			// In wrapped prose each stripped line can expose the next, so the last try takes the rest of the paragraph.
			for i := hit.Line - 1; i < len(lines) && lines[i] != "" && (i < hit.Line || round == maxScreenings-1); i++ {
				lines[i] = ""
				stripped = append(stripped, i+1)
			}
		}
		text = strings.Join(lines, "\n")
	}
}

// ManualSize refuses a manual of more than MaxManualBytes.
func ManualSize(bytes int) error {
	if bytes > MaxManualBytes {
		return manualTooLarge()
	}
	return nil
}

func manualTooLarge() error {
	return invalid("Design manual exceeds maximum allowed size",
		fmt.Sprintf("The limit is %d MB and %d lines. Remove embedded images, or split the manual.", MaxManualBytes>>20, maxManualLines))
}

// isWebPage tells a page from Markdown that opens with a comment or a centred logo.
func isWebPage(text string) bool {
	for {
		text = strings.TrimSpace(text)
		closer := "-->"
		if strings.HasPrefix(text, "<?") {
			closer = "?>"
		} else if !strings.HasPrefix(text, "<!--") {
			break
		}
		end := strings.Index(text, closer)
		if end < 0 {
			return false
		}
		text = text[end+len(closer):]
	}
	for _, opener := range []string{"<!doctype", "<html", "<head", "<body"} {
		if len(text) > len(opener) && strings.EqualFold(text[:len(opener)], opener) && strings.IndexByte(" \t\n>", text[len(opener)]) >= 0 {
			return true
		}
	}
	return false
}
