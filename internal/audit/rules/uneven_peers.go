package rules

import (
	"fmt"
	"math"
	"sort"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

const (
	// minPeers is the fewest items among which one can be the odd one.
	minPeers = 3
	// Between these, a difference is a slip: less is rounding, and more is a choice.
	minSlip = 0.99
	maxSlip = 8
	// gapRounding is what sharing a row out in whole pixels leaves, in a gap or a width.
	gapRounding = 1.01
	// sameMeasure absorbs float noise and sub-pixel sizes.
	sameMeasure = 0.5
)

var unevenPeers = &audit.Rule{
	ID: "uneven-peers", Tool: "layout", Severity: finding.Medium, Visual: finding.SymmetryBreak,
	Finds: "Small slips of up to 8px: a size, corner, gap or position that breaks a row of three or more matching items, or a button's label that misses the middle. Also a dividing line that is not quite level.",
	Why:   "The engineer must either copy the slip or ask whether it was meant.",
	Mend:  "Match it to the others. Auto layout and components keep them matched.",
	Run: func(p *audit.Pass) {
		for _, l := range p.Screen.Shown {
			if l.Instance != nil {
				continue
			}
			for _, peers := range l.PeerSets(minPeers) {
				checkPeers(p, peers)
			}
			checkSlope(p, l)
		}
		for _, button := range p.Screen.Buttons() {
			checkCentering(p, button)
		}
	},
}

func reportSlip(p *audit.Pass, l *scene.Layer, what string, actual, expected float64) {
	p.Report(l, what+" "+audit.Number(actual)+" "+audit.Number(expected), func() audit.Detail {
		return audit.Detail{
			Message: fmt.Sprintf("The %s %q is %s; its peers have %s.", what, l.Title(), audit.Px(actual), audit.Px(expected)),
			Fix:     "Make it " + audit.Px(expected) + ".", Actual: audit.Px(actual), Expected: audit.Px(expected),
		}
	})
}

// checkPeers judges the size only of items with a painted box: the edges of the others do not show.
func checkPeers(p *audit.Pass, peers scene.Peers) {
	for _, item := range peers.Items {
		if surface := item.Surface(); surface == nil || surface.Type == figma.TypeVector || surface.Type == figma.TypeBoolean {
			if placedByBox(peers) {
				checkPlacement(p, peers)
			}
			return
		}
	}
	count := len(peers.Items)
	widths, heights, radii := make([]float64, count), make([]float64, count), make([]float64, count)
	for i, item := range peers.Items {
		widths[i], heights[i], radii[i] = item.Box.W, item.Box.H, item.Surface().Radius()
	}
	sized := false
	for _, size := range []struct {
		what     string
		measures []float64
		sideways bool
	}{{"width of", widths, true}, {"height of", heights, false}} {
		odd, usual := oddOne(size.measures)
		if odd < 0 || hugs(peers.Items[odd], size.sideways) || standsOut(peers, odd) {
			continue
		}
		rounded := size.sideways != peers.Column && geom.Near(size.measures[odd], usual, gapRounding)
		if !rounded && geom.Near(size.measures[odd], usual, usual/5) {
			reportSlip(p, peers.Items[odd], size.what, size.measures[odd], usual)
			sized = true
		}
	}
	// A wrong size also shifts the gaps and a pill's radius.
	if sized {
		return
	}
	if odd, usual := oddOne(radii); odd >= 0 && !standsOut(peers, odd) && !isPill(peers.Items[odd]) {
		reportSlip(p, peers.Items[odd], "corner radius of", radii[odd], usual)
	}
	checkPlacement(p, peers)
}

// placedByBox reports whether unpainted items show where their boxes are: they have words, and are of one size.
func placedByBox(peers scene.Peers) bool {
	first := peers.Items[0].Box
	for _, item := range peers.Items {
		if item.TextCount == 0 || !geom.Near(item.Box.W, first.W, sameMeasure) || !geom.Near(item.Box.H, first.H, sameMeasure) {
			return false
		}
	}
	return true
}

func checkPlacement(p *audit.Pass, peers scene.Peers) {
	if peers.Items[0].Parent.Layout != nil {
		return
	}
	offsets := make([]float64, len(peers.Items))
	for i, item := range peers.Items {
		offsets[i] = peers.Along(item).Y
	}
	if odd, usual := oddOne(offsets); odd >= 0 && !standsOut(peers, odd) {
		l, off := peers.Items[odd], math.Abs(offsets[odd]-usual)
		if neighbor := peers.Items[(odd+1)%len(offsets)]; geom.Near(peers.Along(l).H, peers.Along(neighbor).H, sameMeasure) {
			p.Report(l, "line "+audit.Number(off), func() audit.Detail {
				return audit.Detail{
					Message: fmt.Sprintf("%q is %s out of line with its peers.", l.Title(), audit.Px(off)),
					Fix:     "Align it with them.", Actual: audit.Px(off), Expected: "0px",
				}
			})
		}
	}
	gaps := peers.Gaps()
	sorted := append([]float64(nil), gaps...)
	sort.Float64s(sorted)
	usual, spread := sorted[(len(sorted)-1)/2], sorted[len(sorted)-1]-sorted[0]
	// Twice the gap parts a row into groups, as in a card number.
	if spread <= gapRounding || spread > maxSlip || spread >= usual {
		return
	}
	for i, gap := range gaps {
		if !geom.Near(gap, usual, gapRounding) {
			reportSlip(p, peers.Items[i+1], "gap before", gap, usual)
			return
		}
	}
}

// oddOne finds the one measure that is slightly off while all the others agree, or returns -1.
func oddOne(measures []float64) (odd int, usual float64) {
	odd, usual = -1, measures[0]
	if !geom.Near(usual, measures[1], sameMeasure) {
		usual = measures[2]
	}
	for i, measure := range measures {
		if geom.Near(measure, usual, sameMeasure) {
			continue
		}
		if off := math.Abs(measure - usual); odd >= 0 || off < minSlip || off > maxSlip {
			return -1, 0
		}
		odd = i
	}
	return odd, usual
}

// hugs reports whether the item takes that size from its content.
func hugs(l *scene.Layer, sideways bool) bool { return l.Layout != nil && !l.FixedSize(sideways) }

func isPill(l *scene.Layer) bool {
	return l.Surface().Radius() >= geom.Min(l.Box.W, l.Box.H)/2-sameMeasure
}

// standsOut reports whether the item is painted unlike two others that match, as a selected one is.
func standsOut(peers scene.Peers, odd int) bool {
	alike := func(i, j int) bool {
		a, b := peers.Items[i%len(peers.Items)].Surface(), peers.Items[j%len(peers.Items)].Surface()
		if a == nil || b == nil {
			return a == b
		}
		fillA, _ := a.Solid()
		fillB, _ := b.Solid()
		return fillA == fillB && a.Stroked() == b.Stroked()
	}
	return !alike(odd, odd+1) && alike(odd+1, odd+2)
}
