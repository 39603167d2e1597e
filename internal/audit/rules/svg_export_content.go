package rules

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

var svgExportContent = &audit.Rule{
	ID: "svg-export-content", Tool: "svg", Severity: finding.Medium,
	Finds: "An SVG export that holds a picture, editable text, a shadow or a blur.",
	Why:   "A bitmap bloats the file and blurs, text depends on a font or stops being text, and effects become filters that platforms draw differently.",
	Mend:  "Flatten the drawing to plain vectors, or export it as PNG.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Exported {
			if !exportsSVG(l) {
				continue
			}
			l, inside := l, l.Subtree()
			for i := range inside {
				part := &inside[i]
				if what, fix := svgTrouble(part); what != "" {
					p.ReportPair(l, part, what, func() audit.Detail {
						return audit.Detail{Message: fmt.Sprintf("%q is exported as SVG, but has %s on %q.", l.Title(), what, part.Title()), Fix: fix, Actual: what}
					})
				}
			}
		}
	},
}

func exportsSVG(l *scene.Layer) bool {
	for _, setting := range l.Exports {
		if setting.Format == "SVG" {
			return l.Owns("exportSettings")
		}
	}
	return false
}

func svgTrouble(l *scene.Layer) (what, fix string) {
	switch {
	case l.Concealed:
	case l.HasPicture():
		return "a bitmap", "Export it as PNG, or redraw the bitmap as vectors."
	case l.HasText():
		return "live text", "Outline the text, or keep it out of the export."
	case len(l.Effects) > 0:
		return "a shadow or blur", "Remove the effect, and add it in code."
	}
	return "", ""
}
