package rules

import (
	"fmt"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/manual"
	"github.com/handofflint/handofflint/internal/scene"
)

var manualRule = &audit.Rule{
	ID: "manual-rule", Tool: "manual", Severity: finding.Medium,
	Finds: "A value that the team's manual plainly forbids, by its grid, spacing scale, palette, type scale, count of sizes or weights, " +
		"font families, radii, or its least target, text size or contrast. The finding cites the line. `handofflint manual rules` lists what was read.",
	Why:  "The code has tokens only for what the manual allows, so each other value becomes a one-off.",
	Mend: "Use the nearest value that the manual allows, or add the value to the manual.",
	Run: func(p *audit.Pass) {
		for i := range p.Options.Manual {
			switch r := (statedRule{p, &p.Options.Manual[i]}); r.Name {
			case manual.Grid, manual.SpacingScale:
				r.checkSpacing()
			case manual.Radii:
				r.checkRadii()
			case manual.Palette:
				r.checkPalette()
			case manual.MinTarget:
				r.checkTargets()
			case manual.FontSizes, manual.MinFontSize:
				r.checkFontSizes()
			case manual.FontFamilies:
				r.checkFamilies()
			case manual.MaxFontSizes:
				r.checkCount("sizes", func(style *figma.TextStyle) float64 { return style.Size })
			case manual.MaxFontWeights:
				r.checkCount("weights", func(style *figma.TextStyle) float64 { return style.Weight })
			case manual.MinContrast:
				r.checkContrast()
			}
		}
	},
}

// statedRule is one of the manual's rules, held against one screen.
type statedRule struct {
	p *audit.Pass
	*manual.Rule
}

// stated returns the manual's rule of that name, or nil.
func stated(p *audit.Pass, name string) *manual.Rule {
	for i := range p.Options.Manual {
		if p.Options.Manual[i].Name == name {
			return &p.Options.Manual[i]
		}
	}
	return nil
}

func (r statedRule) citation() *finding.Citation {
	return &finding.Citation{Heading: r.Heading, Line: r.Line, Text: r.Text}
}

// report files a breach. Its key leaves out the line, so that an edit elsewhere in the manual keeps the finding's id.
func (r statedRule) report(l *scene.Layer, key string, describe func() audit.Detail) {
	r.p.Report(l, r.Name+" "+key, func() audit.Detail {
		detail := describe()
		detail.Message, detail.Citation = fmt.Sprintf("%s (line %d).", detail.Message, r.Line), r.citation()
		if detail.Fix == "" {
			detail.Fix = "Use " + detail.Expected + "."
		}
		return detail
	})
}

// reportLength files a length that is off the rule's grid or scale.
func (r statedRule) reportLength(l *scene.Layer, what string, length float64, scale string) {
	r.report(l, audit.Number(length), func() audit.Detail {
		return audit.Detail{
			Message: fmt.Sprintf("A %s of %s is off the manual's %s", what, audit.Px(length), scale),
			Actual:  audit.Px(length), Expected: audit.Px(r.Nearest(length)),
		}
	})
}

// breaksStatedSpacing reports whether the manual rules a gap or padding out. With a grid and a scale, either may allow it.
func breaksStatedSpacing(p *audit.Pass, length float64) bool {
	grid, scale := stated(p, manual.Grid), stated(p, manual.SpacingScale)
	if scale == nil {
		return grid != nil && !grid.Allows(length)
	}
	// Far past the scale's last step, padding is page layout.
	steps := scale.Value.([]float64)
	return !scale.Allows(length) && length < 2*steps[len(steps)-1] && (grid == nil || !grid.Allows(length))
}

func (r statedRule) checkSpacing() {
	name := "spacing scale"
	if r.Name == manual.Grid {
		if stated(r.p, manual.SpacingScale) != nil {
			return // The scale's turn covers both.
		}
		name = audit.Px(r.Value.(float64)) + " grid"
	}
	for _, l := range r.p.Screen.Shown {
		l := l
		eachSpacing(l, func(what string, length float64) {
			if breaksStatedSpacing(r.p, length) {
				r.reportLength(l, what, length, name)
			}
		})
	}
}

func (r statedRule) checkRadii() {
	for _, l := range r.p.Screen.Shown {
		// A screen's corners are the device's, and a drawing's are its own.
		if l.Radius() == 0 || l.IsRoot() || l.Art || l.Type == figma.TypeComponentSet || l.Type == figma.TypeVector || !l.Paints() && !l.Clips ||
			!l.Owns("cornerRadius", "rectangleCornerRadii") {
			continue
		}
		for _, radius := range l.Radii {
			// A pill or a circle is a shape, whatever number makes it.
			if radius > 0 && radius < geom.Min(l.Box.W, l.Box.H)/2-1 && !r.Allows(radius) {
				r.reportLength(l, "corner radius", radius, "radii")
			}
		}
	}
}

func (r statedRule) checkPalette() {
	listed := r.Value.([]string)
	allowed := r.p.Shared("manual palette", func() interface{} {
		// Manuals take the white of the page for granted.
		colors := map[geom.RGB]bool{geom.White.RGB(): true}
		also, _ := r.Also.([]string)
		for _, hex := range append(append([]string{}, listed...), also...) {
			color, _ := geom.ParseHex(hex) // The manual's reader gives only #rrggbb.
			colors[color] = true
		}
		return colors
	}).(map[geom.RGB]bool)
	for _, l := range r.p.Screen.Shown {
		l := l
		eachColor(l, func(use colorUse) {
			// A translucent paint is a scrim or a state, and takes its colour from what is beneath.
			if color := use.color.RGB(); use.color.A == 1 && !allowed[color] && !l.Art && l.Owns(use.field) && !l.Unseen() {
				r.report(l, string(color[:]), func() audit.Detail {
					detail := audit.Detail{Message: color.Hex() + " is not in the manual's palette", Actual: color.Hex(), Expected: nearestHex(color, listed)}
					if detail.Expected == "" {
						detail.Fix = "No colour there is close: choose one, or add this one to the manual."
					}
					return detail
				})
			}
		})
	}
}

// nearestHex returns "" if no colour is close enough to stand in.
func nearestHex(to geom.RGB, hexes []string) (nearest string) {
	// Past this ΔE, it is plainly another colour.
	const farthest = 25.0
	if len(hexes) > maxPalette {
		hexes = hexes[:maxPalette]
	}
	least := farthest
	for _, hex := range hexes {
		color, _ := geom.ParseHex(hex) // The manual's reader gives only #rrggbb.
		if d := distance(to, color); d < least {
			nearest, least = hex, d
		}
	}
	return nearest
}

func (r statedRule) checkTargets() {
	least := r.Value.(float64)
	for _, l := range targetsOf(r.p.Screen) {
		l := l
		if geom.Min(l.Box.W, l.Box.H) >= least-gridSlack || l.Text != nil || l.Instance != nil && l.Instance != l {
			continue
		}
		// Buttons of one height are one fault, however long their labels.
		r.report(l, audit.Number(geom.Min(l.Box.W, l.Box.H)), func() audit.Detail {
			size, needed := audit.Number(l.Box.W)+"×"+audit.Px(l.Box.H), audit.Number(least)+"×"+audit.Px(least)
			return audit.Detail{
				Message: fmt.Sprintf("%q is %s; the manual's targets are at least %s", l.Title(), size, needed),
				Fix:     "Pad it to " + needed + ".", Actual: size, Expected: needed,
			}
		})
	}
}
