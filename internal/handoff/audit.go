package handoff

import (
	"context"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/rules"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/manual"
	"github.com/handofflint/handofflint/internal/scene"
)

// workBytes is about what an audit and its report take for each layer.
const workBytes = 400

// Audited is a report with what it was made from. Render is nil unless the request had an image.
type Audited struct {
	Report *audit.Report
	Design *Design
	Render *scene.Render
}

// Audit lints a design. It never asks Figma for a render. It fills in the options that come from the design and the manual.
func (s *Service) Audit(ctx context.Context, request Request, options audit.Options) (*Audited, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	design, teamManual, err := s.gather(ctx, request)
	if err != nil {
		return nil, err
	}
	audited := &Audited{Design: design}
	if request.Image != nil {
		if audited.Design, err = design.oneFrame(); err != nil {
			return nil, err
		}
		if audited.Render, err = s.Render(ctx, audited.Design, request); err != nil {
			return nil, err
		}
	}
	if audited.Report, err = lint(ctx, audited.Design, audited.Render, teamManual, rules.All(), options); err != nil {
		return nil, err
	}
	return audited, nil
}

// gather loads what a request names. Whatever can be refused without Figma is refused first, to spare the quota.
func (s *Service) gather(ctx context.Context, request Request) (*Design, *manual.Manual, error) {
	if _, err := request.link(); err != nil {
		return nil, nil, err
	}
	teamManual, err := s.manualOf(ctx, request)
	if err != nil {
		return nil, nil, err
	}
	design, err := s.Load(ctx, request.Source)
	return design, teamManual, err
}

func lint(ctx context.Context, design *Design, render *scene.Render, teamManual *manual.Manual, chosen []*audit.Rule, options audit.Options) (*audit.Report, error) {
	if err := intake.Reserve(ctx, workBytes*int64(design.Scene.Count)); err != nil {
		return nil, err
	}
	options.FileKey, options.NodeID, options.Link = design.Link.FileKey, design.Link.NodeID, design.layerURL()
	if teamManual != nil {
		options.Manual = teamManual.Rules()
	}
	return audit.Run(ctx, design.Scene, render, chosen, options)
}
