package rules

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

const (
	// A primary button is at least this big; smaller filled labels are tags and chips.
	minActionHeight = 32
	minActionWidth  = 56
	// strongFill is the ratio against the page from which a fill draws the eye.
	strongFill = 2
	// sectionReach is the widest space between two buttons of one section.
	sectionReach = 64
)

var competingPrimaryActions = &audit.Rule{
	ID: "competing-primary-actions", Tool: "hierarchy", Severity: finding.Medium, Visual: finding.HierarchyClash,
	Finds: "Filled buttons of equal weight next to each other in one section. One per repeated card, and a stack of sign-in providers, are left alone.",
	Why:   "People cannot tell which action is the main one.",
	Mend:  "Keep one filled, and make the others outlined or plain.",
	Run: func(p *audit.Pass) {
		latest := map[*scene.Layer]scene.Button{}
		for _, b := range p.Screen.Buttons() {
			if !isPrimary(b) {
				continue
			}
			b, section := b, sectionOf(b.Layer)
			first, ok := latest[section]
			latest[section] = b
			if !ok || !compete(first, b) {
				continue
			}
			p.ReportPair(b.Layer, first.Layer, section.ID, func() audit.Detail {
				return audit.Detail{
					Message: fmt.Sprintf("%q and %q are both filled buttons of equal weight.", first.Label.Says(), b.Label.Says()),
					Fix:     "Keep the main one filled, and make the rest outlined or plain.",
				}
			})
		}
	},
}

func isPrimary(b scene.Button) bool {
	box := b.Surface.Box
	if b.Layer.IsRoot() || b.Layer.Type == figma.TypeComponent || box.H < minActionHeight || box.W < minActionWidth || len(b.Surface.Fills) == 0 ||
		b.Layer.Named.Is(scene.KindInput|scene.KindChoice|scene.KindLink) || !geom.Near(b.Content().CenterX(), box.CenterX(), maxSlip) ||
		strings.IndexFunc(b.Label.Text.Characters, unicode.IsLetter) < 0 || b.Layer.Disabled() {
		return false
	}
	fill, seen := b.Surface.PaintContrast(b.Surface.Fills)
	return seen && fill.Least >= strongFill
}

// sectionOf climbs past wrappers that hold nothing but the button.
func sectionOf(button *scene.Layer) *scene.Layer {
	section := button.Parent
	for !section.IsRoot() && section.TextCount == 1 {
		section = section.Parent
	}
	return section
}

func compete(a, b scene.Button) bool {
	boxA, boxB := a.Surface.Box, b.Surface.Box
	labelA, labelB := strings.ToLower(a.Label.Text.Characters), strings.ToLower(b.Label.Text.Characters)
	providers := strings.Contains(labelA, " with ") || strings.Contains(labelB, " with ")
	inRow := geom.Near(boxA.CenterY(), boxB.CenterY(), boxA.H/2) && a.Layer.Parent == b.Layer.Parent && a.Layer.Parent.Box.H < 3*boxA.H
	return (inRow || boxA.Grow(sectionReach).Overlaps(boxB)) && !boxA.Overlaps(boxB) && geom.Near(boxA.H, boxB.H, boxA.H/4) && labelA != labelB && !providers
}
