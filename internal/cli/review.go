package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/report"
	"github.com/handofflint/handofflint/internal/settings"
	"github.com/handofflint/handofflint/internal/vision"
)

// frameFlags say which frame of DESIGN a model looks at, and with what.
type frameFlags struct {
	node, image, manual string
	profile             *choice
}

func newFrameFlags(command *cobra.Command) *frameFlags {
	f, flags := new(frameFlags), command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.node, "node", "", nodeFlagUsage)
	flags.StringVar(&f.image, "image", "", "the frame's render, as a `PNG` or JPEG; Figma renders a link by itself")
	flags.StringVar(&f.manual, "manual", "", "the team's `MANUAL` for the model to search: a Markdown file or a link")
	f.profile = choiceFlag(command, "profile", "the `KIND` of screen", vision.DefaultProfile, vision.Profiles()...)
	_ = command.MarkFlagFilename("image", "png", "jpg", "jpeg")
	_ = command.MarkFlagFilename("manual", "md", "markdown")
	return f
}

func (a *App) reviewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "review DESIGN",
		Short: "Have a model look at one frame, and fact-check what it says",
		Long: "Have a model look at one frame, and fact-check what it says.\n\n" +
			"DESIGN is a Figma link to a frame, a saved JSON file, sample, or - for standard input. The model needs GEMINI_API_KEY\n" +
			"and a render; without them the review is what can be measured from the file, and says so.",
		Example: `  handofflint review sample
  handofflint review "https://www.figma.com/design/KEY/App?node-id=2-28" --profile mobile-app --manual DESIGN.md
  handofflint review checkout.json --image checkout.png --format json`,
		Args: withUsageHint(cobra.ExactArgs(1)),
	}
	format := choiceFlag(command, "format", "the review's `FORMAT`", "text", "text", "json")
	frame := newFrameFlags(command)
	reviewer := choiceFlag(command, "reviewer", "the `REVIEWER`", handoff.ReviewerAuto, handoff.ReviewerAuto, vision.ReviewerGemini, vision.ReviewerStructure)
	failOn := choiceFlag(command, "fail-on", "exit with 1 on a finding with this `VERDICT`", "none", "none", finding.Confirmed, "any")
	load := settingsFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		s, err := load()
		if err != nil {
			return err
		}
		if !command.Flags().Changed("manual") {
			frame.manual = string(s.Manual)
		}
		review, err := a.review(command.Context(), args[0], frame, reviewer.value, s)
		if err != nil {
			return err
		}
		if _, colored := a.terminal(); format.value == "text" {
			err = report.WriteReview(a.Stdout, review, colored)
		} else if err = a.printJSON(review); review.Note != "" {
			fmt.Fprintln(a.Stderr, review.Note)
		}
		for _, e := range review.Enrichments {
			if err == nil && (failOn.value == "any" || failOn.value == e.Verdict) {
				return errNotPassed
			}
		}
		return err
	}
	return command
}

func (a *App) review(ctx context.Context, design string, frame *frameFlags, reviewer string, s *settings.Settings) (vision.Review, error) {
	options, err := s.AuditOptions()
	if err != nil {
		return vision.Review{}, err
	}
	// The frame was asked for by name, ready or not.
	options.ReadyForDev = false
	model, err := a.model()
	if err != nil {
		return vision.Review{}, err
	}
	service, request, err := a.request(ctx, design, frame.image, frame.manual)
	if err != nil {
		return vision.Review{}, err
	}
	request.NodeID = typedNodeID(frame.node)
	stop := a.progress("Reading the design")
	defer func() { stop() }()
	return service.Review(ctx, request, handoff.ReviewOptions{
		Model: model, Profile: frame.profile.value, Reviewer: reviewer, Audit: &options,
		OnEvent: func(event agent.Event) {
			if event.Kind == agent.StepStart {
				stop()
				stop = a.progress(fmt.Sprintf("%s is looking, turn %d of at most %d", model.Model, event.Turn, vision.MaxTurns))
			}
		},
	})
}
