package cli

import (
	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/settings"
)

// settingsFlag gives a command --config. It returns what reads that file, or else the settings of the working folder.
func settingsFlag(command *cobra.Command) func() (*settings.Settings, error) {
	file := command.Flags().String("config", "", "read the settings from this `FILE`, not the nearest "+settings.FileName)
	_ = command.MarkFlagFilename("config", "yaml", "yml")
	return func() (*settings.Settings, error) {
		if *file != "" {
			return settings.Load(*file)
		}
		return settings.Find(".")
	}
}
