// Command handofflint finds the faults in a Figma design before an engineer does.
package main

import (
	"os"

	"github.com/handofflint/handofflint/internal/cli"
)

func main() {
	os.Exit(cli.Main(cli.ConnectREST))
}
