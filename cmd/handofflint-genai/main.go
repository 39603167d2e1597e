// Command handofflint-genai is handofflint on Google's SDK, which adds Vertex AI and Google's credentials.
// It is a module of its own because the SDK needs a newer Go than the rest of the project.
package main

import (
	"os"

	"github.com/handofflint/handofflint/internal/cli"
)

func main() {
	os.Exit(cli.Main(connect))
}
