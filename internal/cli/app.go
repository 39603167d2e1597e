// Package cli is the command line: one file per command.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
)

// App is the program's view of its process, so that tests can run it in place.
type App struct {
	Version string
	Stdin   io.Reader
	Stdout  io.Writer
	Stderr  io.Writer
	Getenv  func(string) string
	// Connect is nil for ConnectREST.
	Connect Connect
}

// errNotPassed ends a command that ran, and has already shown why its subject did not pass.
var errNotPassed = errors.New("did not pass")

// Run runs one command. It returns 0 if it passed, 1 if it ran and did not pass, and 2 if it could not run.
func (a *App) Run(ctx context.Context, args []string) int {
	root := &cobra.Command{
		Use:           "handofflint",
		Short:         "Find the faults in a Figma design before an engineer does",
		Version:       a.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(a.commands()...)
	root.SetArgs(args)
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)

	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errNotPassed):
		return 1
	}
	fmt.Fprintln(a.Stderr, "handofflint:", err)
	var known *apperr.Error
	if errors.As(err, &known) && known.Hint != "" {
		fmt.Fprintln(a.Stderr, " ", known.Hint)
	}
	return 2
}

func (a *App) printJSON(value interface{}) error {
	encoder := json.NewEncoder(a.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
