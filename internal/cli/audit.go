package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/report"
)

func (a *App) auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit DESIGN",
		Short: "Lint a design and score how ready it is to build",
		Long: "Lint a design and score how ready it is to build.\n\n" +
			"DESIGN is a Figma link, a saved JSON file, sample, or - for standard input.\n" +
			"It exits with 0 if the design passes, 1 if it does not, and 2 if the audit could not run.",
		Example: `  handofflint audit sample
  handofflint audit "https://www.figma.com/design/KEY/App?node-id=2-28" --manual DESIGN.md
  handofflint audit app.json --write-baseline
  handofflint audit app.json --baseline ` + defaultBaseline + ` --fail-on low --format markdown`,
		Args: withUsageHint(cobra.ExactArgs(1)),
	}
	flags := newAuditFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		job, err := flags.job()
		if err != nil {
			return err
		}
		return a.audit(command.Context(), args[0], job)
	}
	return command
}

func (a *App) audit(ctx context.Context, design string, job *auditJob) error {
	// A fault in the baseline should not cost a read of Figma.
	known, err := job.baseline.open(ctx)
	if err != nil {
		return err
	}
	service, request, err := a.request(ctx, design, job.image, job.manual)
	if err != nil {
		return err
	}
	request.NodeID = typedNodeID(job.node)
	stop := a.progress("Reading and auditing the design")
	audited, err := service.Audit(ctx, request, job.options)
	stop()
	if err != nil {
		return err
	}
	in := report.Input{Report: audited.Report, Scene: audited.Design.Scene, Gate: job.gate, Version: a.Version}
	if err := job.baseline.apply(known, in, job.options, a.Stderr); err != nil {
		return err
	}
	if audited.Render != nil {
		in.Render = audited.Render.Encoded
	}
	if request.Document != nil && design != "-" {
		in.Source = design
	}
	in.Terminal, in.Color = a.terminal()
	if err := job.format.Write(a.Stdout, in); err != nil {
		return err
	}
	if passed, why := job.gate.Verdict(in.Report); !passed {
		if job.format.Name != "text" {
			fmt.Fprintln(a.Stderr, why)
		}
		return errNotPassed
	}
	return nil
}

// terminal says whether a person reads standard output, and whether it may be coloured.
func (a *App) terminal() (terminal, color bool) {
	file, isFile := a.Stdout.(*os.File)
	terminal = isFile && isatty.IsTerminal(file.Fd())
	// A Windows console sets no TERM, and shows colour codes as text unless it is Windows Terminal.
	kind := strings.TrimSpace(a.Getenv("TERM") + a.Getenv("WT_SESSION"))
	return terminal, terminal && kind != "" && kind != "dumb" && a.Getenv("NO_COLOR") == ""
}
