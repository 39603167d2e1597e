package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/manual"
)

func (a *App) manualCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "manual",
		Short: "Search, screen or read the rules of a design manual",
		Long:  "Search, screen or read the rules of a design manual.\n\nMANUAL is a Markdown file, a link to one, or - for standard input.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	search := manualSubcommand("search MANUAL QUERY", "Show the three passages that best answer a query", cobra.MinimumNArgs(2), a.searchManual)
	search.Example = `  handofflint manual search DESIGN.md "CTA colour"`
	command.AddCommand(
		search,
		manualSubcommand("check MANUAL", "Screen a manual for lines that try to command the model", cobra.ExactArgs(1), a.checkManual),
		manualSubcommand("rules MANUAL", "List the rules that a manual states and an audit can enforce", cobra.ExactArgs(1), a.listManualRules),
	)
	return command
}

func manualSubcommand(use, short string, count cobra.PositionalArgs, run func(ctx context.Context, args []string, asJSON bool) error) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: withUsageHint(count)}
	format := choiceFlag(command, "format", "output format", "text", "text", "json")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return run(command.Context(), args, format.value == "json")
	}
	return command
}

// manualBytes reads MANUAL: a link, a file, or - for standard input.
func (a *App) manualBytes(ctx context.Context, source string) ([]byte, error) {
	if strings.Contains(source, "://") {
		return guard.New(a.Getenv("HANDOFFLINT_TRUSTED_HOSTS")).FetchManual(ctx, source)
	}
	unreadable := func(err error) error {
		return apperr.New(apperr.Invalid, "Cannot read the manual: "+apperr.Printable(err.Error()),
			"Give a Markdown file, or a link that starts with https://.")
	}
	input := a.Stdin
	if source != "-" {
		file, err := os.Open(source)
		if err != nil {
			return nil, unreadable(err)
		}
		defer file.Close()
		input = file
	}
	// One byte past the limit is enough for manual.Parse to refuse it.
	content, err := io.ReadAll(io.LimitReader(input, guard.MaxManualBytes+1))
	if err != nil {
		return nil, unreadable(err)
	}
	return content, nil
}

func (a *App) openManual(ctx context.Context, source string) (*manual.Manual, error) {
	content, err := a.manualBytes(ctx, source)
	if err != nil {
		return nil, err
	}
	book, err := manual.Parse(content)
	if err == nil && len(book.Stripped()) > 0 {
		fmt.Fprintln(a.Stderr, strippedNote(book.Stripped()))
	}
	return book, err
}

func strippedNote(lines []int) string {
	return "Lines left out because they may address the model: " + strings.ReplaceAll(strings.Trim(fmt.Sprint(lines), "[]"), " ", ", ") + "."
}

func (a *App) searchManual(ctx context.Context, args []string, asJSON bool) error {
	source, query := args[0], strings.Join(args[1:], " ")
	if err := guard.Query(query); err != nil {
		return err
	}
	book, err := a.openManual(ctx, source)
	if err != nil {
		return err
	}
	results := book.Search(query)
	if asJSON {
		return a.printJSON(map[string]interface{}{"results": results})
	}
	if len(results) == 0 {
		fmt.Fprintln(a.Stdout, "No passage matches. Try other words.")
	}
	for i, result := range results {
		if i > 0 {
			fmt.Fprintln(a.Stdout)
		}
		fmt.Fprintln(a.Stdout, strings.TrimSpace(fmt.Sprintf("%s (line %d)", apperr.Printable(result.Heading), result.Line)))
		for _, line := range strings.Split(result.Text, "\n") {
			fmt.Fprintln(a.Stdout, " ", apperr.Printable(line))
		}
	}
	return nil
}

func (a *App) checkManual(ctx context.Context, args []string, asJSON bool) error {
	content, err := a.manualBytes(ctx, args[0])
	if err != nil {
		return err
	}
	book, refusal := manual.Parse(content)
	result := struct {
		guard.Verdict
		Stripped []int `json:"stripped"`
	}{guard.VerdictOf(refusal), []int{}}
	if result.OK {
		result.Stripped = book.Stripped()
	}
	switch {
	case asJSON:
		err = a.printJSON(result)
	case !result.OK:
		fmt.Fprintf(a.Stdout, "Refused: %s\n  %s\n", result.Error, result.Hint)
	case len(result.Stripped) > 0:
		fmt.Fprintln(a.Stdout, "Accepted.", strippedNote(result.Stripped))
	default:
		fmt.Fprintln(a.Stdout, "Accepted, with no line left out.")
	}
	if err == nil && !result.OK {
		return errNotPassed
	}
	return err
}

func (a *App) listManualRules(ctx context.Context, args []string, asJSON bool) error {
	book, err := a.openManual(ctx, args[0])
	if err != nil {
		return err
	}
	rules := book.Rules()
	if asJSON {
		return a.printJSON(map[string]interface{}{"rules": rules})
	}
	if len(rules) == 0 {
		fmt.Fprintln(a.Stdout, `The manual states no rule that can be checked. A line such as "All spacing is a multiple of 8px" does.`)
	}
	for _, rule := range rules {
		fmt.Fprintf(a.Stdout, "%-17s line %-5d %s\n", rule.Name, rule.Line, apperr.Printable(rule.Describe()))
	}
	return nil
}
