package rules

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
)

// twinApart is the most that two colours differ in any channel while looking the same side by side.
const twinApart = 3

var nearDuplicateColor = &audit.Rule{
	ID: "near-duplicate-color", Tool: "tokens", Severity: finding.Low, Visual: finding.PalettePollution,
	Finds: "A typed-in colour within 3 steps per channel of a token's colour, of white or black, or of a commoner one.",
	Why:   "They look the same and were meant to be, but become two values in code.",
	Mend:  "Use the commoner one.",
	Run: func(p *audit.Pass) {
		colors, twins := paletteOf(p), map[geom.RGB]*swatch{}
		for _, l := range p.Screen.Shown {
			l := l
			eachColor(l, func(use colorUse) {
				if use.tokened || use.color.A < 1 || !l.Owns(use.field) {
					return
				}
				color := use.color.RGB()
				twin, known := twins[color]
				if !known {
					twin = colors.twinOf(color)
					twins[color] = twin
				}
				// An off-white or near-black page is a choice.
				if twin != nil && !(l.IsRoot() && twin.pure()) {
					p.Report(l, color.Hex(), func() audit.Detail {
						return audit.Detail{
							Message: fmt.Sprintf("%s cannot be told from %s, which the design also uses.", color.Hex(), twin.color.Hex()),
							Fix:     "Use " + twin.color.Hex() + ".", Actual: color.Hex(), Expected: twin.color.Hex(),
						}
					})
				}
			})
		}
	},
}

// twinOf finds a colour that looks the same and stands earlier in the palette.
func (p palette) twinOf(color geom.RGB) *swatch {
	for i := 0; i < len(p) && p[i].color != color; i++ {
		if geom.Apart(p[i].color, color) <= twinApart {
			return &p[i]
		}
	}
	return nil
}
