package audit

import (
	"fmt"
	"math"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/manual"
)

// The hand-off profiles: how much the layout must bend once it is code.
const (
	FixedSize       = "fixed-size"
	SeparateScreens = "separate-screens"
	FlexibleLayout  = "flexible-layout"
)

// The contrast levels. Standard is 3:1 for all text.
const (
	ContrastStandard = "standard"
	ContrastAA       = "aa"
	ContrastAAA      = "aaa"
)

// Options steer an audit. Start from DefaultOptions.
type Options struct {
	Profile       string
	ContrastLevel string
	GridBase      float64
	ExportQuality float64
	// ReadyForDev audits only the frames and sections that are so marked.
	ReadyForDev bool
	// Severities is by rule id, and may hold finding.Off.
	Severities map[string]finding.Severity
	Ignores    []Ignore
	// Words are the team's own, and never misspellings.
	Words []string
	// Manual is what the team's manual states.
	Manual []manual.Rule
	// FileKey and NodeID name the design in the report.
	FileKey, NodeID string
	// Link gives a layer's address in Figma. It is nil for a saved file of unknown key.
	Link func(nodeID string) string
}

// DefaultOptions suit most teams.
func DefaultOptions() Options {
	return Options{Profile: SeparateScreens, ContrastLevel: ContrastAA, GridBase: 4, ExportQuality: 2}
}

// Validate names the first option with an unknown value, as the API spells it, and the allowed ones.
func (o *Options) Validate() error {
	if err := OneOf("layoutHandoffProfile", o.Profile, FixedSize, SeparateScreens, FlexibleLayout); err != nil {
		return err
	}
	if err := OneOf("contrastLevel", o.ContrastLevel, ContrastStandard, ContrastAA, ContrastAAA); err != nil {
		return err
	}
	if !(o.GridBase > 0) || math.IsInf(o.GridBase, 0) {
		return apperr.New(apperr.Invalid, fmt.Sprintf("Invalid gridBase %v: use a positive number", o.GridBase), "Most teams use 4 or 8.")
	}
	return OneOf("exportQuality", fmt.Sprint(o.ExportQuality), "1", "2", "3")
}

// OneOf refuses an option's value unless it is among the allowed ones.
func OneOf(option, value string, allowed ...string) error {
	for _, known := range allowed {
		if value == known {
			return nil
		}
	}
	return apperr.New(apperr.Invalid, fmt.Sprintf("Invalid %s %s: use %s", option, apperr.Quote(value), strings.Join(allowed, ", ")),
		"Leave it out to get the default.")
}
