package manual

import (
	"fmt"
	"strings"
)

// The names of the rules that a manual can state. Lengths are in pixels.
const (
	Grid           = "grid"             // a number that all spacing is a multiple of
	SpacingScale   = "spacing_scale"    // numbers
	Palette        = "palette"          // colours as #rrggbb
	FontSizes      = "font_sizes"       // numbers
	FontFamilies   = "font_families"    // names
	MaxFontSizes   = "max_font_sizes"   // a count for one screen
	MaxFontWeights = "max_font_weights" // a count for one screen
	MinFontSize    = "min_font_size"    // a number
	Radii          = "radii"            // numbers
	MinTarget      = "min_target"       // a number
	MinContrast    = "min_contrast"     // the ratio for normal text
)

// Rule is something that the manual states and that code can check.
type Rule struct {
	Name string `json:"rule"`
	// Value is a float64, a []float64 in ascending order, or a []string. Callers must not change it.
	Value   interface{} `json:"value"`
	Line    int         `json:"line"`
	Heading string      `json:"heading"`
	Text    string      `json:"text"`
}

// Describe writes the value for people: "4, 8, 16".
func (r Rule) Describe() string {
	switch value := r.Value.(type) {
	case []string:
		return strings.Join(value, ", ")
	case []float64:
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(value), "[]"), " ", ", ")
	}
	return fmt.Sprint(r.Value)
}
