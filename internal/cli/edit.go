package cli

import (
	"context"
	"fmt"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/edit"
	"github.com/handofflint/handofflint/internal/edit/proxy"
	"github.com/handofflint/handofflint/internal/edit/window"
	"github.com/handofflint/handofflint/internal/publish"
)

// defaultEditPort stays the same from run to run, so that the app keeps what it stores in the browser.
const defaultEditPort = 4180

type editFlags struct {
	app, request, findings string
	port                   int
	publish                bool
}

func (a *App) editCommand() *cobra.Command {
	var flags editFlags
	command := &cobra.Command{
		Use:   "edit",
		Short: "Change the app's interface with a guarded coding agent",
		Long: "Changes the interface of the app in this repository, and publishes the change as a pull request.\n" +
			"The agent cannot read secrets, write anything but interface source, or run anything but lint and build.",
		Example: "  handofflint edit --app http://localhost:3000\n" +
			"  handofflint edit --request \"Make the checkout button quieter\" --publish\n" +
			"  handofflint edit --findings audit.json",
		Args: cobra.NoArgs,
	}
	command.Flags().StringVar(&flags.app, "app", "", "add the chat window to the development server at this `URL`")
	command.Flags().IntVar(&flags.port, "port", defaultEditPort, "the loopback port on which --app shows the app (0 takes a free one)")
	command.Flags().StringVar(&flags.request, "request", "", "make the change that this `TEXT` asks for")
	command.Flags().StringVar(&flags.findings, "findings", "", "mend the findings in this JSON `FILE` of an audit or a review (- is standard input)")
	command.Flags().BoolVar(&flags.publish, "publish", false, "open a pull request with the change")
	loadSettings := settingsFlag(command)

	command.RunE = func(command *cobra.Command, _ []string) error {
		// Closing the terminal cancels a run too, so that its files are put back.
		ctx, stop := signal.NotifyContext(command.Context(), syscall.SIGHUP)
		defer stop()
		if err := flags.check(); err != nil {
			return err
		}
		team, err := loadSettings()
		if err != nil {
			return err
		}
		config, err := a.editConfig(ctx, team)
		if err != nil {
			return err
		}
		if flags.app != "" {
			return a.editInBrowser(ctx, config, flags)
		}
		return a.editOnce(ctx, config, flags)
	}
	return command
}

func (f editFlags) check() error {
	hasRequest := strings.TrimSpace(f.request) != "" || f.findings != ""
	switch {
	case f.app == "" && !hasRequest:
		return apperr.New(apperr.Invalid, "Say what to edit", "Give --app URL for the chat window, or --request TEXT or --findings FILE for one change.")
	case f.app != "" && (hasRequest || f.publish):
		return apperr.New(apperr.Invalid, "--app cannot be combined with --request, --findings or --publish", "With --app, ask and publish in the window.")
	}
	return nil
}

func (a *App) editInBrowser(ctx context.Context, config edit.Config, flags editFlags) error {
	app, err := proxy.ParseApp(flags.app)
	if err != nil {
		return err
	}
	if err := proxy.Reach(ctx, app); err != nil {
		return err
	}
	// Said now, because the window's changes cannot be published from a later run.
	if _, err := publish.New(ctx, config.Root, a.Getenv); err != nil {
		fmt.Fprintf(a.Stderr, "Publish will not work: %v. %s\n", err, apperr.From(err).Hint)
	}
	session := edit.NewSession(config)
	server, err := window.Listen(app, flags.port, session)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.Stdout, "Open %s to edit the app. Press Ctrl-C to stop.\n", server.URL())
	err = server.Serve(ctx)
	if session.State().CanPublish {
		fmt.Fprintln(a.Stderr, "Changes that were not published stay in your files; `git status` lists them.")
	}
	return err
}

func (a *App) editOnce(ctx context.Context, config edit.Config, flags editFlags) (err error) {
	request := edit.Request{Text: flags.request}
	if flags.findings != "" {
		if request.Faults, err = a.readFaults(ctx, flags.findings); err != nil {
			return err
		}
		if len(request.Faults) == 0 && strings.TrimSpace(request.Text) == "" {
			fmt.Fprintln(a.Stdout, "There are no findings to mend.")
			return nil
		}
	}
	if flags.publish { // fail before the model is paid
		if _, err := publish.New(ctx, config.Root, a.Getenv); err != nil {
			return err
		}
	}

	session := edit.NewSession(config)
	exchange, err := session.Ask(ctx, request)
	if err != nil {
		if len(exchange.Calls) > 0 && !exchange.LeftBehind {
			fmt.Fprintln(a.Stderr, "The run stopped, and your files are as they were.")
		}
		return err
	}
	for _, file := range exchange.Files {
		fmt.Fprint(a.Stdout, forTerminal(file.Diff))
	}
	if exchange.Summary != "" {
		fmt.Fprintln(a.Stdout, forTerminal(exchange.Summary))
	}
	fmt.Fprintf(a.Stderr, "Files changed: %d. Tokens used: %d.\n", len(exchange.Files), exchange.Tokens)
	switch {
	case !flags.publish:
		return nil
	case len(exchange.Files) == 0:
		fmt.Fprintln(a.Stderr, "There is nothing to publish.")
		return errNotPassed
	}
	pull, err := session.Publish(ctx)
	if err != nil {
		fmt.Fprintln(a.Stderr, "The change was not published, and stays in your files.")
		return err
	}
	fmt.Fprintf(a.Stdout, "Published %s as %s\n", pull.Branch, apperr.Printable(pull.URL))
	return nil
}

func (a *App) readFaults(ctx context.Context, file string) ([]edit.Fault, error) {
	var text []byte
	var err error
	if file == "-" {
		text, err = edit.FindingsLimit().ReadText(ctx, a.Stdin, sizeOf(a.Stdin))
	} else {
		text, err = edit.FindingsLimit().ReadFile(ctx, file)
	}
	if err != nil {
		return nil, err
	}
	findings, err := edit.ParseFindings(text)
	if findings.Screened > 0 {
		fmt.Fprintf(a.Stderr, "Findings left out because their text addresses the model: %d.\n", findings.Screened)
	}
	if findings.Deferred > 0 {
		fmt.Fprintf(a.Stderr, "This run takes the worst %d findings, and leaves %d.\n", len(findings.Faults), findings.Deferred)
	}
	return findings.Faults, err
}

// forTerminal keeps the lines and tabs of a model's text, and none of its other control characters.
func forTerminal(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || apperr.Printable(string(r)) == string(r) {
			return r
		}
		return -1
	}, text)
}
