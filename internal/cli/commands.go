package cli

import "github.com/spf13/cobra"

func (a *App) commands() []*cobra.Command {
	return []*cobra.Command{
		// keep sorted
		a.auditCommand(),
		a.checkBuildCommand(),
		a.editCommand(),
		a.evalCommand(),
		a.fetchCommand(),
		a.manualCommand(),
		a.prototypeCommand(),
		a.reviewCommand(),
		a.rulesCommand(),
		a.serveCommand(),
		a.verifyCommand(),
	}
}
