package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/baseline"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/report"
	"github.com/handofflint/handofflint/internal/textfile"
)

const (
	defaultBaseline  = ".handofflint-baseline.json"
	maxBaselineBytes = 256 * intake.MB
)

// baselineFile is --baseline and --write-baseline.
type baselineFile struct {
	path  string
	write bool
}

// open reads the baseline to compare with. It is nil if there is none, or if it is about to be written.
func (b *baselineFile) open(ctx context.Context) (*baseline.Baseline, error) {
	if b.path == "" && !b.write {
		return nil, nil
	}
	if b.path == "" {
		b.path = defaultBaseline
	}
	limit := intake.Limit{What: "The baseline", Bytes: maxBaselineBytes, Hint: "Write one by running the same audit with --write-baseline."}
	text, err := limit.ReadFile(ctx, b.path)
	switch {
	case b.write && apperr.Is(err, apperr.NotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case !b.write:
		return baseline.Decode(text, b.path)
	case !baseline.Recognize(text) && len(bytes.TrimSpace(text)) > 0:
		return nil, apperr.New(apperr.Invalid, b.path+" is not a baseline, so it was not overwritten", "Give --baseline another file, or delete this one.")
	}
	return nil, nil
}

// apply compares the report with the known baseline, or with the one that it writes first.
func (b *baselineFile) apply(known *baseline.Baseline, in report.Input, options audit.Options, notes io.Writer) error {
	if b.write {
		known = baseline.Of(in.Report, in.Scene)
		saved, err := known.Encode()
		if err == nil {
			err = textfile.Replace(b.path, saved)
		}
		if err != nil {
			return apperr.New(apperr.Invalid, "Cannot write the baseline: "+err.Error(), "Give --baseline a file in a folder that you can write to.")
		}
		fmt.Fprintf(notes, "Wrote %s. Commit it, and name it with --baseline or in the settings.\n", b.path)
	}
	if known == nil {
		return nil
	}
	if key := in.Report.FileKey; key != "" && known.FileKey != "" && key != known.FileKey {
		fmt.Fprintln(notes, "The baseline was written for another Figma file. It fits only if this is a branch or a copy of that one.")
	}
	known.Compare(in.Report, in.Scene, options)
	return nil
}
