package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/intake"
)

func (a *App) verifyCommand() *cobra.Command {
	var node string
	command := &cobra.Command{
		Use:   "verify DESIGN CLAIMS",
		Short: "Fact-check any model's claims about a design",
		Long: "Fact-check any model's claims about a design.\n\n" +
			"CLAIMS is a file of {\"enrichments\": [...]}, or - for standard input. The answer is JSON: the claims that stay, each\n" +
			"with its evidence, and those that the design disproves. Dropping a claim is no failure: it exits with 0.",
		Example: "  handofflint verify checkout.json claims.json",
		Args:    withUsageHint(cobra.ExactArgs(2)),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if args[0] == "-" && args[1] == "-" {
				return apperr.New(apperr.Invalid, "The design and the claims cannot both come from standard input", "Give one of them as a file.")
			}
			claims, err := a.claims(ctx, args[1])
			if err != nil {
				return err
			}
			service, request, err := a.request(ctx, args[0], "", "")
			if err != nil {
				return err
			}
			request.NodeID = typedNodeID(node)
			result, err := service.Verify(ctx, request.Source, claims)
			if err != nil {
				return err
			}
			return a.printJSON(result)
		},
	}
	command.Flags().StringVar(&node, "node", "", nodeFlagUsage)
	choiceFlag(command, "format", "the answer's `FORMAT`", "json", "json")
	return command
}

func (a *App) claims(ctx context.Context, source string) ([]finding.Claim, error) {
	limit := intake.Limit{What: "The list of claims", Bytes: 32 * intake.MB, Hint: "Give a JSON file of claims, or - for standard input."}
	var data []byte
	var err error
	if source == "-" {
		data, err = limit.ReadText(ctx, a.Stdin, -1)
	} else {
		data, err = limit.ReadFile(ctx, source)
	}
	if err != nil {
		return nil, err
	}
	return factcheck.Decode(data)
}
