package manual

import (
	"html"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/handofflint/handofflint/internal/apperr"
)

type entryKind uint8

const (
	proseEntry entryKind = iota
	itemEntry
	rowEntry
	headingEntry
	codeEntry
	frontMatterEntry
)

// section is a heading and its place among the others.
type section struct {
	title  string
	line   int
	level  int
	parent *section
}

// path joins the titles from the top of the manual down to this one.
func (s *section) path() string {
	if s.parent == nil || s.parent.title == "" {
		return s.title
	}
	return s.parent.path() + " > " + s.title
}

// entry is the smallest piece that says something: a heading, a paragraph, a list item, a table row or a line of code.
type entry struct {
	kind    entryKind
	section *section
	line    int
	// text has no markup, and keeps the source's line breaks.
	text string
	// block numbers the top-level block, such as a whole list or table, that holds the entry.
	block int
	// depth is the nesting of a list item, from 1, or the indentation of a line of code.
	depth int
	// cells and header are a table row's own cells and those of its table's first row.
	cells, header []string
}

// reader walks the Markdown tree.
type reader struct {
	source     []byte
	lineStarts []int
	entries    []entry
	section    *section
	block      int
}

func readEntries(markdown string) []entry {
	r := &reader{section: &section{}}
	r.source = []byte(r.readFrontMatter(markdown))
	r.lineStarts = []int{0}
	for i, b := range r.source {
		if b == '\n' {
			r.lineStarts = append(r.lineStarts, i+1)
		}
	}
	document := parseMarkdown(r.source)
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		r.block++
		r.readBlock(node, 0)
	}
	return r.entries
}

// readFrontMatter makes each top-level key a section, and returns the Markdown with those lines emptied.
func (r *reader) readFrontMatter(markdown string) string {
	lines := strings.Split(markdown, "\n")
	fence := strings.TrimSpace(lines[0])
	if fence != "---" && fence != "+++" || len(lines) < 3 || !strings.ContainsAny(lines[1], ":=#[") {
		return markdown
	}
	end := 1
	for end < len(lines) && strings.TrimSpace(lines[end]) != fence {
		end++
	}
	if end == len(lines) {
		return markdown
	}
	top := &section{title: "Front matter", line: 1}
	current := top
	for i, line := range lines[1:end] {
		if key := strings.TrimRight(line, " \t"); key != "" && indentOf(line) == 0 && key[0] != '-' {
			r.block++
			if current = top; strings.HasSuffix(key, ":") {
				current = &section{title: strings.TrimSuffix(key, ":"), line: i + 2, parent: top}
			}
		}
		r.add(entry{kind: frontMatterEntry, section: current, line: i + 2, text: line, depth: indentOf(line)})
	}
	return strings.Repeat("\n", end+1) + strings.Join(lines[end+1:], "\n")
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func (r *reader) add(e entry) {
	if e.text = strings.TrimSpace(e.text); e.text == "" {
		return
	}
	if e.section == nil {
		e.section = r.section
	}
	e.block = r.block
	r.entries = append(r.entries, e)
}

func (r *reader) lineAt(offset int) int { return sort.SearchInts(r.lineStarts, offset+1) }

// lineOf is the line on which a block starts, or 0 for an empty one.
func (r *reader) lineOf(node ast.Node) int {
	if node.Lines().Len() == 0 {
		return 0
	}
	return r.lineAt(node.Lines().At(0).Start)
}

func (r *reader) readBlock(node ast.Node, depth int) {
	switch node := node.(type) {
	case *ast.Heading:
		parent := r.section
		for parent.level >= node.Level {
			parent = parent.parent
		}
		r.section = &section{title: apperr.ClipRunes(oneLine(r.inlineText(node)), maxTitle), line: r.lineOf(node), level: node.Level, parent: parent}
		r.add(entry{kind: headingEntry, line: r.section.line, text: r.section.title})
	case *ast.Paragraph, *ast.TextBlock:
		if r.isContentsLink(node) {
			return
		}
		kind := proseEntry
		if depth > 0 {
			kind = itemEntry
		}
		r.add(entry{kind: kind, line: r.lineOf(node), text: r.inlineText(node), depth: depth})
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		for i := 0; i < node.Lines().Len(); i++ {
			segment := node.Lines().At(i)
			line := string(segment.Value(r.source))
			r.add(entry{kind: codeEntry, line: r.lineAt(segment.Start), text: line, depth: indentOf(line)})
		}
	case *ast.HTMLBlock:
		r.readHTML(node)
	case *table.Table:
		r.readTable(node)
	default:
		if node.Kind() == ast.KindListItem {
			depth++
		}
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			r.readBlock(child, depth)
		}
	}
}

