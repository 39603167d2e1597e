package rules

import (
	"fmt"
	"math"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// minScreenTexts tells a screen from a logo or a banner that is a top-level frame.
const minScreenTexts = 3

var rasterBelowMinScale = &audit.Rule{
	ID: "raster-below-min-scale", Tool: "export", Severity: finding.Medium,
	Finds: "A layer exported as PNG or JPG only at scales below `exportQuality`. A whole screen, and a layer that is also exported as SVG or PDF, are left alone.",
	Why:   "The asset is blurred on most phones and laptops.",
	Mend:  "Add an export setting at that scale.",
	Run: func(p *audit.Pass) {
		need := p.Options.ExportQuality
		for _, l := range p.Screen.Exported {
			l := l
			// A whole screen is exported as a picture of the design, not as an asset.
			if l.IsRoot() && l.Type == figma.TypeFrame && l.TextCount >= minScreenTexts {
				continue
			}
			if best := bestScale(l); best < need-gridSlack && l.Owns("exportSettings") {
				p.Report(l, audit.Number(best), func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%q is exported at %sx at most; sharp screens need %sx.", l.Title(), audit.Number(best), audit.Number(need)),
						Fix:     "Add a " + audit.Number(need) + "x export.", Actual: audit.Number(best) + "x", Expected: audit.Number(need) + "x",
					}
				})
			}
		}
	},
}

func bestScale(l *scene.Layer) (best float64) {
	for _, setting := range l.Exports {
		scale := setting.Value
		switch {
		case setting.Format != "PNG" && setting.Format != "JPG", setting.Constraint != "SCALE" && l.Box.Empty():
			scale = math.Inf(1)
		case setting.Constraint == "WIDTH":
			scale /= l.Box.W
		case setting.Constraint == "HEIGHT":
			scale /= l.Box.H
		}
		best = geom.Max(best, scale)
	}
	return best
}
