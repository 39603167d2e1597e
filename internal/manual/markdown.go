package manual

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark takes quadratic time on some markup that no author writes. Past these bounds it is read as plain text.
const (
	maxNesting = 32
	// maxMarks is for each kind of inline markup in one paragraph. A "[" or "<" that opens nothing counts as falseStartMarks.
	maxMarks        = 512
	falseStartMarks = 16
	// maxDefinitions is for link definitions with no blank line between them.
	maxDefinitions = 1000
)

func parseMarkdown(source []byte) ast.Node {
	blocks, inlines := parser.DefaultBlockParsers(), parser.DefaultInlineParsers()
	for i, p := range blocks {
		if block := p.Value.(parser.BlockParser); block != parser.NewListItemParser() && block != parser.NewParagraphParser() {
			blocks[i].Value = shallowBlocks{block}
		}
	}
	for i, p := range inlines {
		inlines[i].Value = &impatientInlines{InlineParser: p.Value.(parser.InlineParser)}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(
			util.Prioritized(fewDefinitions{parser.LinkReferenceParagraphTransformer}, 1),
			util.Prioritized(filledTables{extension.NewTableParagraphTransformer()}, 2)),
	).Parse(text.NewReader(source))
}

// shallowBlocks opens no block deeper than maxNesting.
type shallowBlocks struct{ parser.BlockParser }

func (p shallowBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for outer := parent; outer != nil; outer = outer.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// impatientInlines gives up on a paragraph after maxMarks, since each mark may scan the whole paragraph.
type impatientInlines struct {
	parser.InlineParser
	marks int
}

func (p *impatientInlines) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	if p.marks >= maxMarks {
		return nil
	}
	node := p.InlineParser.Parse(parent, reader, pc)
	if node == nil {
		p.marks += falseStartMarks
	} else {
		p.marks++
	}
	return node
}

// CloseBlock is called at the end of each paragraph.
func (p *impatientInlines) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	p.marks = 0
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, pc)
	}
}

// fewDefinitions skips a paragraph of more than maxDefinitions lines.
type fewDefinitions struct{ parser.ParagraphTransformer }

func (t fewDefinitions) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if node.Lines().Len() <= maxDefinitions {
		t.ParagraphTransformer.Transform(node, reader, pc)
	}
}

// filledTables skips a table whose short rows would be padded with more cells than its source could hold.
type filledTables struct{ parser.ParagraphTransformer }

func (t filledTables) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	columns, size := 0, 0
	for i := 0; i < node.Lines().Len(); i++ {
		line := node.Lines().At(i)
		size += line.Len()
		if borders := bytes.Count(line.Value(reader.Source()), []byte("|")); borders > columns {
			columns = borders
		}
	}
	if columns > 0 && 2*(columns-1)*node.Lines().Len() <= size {
		t.ParagraphTransformer.Transform(node, reader, pc)
	}
}
