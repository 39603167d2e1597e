package server

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/report"
	"github.com/handofflint/handofflint/internal/settings"
)

// configBytes is what each byte of config may become while it is checked.
const configBytes = 100

type auditFields struct {
	naming
	Profile       string          `json:"layoutHandoffProfile"`
	ContrastLevel string          `json:"contrastLevel"`
	GridBase      *float64        `json:"gridBase"`
	ExportQuality *float64        `json:"exportQuality"`
	ManualURL     string          `json:"designManualUrl"`
	Format        string          `json:"format"`
	Config        json.RawMessage `json:"config"`
}

// options is what config states, under the request's own fields.
func (f *auditFields) options(ctx context.Context) (audit.Options, error) {
	if err := intake.Reserve(ctx, configBytes*int64(len(f.Config))); err != nil {
		return audit.Options{}, err
	}
	config, err := settings.ParseConfig(f.Config)
	if err != nil {
		return audit.Options{}, err
	}
	options := config.Options()
	options.Profile, options.ContrastLevel = choice(f.Profile, options.Profile), choice(f.ContrastLevel, options.ContrastLevel)
	if f.GridBase != nil {
		options.GridBase = *f.GridBase
	}
	if f.ExportQuality != nil {
		options.ExportQuality = *f.ExportQuality
	}
	return options, nil
}

// choice reads an option's value in any letter case, or gives the default for none.
func choice(given, byDefault string) string {
	if given = strings.ToLower(strings.TrimSpace(given)); given != "" {
		return given
	}
	return byDefault
}

func (s *Server) audit(ctx context.Context, c echo.Context, body *body) error {
	var fields auditFields
	if err := body.decode(&fields); err != nil {
		return err
	}
	options, err := fields.options(ctx)
	if err != nil {
		return err
	}
	format, err := report.Find(choice(fields.Format, "json"))
	if err != nil {
		return err
	}
	request := handoff.Request{Source: body.source(fields.naming), ManualURL: strings.TrimSpace(fields.ManualURL)}
	audited, err := s.service.Audit(ctx, request, options)
	if err != nil {
		return err
	}
	// The report is written whole before any of it is sent, so that a failure still gets its status.
	var written bytes.Buffer
	if err := format.Write(&written, report.Input{Report: audited.Report, Scene: audited.Design.Scene, Version: s.config.Version}); err != nil {
		return err
	}
	return sendInert(c, format.ContentType, written.Bytes())
}
