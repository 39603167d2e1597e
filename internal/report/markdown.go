package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

const (
	// maxMarkdown leaves a workflow room for its own words within the 65,536 characters of a GitHub comment.
	maxMarkdown = 60000
	// maxAside is the share of each list beside the findings, and maxPhrase the characters of one cell or item.
	maxAside  = 5000
	maxPhrase = 500
)

func writeMarkdown(w io.Writer, in Input) error {
	r := in.Report
	_, verdict := in.Gate.Verdict(r)
	page := fmt.Sprintf("## %s %s: %s\n\n**%s** %s\n", [...]string{"🟢", "🟡", "🔴"}[band(r.ReadinessScore)],
		inert(designName(r)), scorePhrase(r.ReadinessScore), verdict, strings.Join(append([]string{tally(r)}, notes(r)...), " "))

	asides := ""
	for _, l := range in.lists() {
		l := l
		asides += folded(l.title, len(l.lines), rowsWithin(maxAside, "", len(l.lines), func(i int) string { return "- " + inert(l.lines[i]) }))
	}
	screens := worstScreensFirst(r)
	asides += folded("Screens", len(screens), rowsWithin(maxAside, "| Score | Screen | Findings |\n|--:|---|--:|\n", len(screens), func(i int) string {
		return fmt.Sprintf("| %v | %s | %d |", screens[i].ReadinessScore, inert(screenName(screens[i])), screens[i].Findings)
	}))

	// The new findings come first, so they are the last to be left out.
	const frames = 1000
	for i, p := range parts(r) {
		list := p.findings
		table := rowsWithin(maxMarkdown-frames-len(page)-len(asides), "| Severity | Layer | Finding |\n|---|---|---|\n", len(list),
			func(i int) string { return in.markdownRow(list[i]) })
		switch {
		case len(list) == 0:
		case p.title == "":
			page += "\n" + table
		case i == 0:
			page += fmt.Sprintf("\n### %s (%d)\n\n%s", p.title, len(list), table)
		default:
			page += folded(p.title, len(list), table)
		}
	}
	_, err := io.WriteString(w, page+asides)
	return err
}

func folded(title string, items int, body string) string {
	if items == 0 {
		return ""
	}
	return fmt.Sprintf("\n<details><summary>%s (%d)</summary>\n\n%s\n</details>\n", title, items, body)
}

// rowsWithin writes as many rows as fit in so many bytes, and says how many did not.
func rowsWithin(room int, header string, rows int, row func(int) string) string {
	var text strings.Builder
	for i := 0; i < rows; i++ {
		line := row(i) + "\n"
		if i == 0 {
			line = header + line
		}
		if text.Len()+len(line) > room {
			fmt.Fprintf(&text, "\n%d more did not fit here. The text and JSON reports have them all.\n", rows-i)
			break
		}
		text.WriteString(line)
	}
	return text.String()
}

func (in Input) markdownRow(f *finding.Finding) string {
	layer := inert(labelled(place(f), f.NodeID))
	if f.FigmaURL != "" {
		layer = "[" + layer + "](" + f.FigmaURL + ")"
	}
	lines := []string{"`" + f.Rule + "` " + inert(f.Message)}
	for _, detail := range in.details(f) {
		lines = append(lines, inert(detail))
	}
	return fmt.Sprintf("| %s | %s | %s |", f.Severity, layer, strings.Join(lines, "<br>"))
}

// inert makes a user's text plain words on one line. A backslash stops Markdown itself, but GitHub finds mentions,
// issue numbers, emoji and links in what Markdown leaves, so a word joiner, which has no width, breaks those up.
func inert(text string) string {
	const joiner = "&#8288;"
	text = scene.Excerpt(apperr.Printable(text), maxPhrase)
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		c, rest := text[i], text[i+1:]
		switch {
		case c == '#' && isHexColor(rest):
			// As code it can still be copied. The joiner keeps two such spans from touching.
			if strings.HasSuffix(out.String(), "`") {
				out.WriteString(joiner)
			}
			out.WriteString("`#" + rest[:6] + "`")
			i += 6
			continue
		case strings.IndexByte("\\`*_[]<>|~&$#!", c) >= 0, i == 0 && strings.IndexByte("-+=", c) >= 0:
			out.WriteByte('\\')
		}
		out.WriteByte(c)
		before := strings.ToLower(text[max(0, i-3):i])
		switch {
		case rest == "" || rest[0] == ' ':
		case c == '@', c == '#', c == ':' && (rest[0] < '0' || rest[0] > '9'), c == '.' && before == "www", c == '-' && strings.HasSuffix(before, "gh"):
			out.WriteString(joiner)
		}
	}
	return out.String()
}

func isHexColor(text string) bool {
	return len(text)-len(strings.TrimLeft(text, "0123456789abcdefABCDEF")) == 6
}

func max(a, b int) int {
	if a > b {
		return a
	}
	return b
}
