package rules

import (
	"fmt"
	"math"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

// WCAG's large text: 18pt, or 14pt bold.
const (
	largeSize     = 24
	largeBoldSize = 18.66
	boldWeight    = 700
)

var insufficientContrast = &audit.Rule{
	ID: "insufficient-contrast", Tool: "contrast", Severity: finding.High,
	Finds: "Text under the WCAG 2.1 ratio of `contrastLevel`. Each differently styled stretch is measured on the colour that results from all the layers, fills, " +
		"opacities and masks behind it; on a gradient the weakest spot counts. Over a picture or a free-form shape the render decides; without one, " +
		"the layer is listed as unmeasured unless every possible backdrop gives the same answer. Disabled controls, which WCAG exempts, are left alone.",
	Why:  "People with low vision, and anyone in sunlight, cannot read it. It fails an accessibility audit after it has been built.",
	Mend: "Use the suggested colour: the nearest that passes, from the file's own palette where one is close.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Texts {
			l, unsettled := l, false
			l.EachRun(func(run *scene.Run) {
				if !run.Legible() {
					return
				}
				need := neededContrast(p.Options.ContrastLevel, &run.Style)
				contrast, seen := l.RunContrast(run, p.Render)
				switch {
				case !seen || contrast.Least >= need || l.Disabled():
				case contrast.Most >= need:
					unsettled = true
				default:
					reportContrast(p, l, contrast, need, levelName(p.Options.ContrastLevel), nil)
				}
			})
			if unsettled {
				p.Unmeasured(l, "The file does not tell the colour behind this text: a picture, a free-form shape, a deep pile of layers or no background. A render settles all but the last.")
			}
		}
	},
}

func isLargeText(style *figma.TextStyle) bool {
	return style.Size >= largeSize-0.005 || style.Size >= largeBoldSize-0.005 && style.Weight >= boldWeight
}

func neededContrast(level string, style *figma.TextStyle) float64 {
	switch large := isLargeText(style); {
	case level == audit.ContrastStandard, level == audit.ContrastAA && large:
		return 3
	case level == audit.ContrastAAA && !large:
		return 7
	}
	return 4.5
}

func levelName(level string) string {
	if level == audit.ContrastStandard {
		return "the standard level"
	}
	return strings.ToUpper(level)
}

// ratioText never rounds up, so a failing ratio never reads as a passing one.
func ratioText(ratio float64) string { return fmt.Sprintf("%.2f:1", math.Floor(ratio*100+1e-9)/100) }

// reportContrast reports a pair of colours that falls short of what the standard needs.
func reportContrast(p *audit.Pass, l *scene.Layer, c scene.Contrast, need float64, standard string, citation *finding.Citation) {
	p.Report(l, string(c.Fore[:])+string(c.Back[:])+audit.Number(need), func() audit.Detail {
		colors := &finding.Colors{Foreground: c.Fore.Hex(), Background: c.Back.Hex()}
		detail := audit.Detail{Actual: ratioText(c.Ratio), Expected: audit.Number(need) + ":1", Colors: colors, Citation: citation}
		detail.Message = fmt.Sprintf("%s on %s is %s; %s needs %s.", colors.Foreground, colors.Background, detail.Actual, standard, detail.Expected)
		palette := paletteOf(p)
		fore, foreFound := palette.nearestPassing(c.Fore, c.Back, need)
		back, backFound := palette.nearestPassing(c.Back, c.Fore, need)
		var ways []string
		if foreFound {
			colors.Suggested = fore.Hex()
			way := "use " + colors.Suggested
			if l.Alpha < 1 || translucent(l) {
				way += " at full opacity"
			}
			ways = append(ways, way)
		}
		// For white on a brand colour, a deeper background is the smaller change.
		if backFound && (!foreFound || 2*distance(c.Back, back) < distance(c.Fore, fore)) {
			ways = append(ways, "make the background "+back.Hex())
		}
		if len(ways) == 0 {
			ways = []string{"change both colours"}
		}
		fix := strings.Join(ways, ", or ") + "."
		detail.Fix = strings.ToUpper(fix[:1]) + fix[1:]
		return detail
	})
}

func translucent(l *scene.Layer) bool {
	fill, solid := l.Solid()
	return solid && l.Text != nil && fill.A < 1
}
