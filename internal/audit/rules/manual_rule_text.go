package rules

import (
	"fmt"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/manual"
	"github.com/handofflint/handofflint/internal/scene"
)

func (r statedRule) checkFontSizes() {
	least := 0.0
	if minimum := stated(r.p, manual.MinFontSize); minimum != nil {
		least = minimum.Value.(float64)
	}
	eachReadRun(r.p.Screen, func(l *scene.Layer, run *scene.Run) {
		size := run.Style.Size
		switch tooSmall := size < least-gridSlack; {
		case size == 0 || !l.Owns("fontSize"):
		case r.Name == manual.FontSizes && !tooSmall && !r.Allows(size):
			r.reportLength(l, "font size", size, "type scale")
		case r.Name == manual.MinFontSize && tooSmall:
			r.report(l, audit.Number(size), func() audit.Detail {
				return audit.Detail{
					Message: fmt.Sprintf("%q is %s; the manual's text is at least %s", l.Says(), audit.Px(size), audit.Px(least)),
					Actual:  audit.Px(size), Expected: audit.Px(least),
				}
			})
		}
	})
}

func (r statedRule) checkFamilies() {
	const longestName = 40
	listed := r.Value.([]string)
	allowed := r.p.Shared("manual families", func() interface{} {
		keys := map[string]bool{}
		for _, family := range listed {
			keys[familyKey(family)] = true
		}
		return keys
	}).(map[string]bool)
	eachReadRun(r.p.Screen, func(l *scene.Layer, run *scene.Run) {
		// Another script may need another font.
		family := run.Style.Family
		if family == "" || allowed[familyKey(family)] || scene.IsIconFont(family) || !hasLatinWord(run.Text) && !strings.ContainsAny(run.Text, "0123456789") || !l.Owns("fontFamily") {
			return
		}
		r.report(l, family, func() audit.Detail {
			return audit.Detail{
				Message: fmt.Sprintf("%q is set in %s, which is not among the manual's fonts", l.Says(), scene.Excerpt(family, longestName)),
				Actual:  scene.Excerpt(family, longestName), Expected: scene.Excerpt(strings.Join(listed, " or "), 3*longestName),
			}
		})
	})
}

// familyKey drops what differs between a font's name in CSS and in Figma: "open-sans-var" is "Open Sans", and so is its "Display" cut.
func familyKey(family string) string {
	key := strings.ToLower(family)
	for _, separator := range []string{" ", "-", "_"} {
		key = strings.ReplaceAll(key, separator, "")
	}
	for _, cut := range []string{"variable", "var", "vf", "web", "display", "text"} {
		key = strings.TrimSuffix(key, cut)
	}
	return key
}

// checkCount reports a screen with too many sizes or weights, on the texts that have the rarest.
func (r statedRule) checkCount(what string, measure func(*figma.TextStyle) float64) {
	uses := map[float64]int{}
	var values []float64
	eachReadRun(r.p.Screen, func(_ *scene.Layer, run *scene.Run) {
		if value := geom.Round(measure(&run.Style)); value > 0 {
			if uses[value]++; uses[value] == 1 {
				values = append(values, value)
			}
		}
	})
	most := int(r.Value.(float64))
	// A component set shows every variant at once, and is no screen.
	if len(values) <= most || r.p.Screen.Root.Type == figma.TypeComponentSet {
		return
	}
	sort.SliceStable(values, func(i, j int) bool { return uses[values[i]] > uses[values[j]] })
	for _, value := range values[:most] {
		delete(uses, value)
	}
	eachReadRun(r.p.Screen, func(l *scene.Layer, run *scene.Run) {
		if uses[geom.Round(measure(&run.Style))] == 0 {
			return
		}
		r.report(l, r.p.Habit(), func() audit.Detail {
			return audit.Detail{
				Message: fmt.Sprintf("This screen has %d font %s; the manual allows %d", len(values), what, most),
				Fix:     fmt.Sprintf("Replace the rarest (%s) with the others (%s).", numberList(values[most:]), numberList(values[:most])),
				Actual:  fmt.Sprint(len(values)), Expected: fmt.Sprint(most),
			}
		})
	})
}

func numberList(values []float64) string {
	const longest = 80
	sorted := append([]float64{}, values...)
	sort.Float64s(sorted)
	return scene.Excerpt(manual.Rule{Value: sorted}.Describe(), longest)
}

// checkContrast adds only what the manual asks beyond the audit's own level, which insufficient-contrast reports.
func (r statedRule) checkContrast() {
	ownLevelRuns := r.p.Options.Severities[insufficientContrast.ID] != finding.Off
	eachReadRun(r.p.Screen, func(l *scene.Layer, run *scene.Run) {
		need := r.Value.(float64)
		if isLargeText(&run.Style) {
			// Large text may be one WCAG step lower.
			level := audit.ContrastAA
			if need >= 7 {
				level = audit.ContrastAAA
			}
			need = neededContrast(level, &run.Style)
		}
		if ownLevelRuns && need <= neededContrast(r.p.Options.ContrastLevel, &run.Style) {
			return
		}
		if contrast, seen := l.RunContrast(run, r.p.Render); seen && contrast.Most < need && !l.Disabled() {
			reportContrast(r.p, l, contrast, need, fmt.Sprintf("the manual (line %d)", r.Line), r.citation())
		}
	})
}
