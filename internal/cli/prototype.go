package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/gemini"
	"github.com/handofflint/handofflint/internal/git"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/prototype"
	"github.com/handofflint/handofflint/internal/publish"
	"github.com/handofflint/handofflint/internal/settings"
)

func (a *App) prototypeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "prototype",
		Short: "Turn an idea in a GitHub issue into a draft pull request with a preview",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(a.prototypeInitCommand(), a.prototypeSubmitCommand(), a.prototypeRunCommand())
	return command
}

// prototypeModel has the pipeline's own key or none: never the shared key, nor the transport's credentials.
func (a *App) prototypeModel() (gemini.Client, error) {
	model, err := a.model()
	model.Key, model.Keyless = strings.TrimSpace(a.Getenv(prototype.KeyVariable)), false
	return model, err
}

// gitHub needs no clone: outside one there is no origin, and GITHUB_REPOSITORY names the repository.
func (a *App) gitHub(ctx context.Context) (*publish.GitHub, error) {
	return publish.NewGitHub(a.Getenv, publish.Git{}.OriginURL(ctx))
}

func (a *App) prototypeInitCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:   "init",
		Short: "Write the issue template and the GitHub Actions workflow",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			repo, err := git.Open(command.Context(), ".")
			if err != nil {
				return err
			}
			model, err := a.model()
			if err != nil {
				return err
			}
			written, err := prototype.Init(repo.Dir, a.Version, model.Model, force)
			if err != nil {
				return err
			}
			fmt.Fprintln(a.Stdout, "Wrote", strings.Join(written, " and "))
			fmt.Fprintf(a.Stderr, `Next, commit both to the default branch. Then, on GitHub:
  1. Create the label %q: a template can only add a label that exists.
  2. Add the Actions secret %s, and FIGMA_ACCESS_TOKEN if briefs will link to Figma.
  3. Under Settings, Actions, General, allow GitHub Actions to create pull requests.
  4. Protect the default branch with an engineer's review: authors need write access, which could otherwise merge.
`, prototype.Label, prototype.KeyVariable)
			return nil
		},
	}
	command.Flags().BoolVar(&force, "force", false, "replace the files if they differ")
	return command
}

type idea struct {
	voice, text, title string
	dryRun             bool
}

func (a *App) prototypeSubmitCommand() *cobra.Command {
	var given idea
	command := &cobra.Command{
		Use:     "submit (--voice FILE | --text TEXT)",
		Short:   "Show an idea's brief, and file it as a labelled issue",
		Example: "  handofflint prototype submit --voice idea.m4a\n  handofflint prototype submit --text \"Gift cards. Buy one in two taps.\"",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return a.submitIdea(command.Context(), given) },
	}
	command.Flags().StringVar(&given.voice, "voice", "", "a recording of the idea, which Gemini writes up")
	command.Flags().StringVar(&given.text, "text", "", "the idea in writing, or - for standard input")
	command.Flags().StringVar(&given.title, "title", "", "the issue's title (default: taken from the brief)")
	command.Flags().BoolVar(&given.dryRun, "dry-run", false, "show the brief, and file nothing")
	return command
}

func (a *App) submitIdea(ctx context.Context, given idea) (err error) {
	if (given.voice == "") == (given.text == "") {
		return apperr.New(apperr.Invalid, "Give the idea with either --voice or --text", `For example: handofflint prototype submit --text "Gift cards in two taps"`)
	}
	var hub *publish.GitHub
	if !given.dryRun {
		if hub, err = a.gitHub(ctx); err != nil { // before the model is paid
			return err
		}
	}
	brief, err := a.brief(ctx, given)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.Stdout, "%s\n\n%s\n\n", brief.Title, brief.Body)
	if given.dryRun {
		fmt.Fprintln(a.Stderr, "Dry run: no issue was filed.")
		return nil
	}
	issue, err := hub.FileIssue(ctx, brief.Title, brief.Body, prototype.Label)
	if err != nil {
		return err
	}
	fmt.Fprintln(a.Stdout, "Filed", apperr.Printable(issue.URL))
	if !issue.Labelled {
		fmt.Fprintln(a.Stderr, "GitHub dropped the label, so no prototype will be built. That takes write access to", hub.Repository()+".")
		return errNotPassed
	}
	return nil
}

func (a *App) brief(ctx context.Context, given idea) (prototype.Brief, error) {
	if given.voice != "" {
		model, err := a.prototypeModel()
		if err != nil {
			return prototype.Brief{}, err
		}
		return prototype.Transcribe(ctx, model, given.title, given.voice)
	}
	if given.text == "-" {
		text, err := intake.Limit{What: "The brief", Bytes: intake.MB, Hint: "Split it into several ideas."}.ReadText(ctx, a.Stdin, -1)
		if err != nil {
			return prototype.Brief{}, err
		}
		given.text = string(text)
	}
	return prototype.NewBrief(given.title, given.text)
}

func (a *App) prototypeRunCommand() *cobra.Command {
	var eventFile string
	var dryRun bool
	command := &cobra.Command{
		Use:   "run --event FILE",
		Short: "Answer one issues event, as the workflow does",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.runPrototype(command.Context(), eventFile, dryRun)
		},
	}
	command.Flags().StringVar(&eventFile, "event", "", "the event's JSON (default: $GITHUB_EVENT_PATH)")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "do everything but push and post; the model is still paid")
	return command
}

func (a *App) runPrototype(ctx context.Context, eventFile string, dryRun bool) error {
	if eventFile == "" {
		eventFile = a.Getenv("GITHUB_EVENT_PATH")
	}
	event, err := prototype.ReadEvent(ctx, eventFile)
	if err != nil {
		return err
	}
	if why := event.Ignored(); why != "" {
		fmt.Fprintf(a.Stdout, "Nothing to do: %s.\n", why)
		return nil
	}
	hub, err := a.gitHub(ctx)
	if err != nil {
		return err
	}
	passed, err := prototype.Pipeline{
		GitHub: hub, Configure: a.prototypeConfig, RunID: a.Getenv("GITHUB_RUN_ID"), DryRun: dryRun, Out: a.Stdout, Log: a.Stderr,
	}.Run(ctx, event)
	if err == nil && !passed {
		return errNotPassed
	}
	return err
}

func (a *App) prototypeConfig(root string) (prototype.Config, error) {
	team, err := settings.Find(root)
	if err != nil {
		return prototype.Config{}, err
	}
	model, err := a.prototypeModel()
	return prototype.Config{
		Prototype: team.Prototype.WithDefaults(), Manual: string(team.Manual), Model: model, Designs: handoff.New(a.serviceConfig()),
		SecretPatterns: team.Edit.Secrets.From("."), Credentials: a.credentials(),
	}, err
}
