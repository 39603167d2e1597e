package publish

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	maxSubject = 72
	// maxSlug holds any ordinary title whole, and leaves room in a file name's 255 bytes.
	maxSlug = 100
	// maxFenced leaves room for a few quotations within GitHub's 65,536 characters.
	maxFenced = 16000
)

// Slug returns the title in lower case with hyphens, fit for a branch, a folder and a URL.
// A title without a Latin letter or a digit gives the fallback.
func Slug(title, fallback string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		case unicode.Is(unicode.Mn, r), r == '\'', r == '’':
			return -1
		}
		return ' '
	}, strings.ToLower(norm.NFKD.String(title)))
	slug := strings.Join(strings.Fields(plain), "-")
	if len(slug) > maxSlug {
		end := strings.LastIndexByte(slug[:maxSlug+1], '-')
		if end < 0 {
			end = maxSlug
		}
		slug = slug[:end]
	}
	if slug == "" {
		return fallback
	}
	return slug
}

// Subject makes a user's words the title of a commit or a pull request: one short line, in which GitHub
// finds no order to skip the checks or to close an issue.
func Subject(text string) string {
	text = regexp.MustCompile(`(?i)\[([^\]]*\b(?:ci|actions)\b[^\]]*)\]`).ReplaceAllString(shorten(text, maxSubject), "($1)")
	text = regexp.MustCompile(`(?i)\b((?:clos|fix|resolv)\w*:? \S*(?:#|gh-|/issues/))(\d)`).ReplaceAllString(text, "$1 $2")
	if text == "" {
		return "Design change"
	}
	return text
}

// Fence quotes a user's or a model's text as a Markdown block, where it can mention, link and hide nothing.
func Fence(text string) string {
	lines := strings.Split(apperr.ClipRunes(strings.TrimSpace(text), maxFenced), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(apperr.Printable(line), " ")
	}
	text = strings.Join(lines, "\n")
	fence := ticksAround(text, 3)
	return fence + "text\n" + text + "\n" + fence
}

// Code is Fence for a few words within a line, such as a path.
func Code(text string) string {
	text = shorten(text, maxFenced)
	ticks := ticksAround(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// ticksAround returns a run of backticks longer than any in text.
func ticksAround(text string, least int) string {
	for _, run := range strings.FieldsFunc(text, func(r rune) bool { return r != '`' }) {
		if len(run) >= least {
			least = len(run) + 1
		}
	}
	return strings.Repeat("`", least)
}

// shorten makes text one line of at most limit characters.
func shorten(text string, limit int) string {
	return apperr.ClipRunes(strings.Join(strings.Fields(apperr.Printable(text)), " "), limit)
}
