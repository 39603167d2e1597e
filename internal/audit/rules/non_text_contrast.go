package rules

import (
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

// outlineContrast is what WCAG 1.4.11 asks of the edge of a control.
const outlineContrast = 3

// maxFieldHeight tells a one-line field from a box around several.
const maxFieldHeight = 64

var nonTextContrast = &audit.Rule{
	ID: "non-text-contrast", Tool: "contrast", Severity: finding.Medium,
	Finds: "An input, checkbox or radio button, known by its name, whose only outline is under 3:1 (WCAG 1.4.11).",
	Why:   "People with low vision cannot find the field or tell that there is a choice to make.",
	Mend:  "Darken the outline, or give the control a fill that stands out.",
	Run: func(p *audit.Pass) {
		var last *scene.Layer
		for _, l := range p.Screen.Shown {
			// An "Input container" with an outline of its own is the field.
			framed := !l.IsRoot() && l.Stroked() && l.Box.H <= maxFieldHeight
			if !l.Named.Is(scene.KindInput|scene.KindChoice) || !l.IsControl() && !framed || last != nil && l.Holds(last) {
				continue
			}
			edge := outlineOf(l)
			if edge == nil || edge == last || edge.Disabled() {
				continue
			}
			last = edge
			stroke, seen := edge.PaintContrast(edge.Strokes)
			if fill, _ := edge.PaintContrast(edge.Fills); seen && stroke.Most < outlineContrast && fill.Most < outlineContrast {
				reportContrast(p, edge, stroke, outlineContrast, "the outline of a control", nil)
			}
		}
	},
}

// outlineOf finds the stroked box or circle that shows where the control is.
func outlineOf(control *scene.Layer) *scene.Layer {
	const maxChoiceSide, minFieldHeight, maxLooked = 32, 24, 32
	inside := control.Subtree()
	for i := 0; i < len(inside) && i < maxLooked; i++ {
		part := &inside[i]
		if !part.Paints() || !part.Stroked() || part.Text != nil || part.Type == figma.TypeVector || part.Type == figma.TypeLine {
			continue
		}
		field := control.Named.Is(scene.KindInput) && part.Box.W >= 0.6*control.Box.W && part.Box.H >= minFieldHeight && part.TextCount <= 3
		choice := control.Named.Is(scene.KindChoice) && part.Box.H <= maxChoiceSide && part.TextCount == 0
		if field || choice {
			return part
		}
	}
	return nil
}
