package factcheck

import (
	"math"

	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// Distances between colours, in steps of 0 to 255 over the three channels.
const (
	// eyeballed is how far off a model may be when it reads a value from a picture.
	eyeballed = 48
	// copied is how near a colour elsewhere on the screen must be to be the one that was meant.
	copied = 16
	// leastChroma is the least difference between channels that is seen as a hue.
	leastChroma = 6
)

// swatch is a colour as it may appear, and the layer that paints it.
type swatch struct {
	rgb   geom.RGB
	layer *scene.Layer
}

// palette is the colours of a layer and all that it holds.
type palette struct {
	swatches []swatch
	has      map[geom.RGB]bool
	// pictureArea is that of the images, and of what a blend mode may turn any colour.
	pictureArea float64
}

const maxSwatches = 4 * maxCompared

func (s *screen) paletteOf(l *scene.Layer) *palette {
	if known := s.palettes[l]; known != nil {
		return known
	}
	p := &palette{has: map[geom.RGB]bool{}}
	for i, inside := 0, l.Subtree(); i < len(inside); i++ {
		part := &inside[i]
		if part.Concealed {
			continue
		}
		if part.Blends || part.HasPicture() {
			p.pictureArea += part.Ink().Area()
		}
		if part.Text == nil {
			p.addPaints(part, part.Fills)
		}
		part.EachRun(func(run *scene.Run) { p.addPaints(part, run.Style.Fills) })
		p.addPaints(part, part.Strokes)
		for _, effect := range part.Effects {
			p.add(part, effect.Color)
		}
	}
	s.palettes[l] = p
	return p
}

func (p *palette) addPaints(l *scene.Layer, paints []figma.Paint) {
	for _, paint := range paints {
		if paint.Blends && l.Text == nil {
			p.pictureArea += l.Ink().Area()
		}
		if paint.Type == figma.PaintSolid {
			p.add(l, paint.Color)
		}
		for i := 0; paint.Gradient != nil && i < len(paint.Gradient.Stops); i++ {
			stops := paint.Gradient.Stops
			p.add(l, stops[i].Color)
			for t := 0.25; i > 0 && t < 1; t += 0.25 {
				p.add(l, stops[i-1].Color.Mix(stops[i].Color, t))
			}
		}
	}
}

// add takes a translucent colour also as it looks on white, on black and on its screen.
func (p *palette) add(l *scene.Layer, c geom.Color) {
	c.A *= l.Alpha
	ground, _ := l.Screen.Root.Solid()
	for _, seen := range []geom.Color{c, c.Over(geom.White), c.Over(geom.Black), c.Over(ground)} {
		if rgb := seen.RGB(); c.A > 0 && !p.has[rgb] {
			if p.has[rgb] = true; len(p.swatches) < maxSwatches {
				p.swatches = append(p.swatches, swatch{rgb, l})
			} else {
				p.pictureArea = math.Inf(1)
			}
		}
	}
}

// nearest returns the swatch most like the colour, and how far it is. One of a named hue is at 0, the most vivid first.
func (p *palette) nearest(want wording.Color) (best swatch, distance float64) {
	distance = math.Inf(1)
	for _, s := range p.swatches {
		d := math.Inf(1)
		if want.Exact {
			d = 255 * s.rgb.Colorful().DistanceRgb(want.RGB.Colorful())
		} else if hue, saturation, value := s.rgb.Colorful().Hsv(); 255*saturation*value >= leastChroma &&
			(hue >= want.HueFrom && hue <= want.HueTo || hue+360 <= want.HueTo) {
			d = 1 - saturation*value
		}
		if d < distance {
			best, distance = s, d
		}
	}
	return best, distance
}

// checkColor looks for the colour that the claim objects to.
func (cl *claim) checkColor() (verdict, bool) {
	want, named := cl.AccusedColor()
	if !named || isPage(cl.cited) || !want.Exact && cl.Category != finding.PalettePollution {
		return verdict{}, false
	}
	texts := cl.allMeant(want.Of)
	there := cl.colorsAround(texts)
	found, distance := there.nearest(want)
	_, elsewhere := cl.paletteOf(cl.root).nearest(want)
	switch {
	case distance <= eyeballed:
		v := leaveOpen(cl.cited, "color "+found.rgb.Hex(), "%s is painted %s", called(found.layer), found.rgb.Hex())
		v.confirmed, v.about = want.Exact && cl.Category == finding.PalettePollution, []*scene.Layer{found.layer}
		return v, true
	case cl.mayMeanPicture(want, there) || len(there.swatches) == 0:
		return leaveOpen(cl.cited, "", "No paint there is %s, but a picture may hold it", want.Written), true
	case elsewhere <= copied && len(texts) == 0:
		return leaveOpen(cl.cited, "", "The screen has %s, though not on the cited layer", want.Written), true
	case want.Exact:
		return drop(Disproved, "Nothing there is %s; the nearest colour is %s on %s, %.0f RGB steps away", want.Written, found.rgb.Hex(), called(found.layer), distance), true
	}
	first := there.swatches[0]
	return drop(Disproved, "Nothing there is %s; %s is painted %s", want.Written, called(first.layer), first.rgb.Hex()), true
}

// mayMeanPicture is false of a claim that gives a paint's exact value for a layer that merely holds a small picture.
func (cl *claim) mayMeanPicture(want wording.Color, there *palette) bool {
	return there.pictureArea > 0 && (!want.Exact || cl.Has(wording.Picture) || there.pictureArea >= cl.cited.Box.Area()/2)
}

// colorsAround gathers the colours of the quoted texts and the cited layer, with what lies behind and on them.
func (cl *claim) colorsAround(texts []*scene.Layer) *palette {
	if len(texts) == 0 && cl.cited.IsRoot() {
		return cl.paletteOf(cl.cited)
	}
	layers := append([]*scene.Layer(nil), texts...)
	if !cl.cited.IsRoot() {
		layers = append(layers, cl.cited)
	}
	for _, l := range layers {
		if l.Text != nil && cl.Has(wording.ItemNoun|wording.Part|wording.Backdrop) {
			layers = append(layers, cl.boxesOf(l)...)
		}
		if backing := cl.backing(l); backing != nil && (backing.TextCount <= 1 && !backing.HasPicture() || cl.Has(wording.Backdrop)) {
			layers = append(layers, backing)
		}
		if len(l.Kids) == 0 && l.Text == nil {
			cl.eachAround(l.Box, func(over *scene.Layer) {
				if over.Order > l.Order && l.Box.Holds(over.Box, slack) {
					layers = append(layers, over)
				}
			})
		}
	}
	all := &palette{}
	for _, l := range layers {
		p := cl.paletteOf(l)
		all.swatches, all.pictureArea = append(all.swatches, p.swatches...), all.pictureArea+p.pictureArea
	}
	return all
}
