package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"sort"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/golden"
)

const defaultDataset = "golden"

func (a *App) evalCommand() *cobra.Command {
	var record, verbose bool
	var only []string
	command := &cobra.Command{
		Use:   "eval [DIR]",
		Short: "Measure the review on screens whose faults are known",
		Long: "Measure the review on screens whose faults are known.\n\n" +
			"It replays each run in DIR (by default " + defaultDataset + ") through the real loop, tools and filter, with no key and no network,\n" +
			"and exits with 1 if precision or recall after the filter is under the dataset's thresholds.",
		Example: "  handofflint eval\n  handofflint eval add checkout.json --image checkout.png\n  handofflint eval --record --case checkout",
		Args:    withUsageHint(cobra.MaximumNArgs(1)),
	}
	format := choiceFlag(command, "format", "the scores' `FORMAT`", "text", "text", "json")
	command.Flags().BoolVar(&record, "record", false, "first ask the live model, and save one more run for each case")
	command.Flags().StringSliceVar(&only, "case", nil, "only the case of this `NAME`; may be repeated")
	command.Flags().BoolVarP(&verbose, "verbose", "v", false, "list the wrong findings and the missed faults")
	without := choiceFlag(command, "without", "switch off a `CHECK`, to see what it is worth", "", factcheck.Switches()...)
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		dataset, err := golden.Open(ctx, append(args, defaultDataset)[0])
		if err == nil {
			err = dataset.Keep(only)
		}
		if err == nil && record {
			err = a.record(ctx, dataset)
		}
		if err != nil {
			return err
		}
		evaluation, err := dataset.Evaluate(ctx, factcheck.Check(without.value))
		if err != nil {
			return err
		}
		if format.value == "json" {
			err = a.printJSON(evaluation)
		} else {
			err = writeEvaluation(a.Stdout, evaluation, verbose)
		}
		if err == nil && !evaluation.Passed {
			return errNotPassed
		}
		return err
	}
	command.AddCommand(a.evalAddCommand())
	return command
}

func (a *App) record(ctx context.Context, dataset *golden.Dataset) error {
	model, err := a.model()
	if err == nil {
		err = model.Check()
	}
	if err != nil {
		return err
	}
	for i, c := range dataset.Cases {
		stop := a.progress(fmt.Sprintf("Recording %s, case %d of %d", apperr.Printable(c.Name), i+1, len(dataset.Cases)))
		err := c.Record(ctx, model)
		if stop(); err != nil {
			return err
		}
	}
	return nil
}

func writeEvaluation(w io.Writer, e *golden.Evaluation, verbose bool) error {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "Precision / recall\tRuns\tBefore the filter\tAfter the filter\tWith measured findings")
	for _, s := range append(e.Cases[:len(e.Cases):len(e.Cases)], e.Totals...) {
		if s.Case == "" {
			s.Case = "Total"
		}
		fmt.Fprintf(table, "%s\t%d %s\t%s\t%s\t%s\n", apperr.Printable(s.Case), s.Runs, s.Origin, rates(s.Before), rates(s.After), rates(s.Review))
	}
	table.Flush()
	out.WriteString("\n")
	for i := 0; verbose && i < len(e.Cases); i++ {
		s := e.Cases[i]
		for _, wrong := range s.Wrong {
			fmt.Fprintln(&out, apperr.Printable("Wrong in "+s.Case+", on "+wrong))
		}
		for _, missed := range s.Missed {
			fmt.Fprintln(&out, apperr.Printable("Missed in "+s.Case+", on "+missed))
		}
	}
	for _, total := range e.Totals {
		fmt.Fprintf(&out, "Of %d %s claims, the filter kept %d%s.\n", total.Before.Findings, total.Origin, total.After.Findings, droppedBy(total.Dropped))
		if total.Origin == golden.Scripted {
			out.WriteString("Scripted runs measure the pipeline, not a model.\n")
		}
	}
	if len(e.Unrun) > 0 {
		fmt.Fprintf(&out, "Not scored, for want of a run: %s. Record one with --record.\n", apperr.Printable(strings.Join(e.Unrun, ", ")))
	}
	verdict := "Passed"
	if !e.Passed {
		verdict = "Failed"
	}
	fmt.Fprintf(&out, "%s: after the filter, the dataset asks for %s precision and %s recall.\n", verdict, percent(e.Thresholds.Precision), percent(e.Thresholds.Recall))
	_, err := io.WriteString(w, out.String())
	return err
}

// rates shows a dash where there was nothing to count.
func rates(t golden.Tally) string {
	precision, recall := percent(t.Rates().Precision), percent(t.Rates().Recall)
	if t.Findings == 0 {
		precision = "-"
	}
	if t.Faults == 0 {
		recall = "-"
	}
	return fmt.Sprintf("%4s / %4s", precision, recall)
}

// percent rounds down, so that a rate under its threshold never looks equal to it.
func percent(share float64) string { return fmt.Sprintf("%.0f%%", math.Floor(100*share+1e-9)) }

func droppedBy(counts map[string]int) string {
	var reasons []string
	for reason, count := range counts {
		reasons = append(reasons, fmt.Sprint(reason, " ", count))
	}
	if sort.Strings(reasons); len(reasons) == 0 {
		return ""
	}
	return " (dropped: " + strings.Join(reasons, ", ") + ")"
}
