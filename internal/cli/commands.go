package cli

import "github.com/spf13/cobra"

func (a *App) commands() []*cobra.Command {
	return []*cobra.Command{
		// keep sorted
		a.auditCommand(),
		a.checkBuildCommand(),
		a.editCommand(),
		a.fetchCommand(),
		a.manualCommand(),
		a.prototypeCommand(),
		a.rulesCommand(),
		a.serveCommand(),
	}
}
