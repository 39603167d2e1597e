package vision

import (
	"fmt"
	"math"
	"sort"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/guard/hijack"
	"github.com/handofflint/handofflint/internal/scene"
)

const (
	// OutlineBytes is the outline's budget in a review: about 30,000 tokens, or 1,200 layers.
	OutlineBytes = 96 << 10
	// maxCopy and maxName are in characters. The inspect tool shows more.
	maxCopy, maxName = 240, 60
	maxIndent        = 16
	withheld         = "[withheld: it addresses an AI model]"
)

// OutlineLegend explains an outline to a model.
const OutlineLegend = `One line per visible layer, indented under its parent: id, type, name, then x,y and width×height in pixels from the ` +
	`frame's top left corner. A text has says=, its copy, and its font. An icon or illustration is one line of the type ART.`

// Outline lists the visible layers of a frame within maxBytes. Past that, texts outlast shapes and outer layers
// outlast inner ones, and the last line counts what was left out. Names and copy are quoted, so that none can start a line.
func Outline(frame *scene.Layer, maxBytes int) string {
	text, _ := outline(frame, maxBytes)
	return text
}

// outline also lists the layers whose name or copy was withheld.
func outline(frame *scene.Layer, maxBytes int) (text string, withheldIDs []string) {
	type row struct {
		layer *scene.Layer
		depth int
		line  string
	}
	var rows []*row
	depths := map[*scene.Layer]int{frame.Parent: -1}
	for i, inside := 0, frame.Subtree(); i < len(inside); i++ {
		l := &inside[i]
		depths[l] = depths[l.Parent] + 1
		if l == frame || !l.Concealed && !l.InArt && !l.Chrome && !l.IsMask && (len(l.Kids) > 0 && !l.Art || !l.Unseen()) {
			rows = append(rows, &row{layer: l, depth: depths[l]})
		}
	}
	byWorth := append([]*row(nil), rows...)
	sort.SliceStable(byWorth, func(i, j int) bool {
		a, b := byWorth[i], byWorth[j]
		if leadsA, leadsB := a.layer.Text != nil || a.depth == 0, b.layer.Text != nil || b.depth == 0; leadsA != leadsB {
			return leadsA
		}
		return a.depth < b.depth
	})
	const leftOut = "(%d more layers were left out to save space)\n"
	left, room := len(rows), maxBytes-len(fmt.Sprintf(leftOut, len(rows)))
	for _, r := range byWorth {
		line := strings.Repeat(" ", int(math.Min(float64(r.depth), maxIndent))) + describe(r.layer, frame) + "\n"
		if room -= len(line); room < 0 {
			break
		}
		r.line = line
		left--
	}
	var lines strings.Builder
	for _, r := range rows {
		if lines.WriteString(r.line); strings.Contains(r.line, withheld) {
			withheldIDs = append(withheldIDs, r.layer.ID)
		}
	}
	if left > 0 {
		fmt.Fprintf(&lines, leftOut, left)
	}
	return lines.String(), withheldIDs
}

func describe(l, frame *scene.Layer) string {
	kind := l.Type
	if l.Art {
		kind = "ART"
	}
	parts := []string{bare(l.ID), bare(kind)}
	if l.Text == nil || !strings.HasPrefix(l.Text.Characters, strings.TrimSpace(l.Name)) {
		parts = append(parts, quote(l.Name, maxName))
	}
	parts = append(parts, fmt.Sprintf("%.0f,%.0f %.0f×%.0f", math.Round(l.Box.X-frame.Box.X)+0, math.Round(l.Box.Y-frame.Box.Y)+0, l.Box.W, l.Box.H))
	if l.Text != nil {
		style := &l.Text.Style
		parts = append(parts, "says="+quote(l.Text.Characters, maxCopy), quote(style.Family, maxName), audit.Number(style.Size)+"/"+audit.Number(style.Weight))
	}
	if len(l.Fills) > 0 && !l.Art {
		parts = append(parts, "fill="+paintName(l.Fills[len(l.Fills)-1]))
	}
	if l.Radius() > 0 && !l.Art {
		parts = append(parts, "radius="+audit.Number(l.Radius()))
	}
	if l.Layout != nil {
		parts = append(parts, "auto-layout")
	}
	return strings.Join(parts, " ")
}

// screened is a design's text as a model may see it: one line of at most limit characters, that gives no orders.
func screened(text string, limit int) string {
	if text = scene.Excerpt(text, limit); hijack.Check(text) != hijack.Clean {
		return withheld
	}
	return text
}

// quote also escapes the angle bracket, so that no text can close the tag around it.
func quote(text string, limit int) string {
	return strings.ReplaceAll(strconv.Quote(screened(text, limit)), "<", `\u003c`)
}

// bare leaves an id or a type as it is, unless a made-up file has put more in it than Figma would.
func bare(word string) string {
	const maxID = 200
	if len(word) <= maxID && strings.Trim(word, "0123456789:;I") == "" || len(word) <= maxName/2 && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" {
		return word
	}
	return quote(word, maxID)
}
