package manual

import (
	"fmt"
	"math"
	"sort"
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
	Value interface{} `json:"value"`
	// Also lists values outside the rule that the manual prescribes elsewhere: a []float64, a []string or nil.
	Also    interface{} `json:"also,omitempty"`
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

// lengthTolerance covers Figma's rounding, and a rem value that was rounded to two places.
const lengthTolerance = 0.1

// Allows reports whether a length is on the rule's grid or scale, or among its exceptions.
func (r Rule) Allows(length float64) bool {
	if step, ok := r.Value.(float64); ok && math.Abs(math.Remainder(length, step)) <= lengthTolerance {
		return true
	}
	for _, list := range []interface{}{r.Value, r.Also} {
		values, _ := list.([]float64)
		if at := sort.SearchFloat64s(values, length-lengthTolerance); at < len(values) && values[at] <= length+lengthTolerance {
			return true
		}
	}
	return false
}

// Nearest returns the step of the rule's grid or scale that is closest to a length. Of two as close, it is the greater.
func (r Rule) Nearest(length float64) float64 {
	if step, ok := r.Value.(float64); ok {
		return step * math.Max(1, math.Round(length/step))
	}
	steps := r.Value.([]float64)
	above := sort.SearchFloat64s(steps, length)
	if above == len(steps) || above > 0 && length-steps[above-1] < steps[above]-length {
		return steps[above-1]
	}
	return steps[above]
}
