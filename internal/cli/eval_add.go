package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/golden"
	"github.com/handofflint/handofflint/internal/textfile"
)

func (a *App) evalAddCommand() *cobra.Command {
	var dir, name string
	command := &cobra.Command{
		Use:   "add DESIGN",
		Short: "Start a case from a frame of your own",
		Long: "Start a case from a frame of your own.\n\n" +
			"It saves the design and its render, and lists the measured findings in expected.json for you to correct and complete.",
		Example: `  handofflint eval add "https://www.figma.com/design/KEY/App?node-id=2-28" --profile mobile-app`,
		Args:    withUsageHint(cobra.ExactArgs(1)),
	}
	frame := newFrameFlags(command)
	command.Flags().StringVar(&name, "name", "", "the case's `NAME` (default: the frame's)")
	command.Flags().StringVar(&dir, "dir", defaultDataset, "the dataset's `FOLDER`")
	command.RunE = func(command *cobra.Command, args []string) error {
		draft, err := a.draft(command.Context(), args[0], frame)
		if err != nil {
			return err
		}
		draft.Name = name
		added, err := golden.Add(command.Context(), dir, draft)
		if err != nil {
			return err
		}
		fmt.Fprintln(a.Stdout, added.Dir)
		fmt.Fprintf(a.Stderr, "Its expected.json lists what could be measured. Correct and complete it, then run: handofflint eval %s --record --case %s\n",
			apperr.Printable(dir), apperr.Printable(added.Name))
		return nil
	}
	return command
}

// draft gathers the files of a case: as they were saved, or as Figma gives them.
func (a *App) draft(ctx context.Context, design string, frame *frameFlags) (golden.Draft, error) {
	var piped bytes.Buffer
	keeping := *a
	keeping.Stdin = io.TeeReader(a.Stdin, &piped)
	service, request, err := keeping.request(ctx, design, frame.image, frame.manual)
	draft := golden.Draft{NodeID: typedNodeID(frame.node), Profile: frame.profile.value, Image: request.Image, Manual: request.Manual}
	switch {
	case err != nil:
		return draft, err
	case design == "-":
		draft.Design, err = textfile.Decode(piped.Bytes())
		return draft, err
	case request.Document != nil:
		draft.Design, err = figma.DesignLimit.ReadFile(ctx, design)
		return draft, err
	}
	defer a.progress("Reading the design from Figma")()
	request.NodeID = draft.NodeID
	fetched, err := service.Fetch(ctx, request.Source, draft.Image == nil)
	if err != nil {
		return draft, err
	}
	if draft.Design = fetched.JSON; draft.Image == nil {
		draft.Image = fetched.Image
	}
	return draft, fetched.RenderErr
}
