package rules

import (
	"fmt"
	"sort"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// alignSlack is how far hand-placed edges stray while still being meant to line up.
const alignSlack = 2

var missingAutoLayout = &audit.Rule{
	ID: "missing-auto-layout", Tool: "layout", Severity: finding.Medium,
	Finds: "A frame or group without auto layout whose contents form a row, a column or a grid. The severity for a screen's root / for nested layers is low / off with " +
		"the `fixed-size` profile, medium / low with `separate-screens` and high / medium with `flexible-layout`.",
	Why:  "Hand-placed layers give coordinates, not gaps and padding. The engineer must guess what stretches, and generators emit absolute positions.",
	Mend: "Select the layer and add auto layout with Shift+A.",
	Run: func(p *audit.Pass) {
		root, nested := layoutSeverities(p.Options.Profile)
		for _, l := range p.Screen.Shown {
			l, severity := l, nested
			if l.IsRoot() {
				severity = root
			}
			if severity == finding.Off || len(l.Kids) < 2 || l.Layout != nil || l.Art || l.Instance != nil || l.Type == figma.TypeComponentSet {
				continue
			}
			if form := handLayout(l); form != "" {
				p.Report(l, p.Habit(), func() audit.Detail {
					return audit.Detail{
						Message: fmt.Sprintf("%q is a %s laid out by hand, so it will not adapt to other content or sizes.", l.Title(), form),
						Fix:     "Add auto layout (Shift+A).", Severity: severity,
					}
				})
			}
		}
	},
}

func layoutSeverities(profile string) (root, nested finding.Severity) {
	switch profile {
	case audit.FixedSize:
		return finding.Low, finding.Off
	case audit.FlexibleLayout:
		return finding.High, finding.Medium
	}
	return finding.Medium, finding.Low
}

// handLayout names the form that the layer's content takes, or is empty if auto layout could not make it.
func handLayout(l *scene.Layer) string {
	// A screen may have a sheet or a drawing behind just a part of it.
	backgroundShare := 0.9
	if l.IsRoot() && l.TextCount > 1 {
		backgroundShare = 0.35
	}
	var boxes []geom.Rect
	for _, kid := range l.VisibleKids() {
		background := kid.TextCount == 0 && kid.Box.Intersect(l.Box).Area() >= backgroundShare*l.Box.Area()
		if !background && !kid.Chrome {
			boxes = append(boxes, kid.Box)
		}
	}
	if len(boxes) < 2 {
		return ""
	}
	// A screen's sections are rarely aligned, and some overlap.
	rows := countBands(boxes)
	if rows == len(boxes) && (l.IsRoot() || aligned(boxes)) || l.IsRoot() && rows >= 3 {
		return "column"
	}
	for i := range boxes {
		boxes[i] = boxes[i].Transpose()
	}
	columns := countBands(boxes)
	switch {
	case columns == len(boxes) && aligned(boxes):
		return "row"
	case rows > 1 && columns > 1 && rows*(columns-1) < len(boxes) && len(boxes) <= rows*columns && len(boxes) >= 4:
		return "grid"
	}
	return ""
}

// countBands counts the horizontal bands that the boxes fall into without overlapping.
func countBands(boxes []geom.Rect) int {
	sort.Sort(byTop(boxes))
	bands, bottom := 1, boxes[0].Bottom()
	for _, box := range boxes[1:] {
		if box.Y >= bottom-alignSlack {
			bands++
		}
		bottom = geom.Max(bottom, box.Bottom())
	}
	return bands
}

type byTop []geom.Rect

func (b byTop) Len() int           { return len(b) }
func (b byTop) Less(i, j int) bool { return b[i].Y < b[j].Y }
func (b byTop) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }

// aligned reports whether a column's boxes share their left edge, middle or right edge.
func aligned(boxes []geom.Rect) bool {
	left, middle, right := true, true, true
	for _, box := range boxes[1:] {
		left = left && geom.Near(box.X, boxes[0].X, alignSlack)
		middle = middle && geom.Near(box.CenterX(), boxes[0].CenterX(), alignSlack)
		right = right && geom.Near(box.Right(), boxes[0].Right(), alignSlack)
	}
	return left || middle || right
}
