package prototype

import (
	"context"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/vision"
)

// maxOutlineBytes is small because every turn reads the outline again.
const maxOutlineBytes = 24 << 10

// frame returns a Figma frame's outline and render. If only the render fails, it still returns the outline.
func (r *run) frame(ctx context.Context, link figma.Link) ([]gemini.Part, error) {
	notAFrame := apperr.New(apperr.Invalid, "The link names a file, a page or a section, not one frame", "In Figma, select the frame and choose Copy link to selection.")
	if link.NodeID == "" {
		return nil, notAFrame
	}
	design, err := r.Designs.Load(ctx, handoff.Source{FileKey: link.FileKey, NodeID: link.NodeID})
	if err != nil {
		return nil, err
	}
	frame := design.Frame()
	if frame == nil {
		return nil, notAFrame
	}
	parts := []gemini.Part{gemini.Text("The Figma frame " + link.URL() + ", as data. " + vision.OutlineLegend + "\n" + vision.Outline(frame, maxOutlineBytes))}
	render, err := r.Designs.Render(ctx, design, handoff.Request{})
	if err != nil {
		return parts, err
	}
	slices, err := vision.Slices(render)
	for _, slice := range slices {
		parts = append(parts, gemini.Media(slice.MIMEType, slice.Data))
	}
	return parts, err
}

// figmaLinks finds each frame or file that the text links to, once, whether bare or in Markdown.
func figmaLinks(text string) (links []figma.Link) {
	seen := map[figma.Link]bool{}
	text = strings.NewReplacer("](", " ", "[", " ", "<", " ", ">", " ", `"`, " ").Replace(text)
	for _, word := range strings.Fields(text) {
		word = strings.Trim(word, "()*_`'.,;:!?]")
		if link, err := figma.ParseLink(word); err == nil && !seen[link] {
			seen[link], links = true, append(links, link)
		}
	}
	return links
}
