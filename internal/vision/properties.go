package vision

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// Limits on one answer of the inspect tool.
const (
	maxInspectedCopy = 2000
	maxListed        = 24
)

type object = map[string]interface{}

// properties is what the model is told of a layer: the file's values, and what the scene measures.
func properties(l, frame *scene.Layer) object {
	p := brief(l, frame)
	p["visible"] = !l.Unseen()
	if l.Concealed {
		return p
	}
	if !l.IsRoot() {
		p["parentId"] = bare(l.Parent.ID)
	}
	if l.Alpha < 1 {
		p["opacity"] = geom.Round(l.Alpha)
	}
	if len(l.Fills) > 0 {
		p["fills"] = paintNames(l.Fills)
	}
	if l.Stroked() {
		p["strokes"], p["strokeWeight"] = paintNames(l.Strokes), geom.Round(l.StrokeWeight)
	}
	if l.Radius() > 0 {
		p["cornerRadius"] = geom.Round(l.Radius())
	}
	if l.Layout != nil {
		p["autoLayout"] = object{"mode": bare(l.Layout.Mode), "gap": geom.Round(l.Layout.Gap), "paddingTopRightBottomLeft": l.Layout.Padding}
	}
	if cover := l.Sight().CoveredBy; cover != nil {
		p["coveredBy"] = bare(cover.ID)
	}
	p["clipped"] = false
	if cut, isCut := l.Cut(); isCut {
		p["clipped"] = fmt.Sprintf("%s past the %s edge of %s", audit.Px(cut.Lost), cut.Edge, bare(cut.By.ID))
	}
	if l.Text != nil {
		p["characters"], p["runs"], p["endsInEllipsisIfTooLong"] = screened(l.Text.Characters, maxInspectedCopy), runs(l), l.Text.Style.Truncates
	}
	if kids := l.VisibleKids(); len(kids) > 0 && !l.Art {
		var children []object
		for i := 0; i < len(kids) && i < maxListed; i++ {
			children = append(children, brief(kids[i], frame))
		}
		p["clipsContent"], p["childCount"], p["children"] = l.Clips, len(kids), children
	}
	return p
}

func brief(l, frame *scene.Layer) object {
	return object{
		"id": bare(l.ID), "name": screened(l.Name, maxName), "type": bare(l.Type),
		"x": geom.Round(l.Box.X - frame.Box.X), "y": geom.Round(l.Box.Y - frame.Box.Y), "width": geom.Round(l.Box.W), "height": geom.Round(l.Box.H),
	}
}

// runs gives each style of a text without its words, which could spell out in pieces what was withheld as a whole.
func runs(l *scene.Layer) (styles []object) {
	l.EachRun(func(run *scene.Run) {
		if len(styles) == maxListed {
			return
		}
		style := object{
			"length": len([]rune(run.Text)), "fontFamily": screened(run.Style.Family, maxName), "fontSize": geom.Round(run.Style.Size),
			"fontWeight": run.Style.Weight, "lineHeight": geom.Round(run.Style.LineHeight), "fills": paintNames(run.Style.Fills),
		}
		if contrast, seen := l.RunContrast(run, nil); seen && contrast.Settled() {
			style["background"], style["contrastRatio"] = contrast.Back.Hex(), geom.Round(contrast.Ratio-0.005)
		}
		styles = append(styles, style)
	})
	return styles
}

func paintNames(paints []figma.Paint) []string {
	names := []string{}
	for i := 0; i < len(paints) && i < maxListed; i++ {
		names = append(names, paintName(paints[i]))
	}
	return names
}

func paintName(paint figma.Paint) string {
	switch {
	case paint.Gradient != nil && len(paint.Gradient.Stops) > 0:
		stops := paint.Gradient.Stops
		return stops[0].Color.RGB().Hex() + "→" + stops[len(stops)-1].Color.RGB().Hex()
	case paint.Type != figma.PaintSolid:
		return "image"
	case paint.Color.A < 1:
		return fmt.Sprintf("%s@%.0f%%", paint.Color.RGB().Hex(), 100*paint.Color.A)
	}
	return paint.Color.RGB().Hex()
}
