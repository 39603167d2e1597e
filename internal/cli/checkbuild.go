package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/buildcheck"
)

func (a *App) checkBuildCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check-build DIR",
		Short: "Fail a production build that holds the editing window",
		Long: "Reads every file of a build, source maps and gzip files included, and exits 1 if one holds the marker\n" +
			"of the window that `handofflint edit --app` adds. A missing, empty or unreadable build exits 2.",
		Example: "  npm run build && handofflint check-build dist",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := buildcheck.Check(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if len(result.Marked) == 0 {
				fmt.Fprintf(a.Stdout, "The build is free of the editing window (files read: %d).\n", result.Files)
				return nil
			}
			for _, name := range result.Marked {
				fmt.Fprintf(a.Stdout, "%s: holds %s\n", apperr.Printable(name), buildcheck.Marker)
			}
			fmt.Fprintln(a.Stderr, "Do not deploy this build. Remove the editing window from the source, or stop building from pages saved through the proxy.")
			return errNotPassed
		},
	}
}
