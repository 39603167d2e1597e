package coder

import (
	"context"
	"fmt"
	"path"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/manual"
)

// Manual is a design manual, and the file that it was read from, if any.
type Manual struct {
	*manual.Manual
	File string
}

// ReadManual reads the repository's design manual under the same guard as the model's reads.
// Without a name it tries the usual ones, in the project's folder and then at the top, and is nil if none is there.
func ReadManual(ctx context.Context, ws *workspace.Workspace, project, name string) (*Manual, error) {
	if name == "" {
		if name = usualManual(ws, project); name == "" {
			return nil, nil
		}
	}
	file, err := ws.Guard(name)
	var text string
	if err == nil {
		text, err = ws.Read(ctx, file)
	}
	if err != nil {
		return nil, apperr.New(apperr.Invalid, "Cannot read the design manual: "+err.Error(), "In the settings, name a Markdown file that is committed here.")
	}
	parsed, err := manual.Parse([]byte(text))
	if err != nil {
		return nil, apperr.New(apperr.Invalid, fmt.Sprintf("Cannot use %s: %v", file, err), apperr.From(err).Hint)
	}
	return &Manual{parsed, file.String()}, nil
}

func usualManual(ws *workspace.Workspace, project string) string {
	for _, folder := range []string{project, "."} {
		for _, name := range []string{"DESIGN.md", "design.md", "Design.md", "docs/DESIGN.md", "docs/design.md"} {
			if file, err := ws.Guard(path.Join(folder, name)); err == nil && file.Exists() {
				return file.String()
			}
		}
	}
	return ""
}
