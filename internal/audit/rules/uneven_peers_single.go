package rules

import (
	"fmt"
	"math"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// The slips of uneven-peers that show without a peer.

func checkCentering(p *audit.Pass, b scene.Button) {
	if b.Layer.Instance != nil || b.Label.Parent.Layout != nil || b.Label.Turned || !b.Label.HasRender {
		return
	}
	if _, cut := b.Label.Cut(); cut {
		return
	}
	box, ink, content := b.Surface.Box, b.Label.Ink(), b.Content()
	// Any of these being centred is a way of centring; glyphs alone sit unevenly in their box.
	nearest := func(middle float64, candidates ...float64) float64 {
		off := math.Inf(1)
		for _, candidate := range candidates {
			off = geom.Min(off, math.Abs(candidate-middle))
		}
		return off
	}
	across := nearest(box.CenterX(), ink.CenterX(), content.CenterX())
	down := nearest(box.CenterY(), ink.CenterY(), content.CenterY(), b.Label.Box.CenterY())
	const leastSeen = 2.5
	way, off := "horizontally", across
	if across < leastSeen {
		way, off = "vertically", down
	}
	if off < leastSeen || off > maxSlip || way == "horizontally" && content != ink {
		return
	}
	p.Report(b.Label, way+" "+audit.Number(math.Round(off)), func() audit.Detail {
		return audit.Detail{
			Message: fmt.Sprintf("%q is %s off its button's centre, %s.", b.Label.Says(), audit.Px(math.Round(off)), way),
			Fix:     "Centre it, or give the button auto layout.", Actual: audit.Px(math.Round(off)), Expected: "0px",
		}
	})
}

func checkSlope(p *audit.Pass, l *scene.Layer) {
	const minLength, maxSlope = 80, 0.02
	length, rise := geom.Max(l.Box.W, l.Box.H), geom.Min(l.Box.W, l.Box.H)
	// Files imported from Sketch give a level line a box of a pixel or two, so a vector needs more evidence.
	drawnAskew := l.Tilted || l.HasRender && geom.Min(l.Render.W, l.Render.H) >= geom.Max(rise, l.StrokeWeight+sameMeasure)
	line := l.Type == figma.TypeLine || l.Type == figma.TypeVector && len(l.Fills) == 0 && drawnAskew
	if line && l.Stroked() && length >= minLength && rise >= sameMeasure && rise <= maxSlope*length && !l.Unseen() {
		p.Report(l, "slope "+audit.Number(rise), func() audit.Detail {
			return audit.Detail{
				Message: fmt.Sprintf("The divider %q slopes by %s over %s.", l.Title(), audit.Px(rise), audit.Px(math.Round(length))),
				Fix:     "Straighten it.", Actual: audit.Px(rise), Expected: "0px",
			}
		})
	}
}
