package handoff

import (
	"context"

	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/preview"
)

// Preview draws a design's one frame from its JSON, as SVG.
func (s *Service) Preview(ctx context.Context, source Source) ([]byte, error) {
	design, err := s.Load(ctx, source)
	if err == nil {
		design, err = design.oneFrame()
	}
	if err == nil {
		err = intake.Reserve(ctx, layerBytes*int64(design.Scene.Count))
	}
	if err != nil {
		return nil, err
	}
	return preview.SVG(design.Frame()), nil
}
