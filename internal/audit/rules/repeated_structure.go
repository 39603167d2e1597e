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

// minCopies is the rule of three: two alike may be chance.
const minCopies = 3

var repeatedStructure = &audit.Rule{
	ID: "repeated-structure", Tool: "reuse", Severity: finding.Low,
	Finds: "Three or more frames or groups in the file with the same structure and size that are not instances. Only the outermost is reported.",
	Why:   "The engineer has to compare the copies to learn that they are one component, and they drift apart.",
	Mend:  "Make one a component, and the rest its instances.",
	Run: func(p *audit.Pass) {
		copies := p.Shared("structures", func() interface{} { return countStructures(p.Scene) }).(map[structure]int)
		var outer *scene.Layer
		for _, l := range p.Screen.Shown {
			l := l
			built, ok := structureOf(l)
			if !ok || copies[built] < minCopies || outer != nil && outer.Holds(l) {
				continue
			}
			if outer = l; isDetached(p, l) {
				continue
			}
			p.Report(l, fmt.Sprint(built), func() audit.Detail {
				return audit.Detail{
					Message: fmt.Sprintf("%q is one of %d hand-made copies of the same %d layers.", l.Title(), copies[built], l.Parts),
					Fix:     "Make one a component, and the rest its instances.",
				}
			})
		}
	},
}

type structure struct {
	shape                 uint64
	family                string
	width, height, radius int
}

func structureOf(l *scene.Layer) (structure, bool) {
	if l.Type != figma.TypeFrame && l.Type != figma.TypeGroup || l.IsRoot() || l.Instance != nil || l.InComponent || l.TextCount == 0 {
		return structure{}, false
	}
	built := structure{shape: l.Shape, width: int(math.Round(l.Box.W)), height: int(math.Round(l.Box.H))}
	surface := l.Surface()
	// So many things are a label on a surface, or a pair of texts, that these must also be siblings that share a name of the designer's own.
	if l.Parts < 3 || l.Parts == 3 && l.TextCount == 2 && surface == nil {
		if l.Parts < 3 && surface == nil || !hasTwin(l) || isDefaultName(l.Name) {
			return structure{}, false
		}
		built.family = l.Parent.ID + " " + l.Name
	}
	if surface != nil {
		built.radius = int(geom.Min(surface.Radii[0], l.Box.H/2))
	}
	// A label's length stretches a button one way, and a card or a tile the other.
	if hugs(l, true) {
		built.width = 0
	} else if l.Parts > 3 && (surface != nil || l.Box.W < l.Screen.Root.Box.W/2) {
		built.height = 0
	}
	return built, true
}

// hasTwin reports whether a sibling close by has the layer's name and shape.
func hasTwin(l *scene.Layer) bool {
	if len(l.Parent.Kids) < minCopies {
		return false
	}
	for _, other := range l.Neighbors(2) {
		if other.Shape == l.Shape && other.Name == l.Name {
			return true
		}
	}
	return false
}

func countStructures(s *scene.Scene) map[structure]int {
	counts := map[structure]int{}
	s.EachShown(func(l *scene.Layer) {
		if built, ok := structureOf(l); ok {
			counts[built]++
		}
	})
	return counts
}
