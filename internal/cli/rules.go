package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/rules"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/settings"
)

func (a *App) rulesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "rules [ID]",
		Short:   "List the lint rules, or explain one",
		Example: "  handofflint rules\n  handofflint rules insufficient-contrast",
		Args:    withUsageHint(cobra.MaximumNArgs(1)),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
			for _, rule := range rules.All() {
				if len(args) == 0 {
					ids = append(ids, rule.ID+"\t"+rule.Summary())
				}
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
	}
	format := choiceFlag(command, "format", "the output's `FORMAT`", "text", "text", "json", "markdown")
	command.RunE = func(_ *cobra.Command, args []string) error {
		chosen := rulesByTool()
		if len(args) == 1 {
			id := settings.RuleID(args[0])
			if err := id.Check(); err != nil {
				return err
			}
			chosen = []*audit.Rule{rules.Find(string(id))}
		}
		switch {
		case format.value == "json":
			return a.printRulesJSON(chosen)
		case format.value == "markdown" && len(args) == 0:
			fmt.Fprint(a.Stdout, rulesPage(chosen))
		case format.value == "markdown":
			fmt.Fprint(a.Stdout, ruleSection(chosen[0]))
		case len(args) == 0:
			return a.listRules(chosen)
		default:
			rule := chosen[0]
			fmt.Fprintf(a.Stdout, "%s (%s audit, %s by default)\n\nFinds: %s\n\nWhy:   %s\n\nMend:  %s\n",
				rule.ID, rule.Tool, rule.Severity, rule.Finds, rule.Why, rule.Mend)
		}
		return nil
	}
	return command
}

// rulesByTool keeps the rules of one audit together.
func rulesByTool() []*audit.Rule {
	var tools []string
	byTool := map[string][]*audit.Rule{}
	for _, rule := range rules.All() {
		if byTool[rule.Tool] == nil {
			tools = append(tools, rule.Tool)
		}
		byTool[rule.Tool] = append(byTool[rule.Tool], rule)
	}
	var all []*audit.Rule
	for _, tool := range tools {
		all = append(all, byTool[tool]...)
	}
	return all
}

func (a *App) listRules(all []*audit.Rule) error {
	table := tabwriter.NewWriter(a.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tAUDIT\tSEVERITY\tFINDS")
	for _, rule := range all {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", rule.ID, rule.Tool, rule.Severity, rule.Summary())
	}
	return table.Flush()
}

func (a *App) printRulesJSON(all []*audit.Rule) error {
	type described struct {
		ID        string           `json:"id"`
		AuditTool string           `json:"auditTool"`
		Severity  finding.Severity `json:"severity"`
		Finds     string           `json:"finds"`
		Why       string           `json:"why"`
		Mend      string           `json:"mend"`
	}
	list := make([]described, len(all))
	for i, rule := range all {
		list[i] = described{rule.ID, rule.Tool, rule.Severity, rule.Finds, rule.Why, rule.Mend}
	}
	return a.printJSON(map[string]interface{}{"rules": list})
}
