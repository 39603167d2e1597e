package report

import (
	"encoding/json"
	"io"
)

// writeJSON indents only for a person: on a large file, indenting costs more than the encoding itself.
func writeJSON(w io.Writer, in Input) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if in.Terminal {
		encoder.SetIndent("", "  ")
	}
	return encoder.Encode(in.Report)
}
