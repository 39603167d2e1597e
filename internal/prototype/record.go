package prototype

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/publish"
)

// recordLine opens the trailers of a prototype's commit, and gives their version.
const recordLine = "Prototype-Record: 1"

// record is what a paid run leaves in its commit, so that a later run can finish without the model.
// It holds none of the model's words, because GitHub takes orders from a commit message.
type record struct {
	Model, Tokens, Folder string
	Notes                 []string
}

func (r record) trailers() string {
	text := fmt.Sprintf("%s\nPrototype-Folder: %s\nPrototype-Model: %s\nPrototype-Tokens: %s", recordLine, r.Folder, r.Model, r.Tokens)
	for _, note := range r.Notes {
		text += "\nPrototype-Note: " + note
	}
	return text
}

func readRecord(message string) (r record) {
	for _, line := range strings.Split(message, "\n") {
		switch trailer := append(strings.SplitN(line, ": ", 2), ""); trailer[0] {
		case "Prototype-Folder":
			r.Folder = trailer[1]
		case "Prototype-Model":
			r.Model = trailer[1]
		case "Prototype-Tokens":
			r.Tokens = trailer[1]
		case "Prototype-Note":
			r.Notes = append(r.Notes, trailer[1])
		}
	}
	return r
}

func (r record) notes() string { return paragraphs(r.Notes...) }

func (r record) spend() string {
	return fmt.Sprintf("Model: %s. Tokens used: %s.", publish.Code(r.Model), r.Tokens)
}

func lastWords(summary string) string {
	if summary == "" {
		return ""
	}
	return "The model's last words, unchecked:\n\n" + publish.Fence(summary)
}

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}

// printableLines keeps terminal controls out of text that has lines.
func printableLines(text string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i := range lines {
		lines[i] = apperr.Printable(lines[i])
	}
	return strings.Join(lines, "\n")
}
