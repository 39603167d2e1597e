package figma

import (
	"strings"

	"github.com/handofflint/handofflint/internal/geom"
)

// share reads an opacity.
func (d *decoder) share() float64 { return geom.Max(0, geom.Min(1, d.numberOr(1))) }

// channel refuses null: a colour has no default that would not be a guess.
func (d *decoder) channel() float64 {
	if d.peek() == 'n' {
		d.fail("a number")
	}
	return d.share()
}

func (d *decoder) blends() bool {
	mode := d.word()
	return mode != nil && string(mode) != "PASS_THROUGH" && string(mode) != "NORMAL"
}

func (d *decoder) color() geom.Color {
	if d.null() {
		return geom.Color{}
	}
	c := geom.Black
	for more := d.object(); more; more = d.nextMember() {
		switch string(d.key()) {
		case "r":
			c.R = d.channel()
		case "g":
			c.G = d.channel()
		case "b":
			c.B = d.channel()
		case "a":
			c.A = d.share()
		default:
			d.skip()
		}
	}
	return c
}

func (d *decoder) point() (p Point) {
	for more := d.object(); more; more = d.nextMember() {
		switch string(d.key()) {
		case "x":
			p.X = d.number()
		case "y":
			p.Y = d.number()
		default:
			d.skip()
		}
	}
	return p
}

func (d *decoder) paints() []Paint {
	shown := d.paintStack[:0]
	for more := d.array(); more; more = d.nextElement() {
		if paint := d.paint(); paint.Color.A > 0 && paint.Type != "" {
			shown = append(shown, paint)
		}
	}
	d.paintStack = shown
	count := len(shown)
	if count == 0 {
		return nil
	}
	if len(d.paintSlab) < count {
		d.paintSlab = make([]Paint, slabSize+count)
	}
	paints := d.paintSlab[:count:count]
	d.paintSlab = d.paintSlab[count:]
	copy(paints, shown)
	return paints
}

// paint gives one that is switched off no opacity.
func (d *decoder) paint() Paint {
	p, opacity := Paint{Color: geom.Black}, 1.0
	var gradient Gradient
	handles := 0
	for more := d.object(); more; more = d.nextMember() {
		switch string(d.key()) {
		case "type":
			p.Type = d.name()
		case "color":
			p.Color = d.color()
		case "opacity":
			opacity *= d.share()
		case "visible":
			if !d.boolean(true) {
				opacity = 0
			}
		case "blendMode":
			p.Blends = d.blends()
		case "boundVariables":
			p.Bound = d.hasMembers()
		case "gradientHandlePositions":
			for more := d.array(); more; handles, more = handles+1, d.nextElement() {
				gradient.Handles[handles%3] = d.point()
			}
		case "gradientStops":
			for more := d.array(); more; more = d.nextElement() {
				gradient.Stops = append(gradient.Stops, d.stop())
			}
		default:
			d.skip()
		}
	}
	p.Color.A *= opacity
	if handles >= 2 && len(gradient.Stops) > 0 && strings.HasPrefix(p.Type, "GRADIENT_") {
		if start, end := gradient.Handles[0], gradient.Handles[1]; handles == 2 {
			gradient.Handles[2] = Point{start.X - (end.Y - start.Y), start.Y + (end.X - start.X)}
		}
		kept := gradient
		p.Gradient = &kept
	}
	return p
}

func (d *decoder) stop() (stop Stop) {
	for more := d.object(); more; more = d.nextMember() {
		switch string(d.key()) {
		case "position":
			stop.Position = d.number()
		case "color":
			stop.Color = d.color()
		default:
			d.skip()
		}
	}
	return stop
}

func (d *decoder) effects() (shown []Effect) {
	for more := d.array(); more; more = d.nextElement() {
		effect, visible := Effect{}, true
		for more := d.object(); more; more = d.nextMember() {
			switch string(d.key()) {
			case "type":
				effect.Type = d.name()
			case "visible":
				visible = d.boolean(true)
			case "color":
				effect.Color = d.color()
			case "offset":
				effect.Offset = d.point()
			case "radius":
				effect.Radius = d.number()
			case "spread":
				effect.Spread = d.number()
			case "boundVariables":
				effect.Bound = d.hasMembers()
			default:
				d.skip()
			}
		}
		if visible && effect.Type != "" {
			shown = append(shown, effect)
		}
	}
	return shown
}

func (d *decoder) strokeAlign() StrokeAlign {
	switch string(d.word()) {
	case "CENTER":
		return StrokeCenter
	case "OUTSIDE":
		return StrokeOutside
	}
	return StrokeInside
}

var sideOrder = map[string]int{"top": 0, "right": 1, "bottom": 2, "left": 3}

func (d *decoder) sides() []float64 {
	if d.null() {
		return nil
	}
	weights := make([]float64, 4)
	for more := d.object(); more; more = d.nextMember() {
		if side, ok := sideOrder[string(d.key())]; ok {
			weights[side] = d.number()
		} else {
			d.skip()
		}
	}
	return weights
}
