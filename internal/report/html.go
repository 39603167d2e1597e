package report

import (
	"io"

	"github.com/handofflint/handofflint/internal/wizard"
)

func writeHTML(w io.Writer, in Input) error {
	return wizard.WriteReport(w, in.Report, in.Scene, in.Render)
}
