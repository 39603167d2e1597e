package factcheck

import (
	"fmt"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// property is something in which layers can be compared.
type property struct {
	cue    wording.Cue
	name   string
	survey func(*claim, wording.Comparison, property) survey
	// ofStyle measures type, and ofBox a shape. Either returns the zero value if the file does not say.
	ofStyle func(*figma.TextStyle) measure
	ofBox   func(*scene.Layer) measure
	// exact is true where a quotation leaves no doubt about what is measured.
	exact bool
}

func properties() []property {
	ofType := func(cue wording.Cue, name string, of func(*figma.TextStyle) measure) property {
		return property{cue: cue, name: name, survey: (*claim).surveyType, ofStyle: of, exact: true}
	}
	ofBox := func(cue wording.Cue, name string, of func(*scene.Layer) measure) property {
		return property{cue: cue, name: name, survey: (*claim).surveyBoxes, ofBox: of}
	}
	return []property{
		ofType(wording.FontSize, "font size", func(s *figma.TextStyle) measure { return stated(s.Size, pixels(s.Size)) }),
		ofType(wording.Weight, "font weight", func(s *figma.TextStyle) measure {
			return stated(s.Weight, measure{numbers: []float64{s.Weight}, words: s.Family, shown: audit.Number(s.Weight)})
		}),
		ofType(wording.Family, "typeface", func(s *figma.TextStyle) measure { return measure{words: s.Family, shown: s.Family} }),
		ofType(wording.LineHeight, "line height", func(s *figma.TextStyle) measure { return stated(s.LineHeight, pixels(s.LineHeight)) }),
		ofType(wording.LetterSpacing, "letter spacing", func(s *figma.TextStyle) measure {
			return measure{words: audit.Px(s.LetterSpacing), shown: audit.Px(s.LetterSpacing)}
		}),
		ofBox(wording.Width, "width", func(l *scene.Layer) measure { return stated(l.Box.W, pixels(l.Box.W)) }),
		ofBox(wording.Height, "height", func(l *scene.Layer) measure { return stated(l.Box.H, pixels(l.Box.H)) }),
		ofBox(wording.Radius, "corner radius", radiusOf),
		{cue: wording.Tint, name: "colour", survey: (*claim).surveyTints},
		{cue: wording.Gap, name: "spacing", survey: (*claim).surveyGaps},
		{cue: wording.Alignment, name: "position", survey: (*claim).surveyAlignment},
	}
}

func pixels(value float64) measure { return measure{numbers: []float64{value}, shown: audit.Px(value)} }

func stated(value float64, m measure) measure {
	if value == 0 {
		return measure{}
	}
	return m
}

// radiusOf measures the corners as they are drawn. Any two pills are alike, whatever their heights.
func radiusOf(l *scene.Layer) measure {
	surface := l.Surface()
	if surface == nil || !surface.IsContainer() && surface.Type != figma.TypeRectangle {
		return measure{}
	}
	radii := surface.Radii
	switch even := radii == [4]float64{radii[0], radii[0], radii[0], radii[0]}; {
	case !even:
		return measure{numbers: radii[:], shown: fmt.Sprint(radii)}
	case radii[0] >= geom.Min(surface.Box.W, surface.Box.H)/2:
		return measure{words: "pill", shown: audit.Px(surface.Radius()) + " (fully round)"}
	}
	return pixels(radii[0])
}

// surveyType measures the quoted texts, or the cited one and its counterparts.
func (cl *claim) surveyType(c wording.Comparison, p property) survey {
	subjects, certain := cl.comparedTexts(c)
	s := survey{certain: certain}
	for _, subject := range subjects {
		m := measure{layer: subject.text, name: called(subject.text)}
		texts := []*scene.Layer{subject.text}
		// "The price in the 'Pro' card" may be any of that card's texts.
		if backing := cl.backing(subject.text); subject.Role == wording.Item && backing != nil && backing.TextCount > 1 {
			texts, s.certain = textsIn(backing), false
		} else if subject.Role == wording.Item && backing == nil {
			texts, s.certain = textsIn(itemOf(subject.text)), false
		}
		values := distinctStyles(texts, subject.Folded, p)
		if len(values) == 0 || len(values) > 1 && len(texts) == 1 {
			return survey{}
		}
		for _, value := range values {
			m.numbers, m.words, m.shown = append(m.numbers, value.numbers...), m.words+value.words, m.shown+"/"+value.shown
		}
		m.shown = m.shown[1:]
		s.measures = append(s.measures, m)
	}
	return s
}

// distinctStyles lists the property's values in the texts; in a single text, only those of the run that holds the phrase.
func distinctStyles(texts []*scene.Layer, phrase string, p property) (values []measure) {
	for _, text := range texts {
		runs := text.Runs()
		for i, run := range runs {
			if len(texts) == 1 && len(runs) > 1 && wording.Holds(wording.Fold(run.Text), phrase) {
				runs = runs[i : i+1]
				break
			}
		}
		for i := range runs {
			value := p.ofStyle(&runs[i].Style)
			if value.shown == "" {
				return nil
			}
			if strings.TrimSpace(runs[i].Text) != "" && (len(values) == 0 || !value.equals(values[len(values)-1])) {
				values = append(values, value)
			}
		}
	}
	return values
}

func (cl *claim) surveyBoxes(c wording.Comparison, p property) survey {
	readings, certain := cl.comparedBoxes(c)
	var first survey
	for _, boxes := range readings {
		s := survey{certain: certain && len(first.measures) == 0}
		for _, box := range boxes {
			if m := p.ofBox(box.layer); m.shown != "" {
				m.layer, m.name = box.layer, box.name
				s.measures = append(s.measures, m)
			}
		}
		switch {
		case len(s.measures) < len(boxes) && len(s.measures) > 0:
			return survey{}
		case len(s.measures) > 1 && !s.allEqual():
			return s
		case len(first.measures) == 0:
			first = s
		}
	}
	return first
}

// surveyTints compares all the colours of each text and, unless the claim is about the letters alone, of the box behind it.
func (cl *claim) surveyTints(c wording.Comparison, _ property) survey {
	subjects, certain := cl.comparedTexts(c)
	s := survey{certain: certain}
	for _, subject := range subjects {
		m, layers := measure{layer: subject.text, name: called(subject.text)}, []*scene.Layer{subject.text}
		if !cl.Has(wording.TextNoun) || cl.Has(wording.ItemNoun|wording.Backdrop|wording.Contrast) {
			if layers = append(layers, cl.backing(subject.text)); layers[1] == nil && subject.Role == wording.Item {
				return survey{}
			}
			layers = append(layers, itemOf(subject.text))
		}
		var shown []string
		for _, l := range layers {
			if l == nil {
				continue
			}
			p := cl.paletteOf(l)
			if p.pictureArea > 0 || len(p.swatches) == 0 {
				return survey{}
			}
			for _, swatch := range p.swatches {
				m.numbers = append(m.numbers, float64(swatch.rgb[0]), float64(swatch.rgb[1]), float64(swatch.rgb[2]))
			}
			if len(shown) < 2 {
				shown = append(shown, p.swatches[0].rgb.Hex())
			}
		}
		m.shown = strings.Join(shown, " with ")
		s.measures = append(s.measures, m)
	}
	return s
}

// line is the row or column of like items that a claim about spacing or alignment among peers can only mean.
func (cl *claim) line(c wording.Comparison) (scene.Peers, bool) {
	holder := cl.cited
	if texts := cl.allMeant(append(c.Left[:len(c.Left):len(c.Left)], c.Right...)); len(texts) > 1 {
		holder = commonHolder(texts)
	} else if len(c.Left)+len(c.Right) > 0 || !c.Mutual && !c.Peers {
		return scene.Peers{}, false
	}
	list := listIn(unwrapped(holder))
	if len(list) == 0 || cl.Has(wording.TextNoun) && list[0].Text == nil {
		return scene.Peers{}, false
	}
	for _, column := range []bool{false, true} {
		set := scene.Peers{Items: append([]*scene.Layer(nil), list...), Column: column}
		sort.Slice(set.Items, func(i, j int) bool { return set.Along(set.Items[i]).X < set.Along(set.Items[j]).X })
		gaps := set.Gaps()
		if sort.Float64s(gaps); gaps[0] > -slack {
			return set, true
		}
	}
	return scene.Peers{}, false
}

func (cl *claim) surveyGaps(c wording.Comparison, _ property) survey {
	set, found := cl.line(c)
	if !found || !c.Mutual && !c.Peers && len(c.Left)+len(c.Right) < 3 {
		return survey{}
	}
	s := survey{certain: true}
	for i, gap := range set.Gaps() {
		item := set.Items[i+1]
		// Between unpainted boxes of different sizes, equal gaps can look uneven.
		if item.Surface() == nil && !geom.Near(set.Along(item).W, set.Along(set.Items[0]).W, sameWithin) {
			return survey{}
		}
		m := pixels(gap)
		m.layer, m.name = item, "before "+nameOfItem(item)
		s.measures = append(s.measures, m)
	}
	return s
}

// surveyAlignment compares both edges across a row, or across a column; of texts in a column, only the left ones.
func (cl *claim) surveyAlignment(c wording.Comparison, _ property) survey {
	var layers []*scene.Layer
	if len(c.Left)+len(c.Right) > 0 {
		subjects, _ := cl.comparedTexts(c)
		for _, subject := range subjects {
			layers = append(layers, subject.text)
		}
	} else if set, found := cl.line(c); found && c.Mutual {
		layers = set.Items
	}
	if len(layers) < 2 {
		return survey{}
	}
	byX := append([]*scene.Layer(nil), layers...)
	sort.Slice(byX, func(i, j int) bool { return byX[i].Box.X < byX[j].Box.X })
	row := byX[len(byX)-1].Box.X >= byX[0].Box.Right()
	var s survey
	for _, l := range layers {
		box, origin := l.Box, cl.root.Box
		m := measure{layer: l, name: nameOfItem(l), numbers: []float64{box.Y, box.Bottom()}, shown: "y " + audit.Px(box.Y-origin.Y)}
		if !row {
			m.numbers, m.shown = []float64{box.X, box.Right()}, "x "+audit.Px(box.X-origin.X)
		}
		if l.Text != nil {
			m.words = fmt.Sprint(l.Text.Style.Size, l.Text.Style.AlignX, l.Text.Style.AlignY)
			if align := l.Text.Style.AlignX; !row && (align == "" || align == "LEFT") {
				m.numbers = m.numbers[:1]
			}
			if backing := cl.backing(l); backing != nil && row {
				m.numbers = append(m.numbers, backing.Box.Y, backing.Box.Bottom())
			} else if backing != nil {
				m.numbers = append(m.numbers, backing.Box.X, backing.Box.Right())
			}
		}
		s.measures = append(s.measures, m)
	}
	return s
}
