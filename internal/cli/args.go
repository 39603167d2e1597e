package cli

import (
	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
)

// withUsageHint answers a wrong number of arguments with the command's usage line.
func withUsageHint(count cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := count(command, args); err != nil {
			return apperr.New(apperr.Invalid, err.Error(), "Usage: "+command.UseLine())
		}
		return nil
	}
}
