package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCommandLinePageHasEveryCommandAndFlag(t *testing.T) {
	page, err := os.ReadFile("../../docs/cli.md")
	require.NoError(t, err)
	sections, flags := strings.Split(string(page), "\n### "), regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`)
	var check func(command *cobra.Command, section string)
	check = func(command *cobra.Command, section string) {
		assert.True(t, strings.Contains(section, "handofflint "+command.CommandPath()), "docs/cli.md lacks %s", command.CommandPath())
		for _, flag := range flags.FindAllStringSubmatch(command.LocalFlags().FlagUsages(), -1) {
			// The first section has the flags that commands share.
			assert.True(t, strings.Contains(sections[0]+section, flag[1]), "docs/cli.md lacks %s %s", command.CommandPath(), flag[1])
		}
		for _, child := range command.Commands() {
			check(child, section)
		}
	}
	for _, command := range (&App{Getenv: func(string) string { return "" }}).commands() {
		own := ""
		for _, section := range sections {
			if strings.HasPrefix(section, command.Name()+"\n") {
				own = section
			}
		}
		check(command, own)
	}
}
