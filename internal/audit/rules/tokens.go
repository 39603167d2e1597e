package rules

import (
	"fmt"
	"math"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// tokens is what a file's interface shows of its styles and variables: each by the value that it gives.
type tokens struct {
	colors  map[colorValue]string
	texts   map[textValue]string
	effects map[string]string
	palette palette
}

type colorValue struct {
	rgb     geom.RGB
	percent uint8
}

func colorValueOf(c geom.Color) colorValue { return colorValue{c.RGB(), uint8(math.Round(100 * c.A))} }

func (v colorValue) String() string {
	if v.percent == 100 {
		return v.rgb.Hex()
	}
	return fmt.Sprintf("%s at %d%%", v.rgb.Hex(), v.percent)
}

type textValue struct {
	family                   string
	size, weight, lineHeight float64
}

func textValueOf(l *scene.Layer) textValue {
	style := &l.Text.Style
	return textValue{style.Family, geom.Round(style.Size), style.Weight, math.Round(style.LineHeight)}
}

func (v textValue) String() string {
	return fmt.Sprintf("%s %s %s", scene.Excerpt(v.family, 40), audit.Px(v.size), audit.Number(v.weight))
}

func hasTextToken(l *scene.Layer) bool { return l.TextStyle != "" || l.Bound&figma.BoundFont != 0 }

func hasEffectToken(l *scene.Layer) bool {
	bound := l.EffectStyle != "" || l.Bound&figma.BoundEffects != 0
	for i := range l.Effects {
		bound = bound || l.Effects[i].Bound
	}
	return bound
}

func effectValueOf(l *scene.Layer) string {
	var parts []string
	for _, effect := range l.Effects {
		part := strings.ToLower(strings.ReplaceAll(effect.Type, "_", " ")) + " "
		if strings.HasSuffix(effect.Type, "SHADOW") {
			part += audit.Number(effect.Offset.X) + " " + audit.Number(effect.Offset.Y) + " " + audit.Number(effect.Radius) + " " +
				audit.Number(effect.Spread) + " " + colorValueOf(effect.Color).String()
		} else {
			part += audit.Number(effect.Radius)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " + ")
}

func tokensOf(p *audit.Pass) *tokens {
	return p.Shared("tokens", func() interface{} { return readTokens(p.Scene) }).(*tokens)
}

func readTokens(s *scene.Scene) *tokens {
	t := &tokens{colors: map[colorValue]string{}, texts: map[textValue]string{}, effects: map[string]string{}}
	// Figma's file API names styles, but neither variables nor the styles of a bare node.
	name := func(l *scene.Layer, style string) string {
		if known := s.File.StyleNames[style]; known != "" {
			return fmt.Sprintf("the style %q", scene.Excerpt(known, 60))
		}
		if style != "" {
			return fmt.Sprintf("the style used on %q", l.Title())
		}
		return fmt.Sprintf("the variable used on %q", l.Title())
	}
	noteColor := func(l *scene.Layer, use colorUse) {
		if use.tokened && t.colors[colorValueOf(use.color)] == "" {
			t.colors[colorValueOf(use.color)] = name(l, use.style)
		}
	}
	swatches, effectStyles := map[geom.RGB]*swatch{}, map[string]bool{}
	s.EachShown(func(l *scene.Layer) {
		eachColor(l, func(use colorUse) {
			noteColor(l, use)
			if value := colorValueOf(use.color); value.percent == 100 {
				known := swatches[value.rgb]
				if known == nil {
					known = &swatch{color: value.rgb}
					swatches[value.rgb] = known
				}
				known.uses, known.tokened = known.uses+1, known.tokened || use.tokened
			}
		})
		if l.Text != nil && hasTextToken(l) && t.texts[textValueOf(l)] == "" {
			t.texts[textValueOf(l)] = name(l, l.TextStyle)
		}
		if len(l.Effects) > 0 && hasEffectToken(l) && !effectStyles[l.EffectStyle] {
			effectStyles[l.EffectStyle] = l.EffectStyle != ""
			t.effects[effectValueOf(l)] = name(l, l.EffectStyle)
		}
	})
	if len(t.colors)+len(t.texts)+len(t.effects) == 0 {
		// A file whose only tokens are on its icons still uses them.
		eachDrawnColor(s, noteColor)
	}
	t.palette = newPalette(swatches)
	return t
}

// eachDrawnColor visits the colours of the file's own drawings, not of those that came with a library's component.
func eachDrawnColor(s *scene.Scene, visit func(*scene.Layer, colorUse)) {
	for _, screen := range s.Frames() {
		for i := range screen.All {
			if l := &screen.All[i]; (l.InArt || l.Type == figma.TypeVector) && !l.Concealed && !l.Chrome && l.Instance == nil {
				eachSolid(l, func(use colorUse) { visit(l, use) })
			}
		}
	}
}

// reportRaw reports a typed-in value: with the token that has the same value, or else as a habit of its screen.
func reportRaw(p *audit.Pass, l *scene.Layer, kind string, value fmt.Stringer, match string) {
	if match == "" {
		p.Report(l, p.Habit(), func() audit.Detail {
			return audit.Detail{
				Message: fmt.Sprintf("Some %ss are typed in and match no style or variable in use, such as %s.", kind, value),
				Fix:     "Apply an existing one, or add these to the library.", Actual: value.String(),
			}
		})
		return
	}
	p.Report(l, value.String(), func() audit.Detail {
		return audit.Detail{
			Message: fmt.Sprintf("The %s %s is typed in, and is the same as %s.", kind, value, match),
			Fix:     "Apply that instead.", Actual: value.String(), Expected: match,
		}
	})
}
