package handoff

import (
	"context"
	"strings"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/rules"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/vision"
)

// ReviewerAuto is the model when it can run, and otherwise the structure alone.
const ReviewerAuto = "auto"

// ReviewOptions steer a review. The zero value reviews the structure.
type ReviewOptions struct {
	Model gemini.Client
	// Profile and Reviewer are empty for their defaults.
	Profile, Reviewer string
	// Audit steers the rules behind the measured findings. It is nil for the defaults.
	Audit *audit.Options
	// OnEvent hears of each turn and tool call.
	OnEvent func(agent.Event)
	// Admit, if set, is asked before a model review spends anything. What it returns is called at the end.
	Admit func() (leave func(), err error)
	// Without switches one fact-check off, to show what it is worth.
	Without factcheck.Check
}

func (o *ReviewOptions) check() error {
	if o.Reviewer == "" {
		o.Reviewer = ReviewerAuto
	}
	if o.Audit == nil {
		defaults := audit.DefaultOptions()
		o.Audit = &defaults
	}
	if err := audit.OneOf("reviewer", o.Reviewer, ReviewerAuto, vision.ReviewerGemini, vision.ReviewerStructure); err != nil {
		return err
	}
	return vision.CheckProfile(o.Profile)
}

// Review judges one frame by eye, and keeps what survives the fact-checks.
func (s *Service) Review(ctx context.Context, request Request, options ReviewOptions) (vision.Review, error) {
	if err := s.checkReview(&request, &options); err != nil {
		return vision.Review{}, err
	}
	design, teamManual, err := s.gather(ctx, request)
	if err == nil {
		design, err = design.oneFrame()
	}
	if err != nil {
		return vision.Review{}, err
	}
	note, err := whyNoModel(design, request, options)
	if err != nil {
		return vision.Review{}, err
	}
	in := vision.Input{
		Scene: design.Scene, Rules: vision.VisualRules(rules.All()), Manual: teamManual, Link: design.layerURL(),
		Profile: options.Profile, OnEvent: options.OnEvent, Without: options.Without,
	}
	if note == "" && options.Admit != nil {
		leave, err := options.Admit()
		if err != nil {
			return vision.Review{}, err
		}
		defer leave()
	}
	// A render in hand is checked even when no model will see it: it may be of another frame.
	if note == "" || request.Image != nil {
		if in.Render, err = s.Render(ctx, design, request); err != nil {
			return vision.Review{}, err
		}
	}
	report, err := lint(ctx, design, in.Render, teamManual, in.Rules, *options.Audit)
	if err != nil {
		return vision.Review{}, err
	}
	if in.Findings = report.Findings; note != "" {
		return vision.Structure(in, note), nil
	}
	if in.Slices, err = s.slices(ctx, in.Render); err != nil {
		return vision.Review{}, err
	}
	return vision.Run(ctx, options.Model, in)
}

// checkReview refuses what it can without reading anything, and fills in the defaults.
func (s *Service) checkReview(request *Request, options *ReviewOptions) error {
	link, err := request.link()
	if err != nil {
		return err
	}
	if request.inFigma(link) && link.NodeID == "" {
		return missingNode("A review is of one frame, not of a whole file.")
	}
	if link.FileKey == sample.Key && strings.HasSuffix(request.ImageURL, SampleImagePath) {
		// Init gave this link to the server's own copy.
		request.ImageURL = ""
	}
	if request.ImageURL != "" {
		if err := s.config.Guard.ImageURL(request.ImageURL); err != nil {
			return err
		}
	}
	if err := options.check(); err != nil {
		return err
	}
	if options.Reviewer == vision.ReviewerGemini || options.Reviewer == ReviewerAuto && options.Model.Ready() {
		return options.Model.Check()
	}
	return nil
}

// whyNoModel is the note of a review that goes without the model, or empty if the model runs.
func whyNoModel(design *Design, request Request, options ReviewOptions) (string, error) {
	const (
		measuredOnly = " These findings were measured from the file alone."
		giveRender   = "Give one with imageUrl, or with --image on the command line."
	)
	hasRender := request.Image != nil || request.ImageURL != "" || design.remote != nil || design.isWholeSample()
	switch {
	case options.Reviewer == vision.ReviewerStructure:
		return "No model ran, because the structure reviewer was asked for." + measuredOnly, nil
	case !options.Model.Ready():
		return "No model ran, because there is no Gemini key (GEMINI_API_KEY)." + measuredOnly, nil
	case hasRender:
		return "", nil
	case options.Reviewer == vision.ReviewerGemini:
		return "", apperr.New(apperr.Invalid, "The saved design has no render for the model to look at", giveRender)
	}
	return "No model ran, because the saved design has no render. " + giveRender + measuredOnly, nil
}

// Verify fact-checks claims from any model, and adds no findings of its own.
func (s *Service) Verify(ctx context.Context, source Source, claims []finding.Claim) (factcheck.Result, error) {
	design, err := s.Load(ctx, source)
	if err != nil {
		return factcheck.Result{}, err
	}
	return factcheck.Filter{Link: design.layerURL()}.Verify(design.Scene, claims), nil
}
