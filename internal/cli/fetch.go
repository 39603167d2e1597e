package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/textfile"
)

func (a *App) fetchCommand() *cobra.Command {
	var output, nodeID string
	var noImage, force bool
	command := &cobra.Command{
		Use:   "fetch LINK",
		Short: "Save a design and its render for offline use",
		Long: "Save a design and its render for offline use.\n\n" +
			"It writes NAME.json and, for a link to one frame, NAME.png, and prints their paths.",
		Example: "  handofflint fetch 'https://www.figma.com/design/KEY/Shop?node-id=12-34' -o checkout\n" +
			"  handofflint audit checkout.json --image checkout.png",
		Args: withUsageHint(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			service, request, err := a.request(command.Context(), args[0], "", "")
			if err != nil {
				return err
			}
			request.NodeID = typedNodeID(nodeID)
			stop := a.progress("Reading the design from Figma")
			fetched, err := service.Fetch(command.Context(), request.Source, !noImage)
			stop()
			if err != nil {
				return err
			}
			return a.saveFetched(fetched, output, force)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "the NAME of the files, or a folder for them (default: the file's key and the node's id)")
	command.Flags().StringVar(&nodeID, "node", "", nodeFlagUsage)
	command.Flags().BoolVar(&noImage, "no-image", false, "leave out the render, which costs a read of its own")
	command.Flags().BoolVar(&force, "force", false, "replace files that are there")
	return command
}

func (a *App) saveFetched(fetched *handoff.Fetched, output string, force bool) error {
	link := fetched.Design.Link
	name := strings.TrimSuffix(output, ".json")
	if info, err := os.Stat(output); output == "" || os.IsPathSeparator(output[len(output)-1]) || err == nil && info.IsDir() {
		name = filepath.Join(output, strings.TrimSuffix(link.FileKey+"-"+strings.NewReplacer(":", "-", ";", "_").Replace(link.NodeID), "-"))
	}
	files := []struct {
		path    string
		content []byte
	}{{name + ".json", fetched.JSON}, {name + ".png", fetched.Image}}
	for _, file := range files {
		if _, err := os.Lstat(file.path); err == nil && file.content != nil && !force {
			return apperr.New(apperr.Invalid, apperr.Printable(file.path)+" is already there",
				"Add --force to replace it, or choose another name with --output. The design is cached, so that costs no second read.")
		}
	}
	for _, file := range files {
		if file.content == nil {
			continue
		}
		if err := textfile.Replace(file.path, file.content); err != nil {
			return apperr.New(apperr.Invalid, "Cannot save "+apperr.Printable(file.path+": "+err.Error()), "Choose another place with --output.")
		}
		fmt.Fprintln(a.Stdout, file.path)
	}
	if fetched.RenderErr != nil {
		failure := apperr.From(fetched.RenderErr)
		return apperr.New(failure.Code, "The design is saved, but not its render: "+failure.Message, failure.Hint)
	}
	return nil
}
