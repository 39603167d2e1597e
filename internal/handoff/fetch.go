package handoff

import (
	"bytes"
	"context"
	"fmt"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/scene"
)

// Fetched is a design to save for offline use.
type Fetched struct {
	Design *Design
	JSON   []byte
	// Image is nil unless the design is one frame. If its render failed, RenderErr says why.
	Image     []byte
	RenderErr error
}

// Fetch returns Figma's JSON for a design, with the file's key added so that its findings still link to Figma.
func (s *Service) Fetch(ctx context.Context, source Source, withRender bool) (*Fetched, error) {
	link, err := source.link()
	fetched := new(Fetched)
	switch {
	case err != nil:
	case source.inFigma(link):
		fetched.Design, fetched.JSON, err = s.access(source.FigmaToken, link.FileKey).fetch(ctx, link)
	case source.Document == nil:
		fetched.JSON = sample.JSON()
		fetched.Design, err = s.Load(ctx, Source{FileKey: sample.Key})
	default:
		err = apperr.New(apperr.Invalid, "This design is already saved", "Give a Figma link.")
	}
	if err != nil {
		return nil, err
	}
	if withRender && fetched.Design.Frame() != nil {
		var render *scene.Render
		if render, fetched.RenderErr = s.Render(ctx, fetched.Design, Request{}); render != nil {
			fetched.Image = render.Encoded
		}
	}
	return fetched, nil
}

func (a *access) fetch(ctx context.Context, link figma.Link) (*Design, []byte, error) {
	said, err := a.check(ctx)
	if err != nil {
		return nil, nil, err
	}
	var cached *figma.File
	var cachedData []byte
	file, data, err := a.readUnless(ctx, link.NodeID, said, func(version string) (hit bool, err error) {
		cached, cachedData, err = a.stored(ctx, link.NodeID, version)
		return cached != nil, err
	})
	if err != nil {
		return nil, nil, err
	}
	if file == nil {
		file, data = cached, cachedData
	}
	keyed := bytes.Replace(data, []byte("{"), []byte(fmt.Sprintf(`{"fileKey":%q,`, link.FileKey)), 1)
	return &Design{Scene: scene.New(file), Link: link, remote: a}, keyed, nil
}
