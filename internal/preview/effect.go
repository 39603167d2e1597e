package preview

import (
	"math"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
)

const (
	dropShadow  = "DROP_SHADOW"
	innerShadow = "INNER_SHADOW"
	layerBlur   = "LAYER_BLUR"
)

// withEffects draws something under a layer's shadows and blur.
func (d *drawing) withEffects(n *figma.Node, draw func()) {
	var effects []figma.Effect
	reach := 0.0
	for _, effect := range n.Effects {
		if effect.Type == dropShadow || effect.Type == innerShadow || effect.Type == layerBlur {
			effects = append(effects, effect)
			reach = geom.Max(reach, 1.5*effect.Radius+math.Abs(effect.Spread)+math.Hypot(effect.Offset.X, effect.Offset.Y))
		}
	}
	if effects == nil {
		draw()
		return
	}
	id, region := d.newID(), n.Box.Grow(reach+n.StrokeWeight+1)
	if n.HasRender {
		region = region.Union(n.Render)
	}
	d.put(`<filter id="%s" filterUnits="userSpaceOnUse" x="%v" y="%v" width="%v" height="%v" color-interpolation-filters="sRGB">`,
		id, region.X, region.Y, region.W, region.H)
	var below, above []string
	blur := 0.0
	for _, effect := range effects {
		switch effect.Type {
		case dropShadow:
			below = append(below, d.shadow(effect))
		case innerShadow:
			above = append(above, d.shadow(effect))
		default:
			blur = effect.Radius
		}
	}
	d.put(`<feMerge>`)
	for _, result := range append(append(below, "SourceGraphic"), above...) {
		d.put(`<feMergeNode in="%s"/>`, result)
	}
	d.put(`</feMerge><feGaussianBlur stdDeviation="%v"/></filter><g filter="url(#%s)">`, blur/2, id)
	draw()
	d.put(`</g>`)
}

// shadow writes the filter steps of one shadow, and returns the name of their result.
func (d *drawing) shadow(effect figma.Effect) string {
	id, inner := d.newID(), effect.Type == innerShadow
	d.put(`<feOffset in="SourceAlpha" dx="%v" dy="%v"/>`, effect.Offset.X, effect.Offset.Y)
	if effect.Spread != 0 {
		operator := "erode"
		if (effect.Spread > 0) != inner {
			operator = "dilate"
		}
		d.put(`<feMorphology operator="%s" radius="%v"/>`, operator, math.Abs(effect.Spread))
	}
	d.put(`<feGaussianBlur stdDeviation="%v" result="%s"/>`, effect.Radius/2, id)
	if inner {
		d.put(`<feComposite in="SourceAlpha" in2="%s" operator="out" result="%s"/>`, id, id)
	}
	d.put(`<feFlood flood-color="%s" flood-opacity="%v"/><feComposite in2="%s" operator="in" result="%s"/>`,
		effect.Color.RGB().Hex(), effect.Color.A, id, id)
	return id
}