// isContentsLink reports a line of a table of contents, which names a topic and says nothing of it.
func (r *reader) isContentsLink(block ast.Node) bool {
	link, ok := block.FirstChild().(*ast.Link)
	return ok && block.ChildCount() == 1 && strings.HasPrefix(string(link.Destination), "#")
}

func (r *reader) readTable(node *table.Table) {
	var header []string
	line := 0
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, oneLine(r.inlineText(cell)))
			if at := r.lineOf(cell); at > line {
				line = at
			}
		}
		if header == nil {
			header = cells
			continue
		}
		r.add(entry{kind: rowEntry, line: line, text: strings.Join(cells, " | "), cells: cells, header: header})
	}
}

func (r *reader) readHTML(node *ast.HTMLBlock) {
	source := r.joined(node.Lines())
	if node.HasClosure() {
		source += string(node.ClosureLine.Value(r.source))
	}
	for i, line := range strings.Split(htmlText(source), "\n") {
		r.add(entry{kind: proseEntry, line: r.lineOf(node) + i, text: oneLine(line)})
	}
}

func (r *reader) joined(segments *text.Segments) string {
	var all strings.Builder
	for i := 0; i < segments.Len(); i++ {
		segment := segments.At(i)
		all.Write(segment.Value(r.source))
	}
	return all.String()
}

var (
	tagPattern     = lazyPattern{source: `(?is)<!--.*?(-->|$)|<(script|style)\b.*?(</(script|style)>|$)|</?[a-z](?:[^<>"]|"[^"]*")*>`}
	captionPattern = lazyPattern{source: `\s(?:alt|title|description|caption|label|text)="([^"]*)"`}
)

// htmlText keeps what a reader of the page would see or hear: text and captions, but no comments or scripts.
func htmlText(source string) string {
	return html.UnescapeString(tagPattern.get().ReplaceAllStringFunc(source, func(tag string) string {
		shown := " "
		if !strings.HasPrefix(tag, "<!") {
			for _, label := range captionPattern.get().FindAllStringSubmatch(tag, -1) {
				shown += oneLine(tagPattern.get().ReplaceAllString(label[1], " ")) + " "
			}
		}
		return shown + strings.Repeat("\n", strings.Count(tag, "\n"))
	}))
}

func (r *reader) inlineText(block ast.Node) string {
	var plain strings.Builder
	_ = ast.Walk(block, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Text:
			if value := node.Segment.Value(r.source); node.IsRaw() {
				plain.Write(value)
			} else {
				plain.WriteString(html.UnescapeString(string(util.UnescapePunctuations(value))))
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				plain.WriteByte('\n')
			}
		case *ast.AutoLink:
			plain.Write(node.Label(r.source))
		case *ast.RawHTML:
			plain.WriteString(htmlText(r.joined(node.Segments)))
		}
		return ast.WalkContinue, nil
	})
	return plain.String()
}

// oneLine joins lines, and drops Unicode's tag characters: people cannot see them, but a model reads them.
func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if r >= 0xE0000 && r <= 0xE007F {
			return -1
		}
		return r
	}, text)), " ")
}

// maxTitle keeps a heading, which every passage beneath it repeats, from outgrowing them.
const maxTitle = 120
