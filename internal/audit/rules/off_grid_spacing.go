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

// gridSlack absorbs the noise of Figma's 32-bit floats.
const gridSlack = 0.02

var offGridSpacing = &audit.Rule{
	ID: "off-grid-spacing", Tool: "spacing", Severity: finding.Low,
	Finds: "Auto layout padding or a gap that is not a multiple of `gridBase`. A value that comes from a variable, or that moves nothing, is left alone.",
	Why:   "Each stray value is a magic number in code, with no spacing token to use.",
	Mend:  "Use the nearest step of the grid, or bind a spacing variable.",
	Run: func(p *audit.Pass) {
		grid := p.Options.GridBase
		for _, l := range p.Screen.Shown {
			l := l
			eachSpacing(l, func(what string, value float64) {
				// Where the manual also forbids the value, its rule speaks alone.
				if math.Abs(math.Remainder(value, grid)) <= gridSlack || breaksStatedSpacing(p, value) && p.Options.Severities["manual-rule"] != finding.Off {
					return
				}
				p.Report(l, audit.Number(value), func() audit.Detail {
					nearest := geom.Max(grid, grid*math.Round(value/grid))
					return audit.Detail{
						Message: fmt.Sprintf("A %s of %s is off the %s grid.", what, audit.Px(value), audit.Px(grid)),
						Fix:     "Use " + audit.Px(nearest) + ".", Actual: audit.Px(value), Expected: audit.Px(nearest),
					}
				})
			})
		}
	},
}

var paddingSides = [...]struct {
	what, field string
	bound       figma.Fields
}{
	{"top padding", "paddingTop", figma.BoundPaddingTop}, {"right padding", "paddingRight", figma.BoundPaddingRight},
	{"bottom padding", "paddingBottom", figma.BoundPaddingBottom}, {"left padding", "paddingLeft", figma.BoundPaddingLeft},
}

// eachSpacing visits the layer's gaps and paddings that were typed in here and that move something.
func eachSpacing(l *scene.Layer, visit func(what string, value float64)) {
	layout := l.Layout
	if layout == nil || l.Type == figma.TypeComponentSet {
		return
	}
	inFlow := 0
	for _, kid := range l.Kids {
		if !kid.Hidden && !kid.Absolute {
			inFlow++
		}
	}
	offer := func(what, field string, bound figma.Fields, value float64) {
		if value > 0 && l.Bound&bound == 0 && l.Owns(field) {
			visit(what, value)
		}
	}
	if inFlow > 1 && layout.Align != "SPACE_BETWEEN" {
		offer("gap", "itemSpacing", figma.BoundGap, layout.Gap)
	}
	if inFlow > 1 && (layout.Wraps || layout.Mode == figma.LayoutGrid) {
		offer("gap between rows", "counterAxisSpacing", figma.BoundCrossGap, layout.CrossGap)
	}
	for i, side := range paddingSides {
		if inFlow > 0 && layout.Padding[i] > 0 && paddingActs(l, i) {
			offer(side.what, side.field, side.bound, layout.Padding[i])
		}
	}
}

// paddingActs reports whether changing one side's padding would move or resize anything.
func paddingActs(l *scene.Layer, side int) bool {
	layout, sideways, leading := l.Layout, side%2 == 1, side == 0 || side == 3
	if !l.FixedSize(sideways) || layout.Wraps || layout.Mode == figma.LayoutGrid {
		return true
	}
	for _, kid := range l.Kids {
		if !kid.Hidden && kid.Sizing(sideways) == figma.SizingFill {
			return true
		}
	}
	align := layout.CrossAlign
	if sideways == (layout.Mode == figma.LayoutHorizontal) {
		align = layout.Align
	}
	switch align {
	case "CENTER":
		return !geom.Near(layout.Padding[side], layout.Padding[(side+2)%4], gridSlack)
	case "MAX":
		return !leading
	case "SPACE_BETWEEN":
		return true
	}
	return leading
}
