package figma

import (
	"math"
	"strconv"

	"github.com/handofflint/handofflint/internal/geom"
)

// slabSize is how many small values share one allocation.
const slabSize = 64

// decoder reads nodes, and only the fields of them that are used.
type decoder struct {
	scanner
	ahead *lookahead
	part  int

	nodes      []Node
	paintSlab  []Paint
	paintStack []Paint
	childStack []*Node
	words      map[string]string
}

var noExtras Extras

// draft is a node while its fields arrive, in any order.
type draft struct {
	*Node
	layout     Layout
	radius     float64
	gridGaps   [2]float64
	background geom.Color
	hasFills   bool
}

func (d *decoder) startNode() draft {
	if len(d.nodes) == 0 {
		d.nodes = make([]Node, slabSize)
	}
	n := &d.nodes[0]
	d.nodes = d.nodes[1:]
	n.Opacity, n.StrokeWeight, n.Extras = 1, 1, &noExtras
	return draft{Node: n}
}

func (n *draft) extras() *Extras {
	if n.Extras == &noExtras {
		n.Extras = new(Extras)
	}
	return n.Extras
}

func (n *draft) text() *Text {
	if n.Text == nil {
		n.Text = new(Text)
	}
	return n.Text
}

func (n *draft) finish() *Node {
	if mode := n.layout.Mode; mode != "" && mode != "NONE" {
		layout := n.layout
		if mode == LayoutGrid {
			layout.Gap, layout.CrossGap = n.gridGaps[0], n.gridGaps[1]
		}
		n.Layout = &layout
	}
	if n.radius > 0 && n.Radii == noExtras.Radii {
		n.extras().Radii = [4]float64{n.radius, n.radius, n.radius, n.radius}
	}
	// Pages, and frames saved before 2019, have a background colour in place of fills.
	if !n.hasFills && n.background.A > 0 && n.Type != TypeGroup {
		n.Fills = []Paint{{Type: PaintSolid, Color: n.background}}
	}
	if n.Type == TypeText {
		n.text()
	} else {
		n.Text = nil
	}
	return n.Node
}

func (d *decoder) node() *Node {
	start := d.at
	n := d.startNode()
	for more := d.object(); more; more = d.nextMember() {
		d.nodeField(d.key(), &n)
	}
	if n.ID == "" || n.Type == "" {
		d.at = start
		d.fail("a layer with an id and a type")
	}
	return n.finish()
}

func (d *decoder) children() []*Node {
	if d.peek() == '[' {
		if list, ok := d.ahead.find(d.at, d.part); ok {
			d.reach(d.depth + list.height)
			d.at = list.end
			return list.nodes
		}
	}
	base := len(d.childStack)
	for more := d.array(); more; more = d.nextElement() {
		child := d.node()
		d.childStack = append(d.childStack, child)
	}
	children := append([]*Node(nil), d.childStack[base:]...)
	d.childStack = d.childStack[:base]
	return children
}

// name reads a string that recurs, and keeps one copy of it.
func (d *decoder) name() string {
	word := d.word()
	known, ok := d.words[string(word)]
	if !ok {
		if d.words == nil {
			d.words = map[string]string{}
		}
		known = string(word)
		d.words[known] = known
	}
	return known
}

//nolint:gocyclo // a table of fields, which the compiler turns into a search
func (d *decoder) nodeField(key []byte, n *draft) {
	switch string(key) {
	case "id":
		n.ID = d.str()
	case "name":
		n.Name = d.str()
	case "type":
		n.Type = d.name()
	case "children":
		n.Children = d.children()
	case "absoluteBoundingBox":
		n.Box, n.HasBox = d.rect()
	case "absoluteRenderBounds":
		n.Render, n.HasRender = d.rect()
		n.RendersNothing = !n.HasRender
	case "visible":
		n.Hidden = !d.boolean(true)
	case "opacity":
		n.Opacity = d.share()
	case "rotation":
		if n.Rotation = d.number(); math.Abs(n.Rotation) < 1e-4 {
			n.Rotation = 0
		}
	case "blendMode":
		n.Blends = d.blends()
	case "clipsContent":
		n.Clips = d.boolean(false)
	case "isMask":
		n.IsMask = d.boolean(false)
	case "isFixed":
		n.Fixed = d.boolean(false) || n.Fixed
	case "scrollBehavior":
		n.Fixed = string(d.word()) == "FIXED" || n.Fixed
	case "overflowDirection":
		way := string(d.word())
		both := way == "HORIZONTAL_AND_VERTICAL_SCROLLING"
		n.ScrollsX, n.ScrollsY = both || way == "HORIZONTAL_SCROLLING", both || way == "VERTICAL_SCROLLING"
	case "constraints":
		n.Pinned = d.pinned()
	case "fills":
		n.Fills, n.hasFills = d.paints(), true
	case "backgroundColor":
		n.background = d.color()
	case "strokes":
		n.Strokes = d.paints()
	case "strokeWeight":
		n.StrokeWeight = d.numberOr(1)
	case "strokeAlign":
		n.StrokeAlign = d.strokeAlign()
	case "individualStrokeWeights":
		n.extras().StrokeSides = d.sides()
	case "cornerRadius":
		n.radius = d.number()
	case "rectangleCornerRadii":
		for i, more := 0, d.array(); more; i, more = i+1, d.nextElement() {
			n.extras().Radii[i%4] = d.number()
		}
	case "arcData":
		n.Partial = d.partialArc()
	case "effects":
		if effects := d.effects(); effects != nil {
			n.extras().Effects = effects
		}
	case "exportSettings":
		for more := d.array(); more; more = d.nextElement() {
			n.extras().Exports = append(n.Exports, d.export())
		}
	case "styles":
		d.styles(n, nil)
	case "boundVariables":
		n.Bound = d.boundFields()
	case "interactions", "transitionNodeID":
		n.Tappable = d.present() || n.Tappable
	case "devStatus":
		n.ReadyForDev = d.member("type") == "READY_FOR_DEV"
	case "componentId":
		n.extras().ComponentID = d.name()
	case "overrides":
		d.overrides(n)
	case "componentProperties":
		d.variant(n)
	case "characters":
		n.text().Characters = d.str()
	case "style":
		d.textStyle(&n.text().Style)
	case "characterStyleOverrides":
		for more := d.array(); more; more = d.nextElement() {
			n.text().StyleKeys = append(n.text().StyleKeys, int32(d.number()))
		}
	case "styleOverrideTable":
		d.styleTable(n.text())
	case "layoutMode":
		n.layout.Mode = d.name()
	case "paddingTop":
		n.layout.Padding[0] = d.number()
	case "paddingRight":
		n.layout.Padding[1] = d.number()
	case "paddingBottom":
		n.layout.Padding[2] = d.number()
	case "paddingLeft":
		n.layout.Padding[3] = d.number()
	case "itemSpacing":
		n.layout.Gap = d.number()
	case "counterAxisSpacing":
		n.layout.CrossGap = d.number()
	case "gridColumnGap":
		n.gridGaps[0] = d.number()
	case "gridRowGap":
		n.gridGaps[1] = d.number()
	case "primaryAxisAlignItems":
		n.layout.Align = d.name()
	case "counterAxisAlignItems":
		n.layout.CrossAlign = d.name()
	case "primaryAxisSizingMode":
		n.layout.FixedMain = string(d.word()) == "FIXED"
	case "counterAxisSizingMode":
		n.layout.FixedCross = string(d.word()) == "FIXED"
	case "layoutWrap":
		n.layout.Wraps = string(d.word()) == "WRAP"
	case "itemReverseZIndex":
		n.layout.FirstOnTop = d.boolean(false)
	case "layoutPositioning":
		n.Absolute = string(d.word()) == "ABSOLUTE"
	case "layoutSizingHorizontal":
		n.SizingX = d.sizing()
	case "layoutSizingVertical":
		n.SizingY = d.sizing()
	default:
		d.skip()
	}
}

// rect reads a box; one that is null or has a null side is no box.
func (d *decoder) rect() (r geom.Rect, ok bool) {
	sides := 0
	for more := d.object(); more; more = d.nextMember() {
		var side *float64
		switch string(d.key()) {
		case "x":
			side = &r.X
		case "y":
			side = &r.Y
		case "width":
			side = &r.W
		case "height":
			side = &r.H
		default:
			d.skip()
			continue
		}
		if !d.null() {
			*side = d.number()
			sides++
		}
	}
	if sides < 4 || r.W < 0 || r.H < 0 {
		return geom.Rect{}, false
	}
	return r, true
}

// member reads an object for one string in it.
func (d *decoder) member(name string) (value string) {
	for more := d.object(); more; more = d.nextMember() {
		if string(d.key()) == name {
			value = d.looseString()
		} else {
			d.skip()
		}
	}
	return value
}

func (d *decoder) pinned() (pinned bool) {
	for more := d.object(); more; more = d.nextMember() {
		d.key()
		pinned = string(d.word()) != "SCALE" || pinned
	}
	return pinned
}

func (d *decoder) sizing() Sizing {
	switch string(d.word()) {
	case "FIXED":
		return SizingFixed
	case "HUG":
		return SizingHug
	case "FILL":
		return SizingFill
	}
	return SizingUnknown
}

func (d *decoder) partialArc() bool {
	var sweep, hole float64
	if d.null() {
		return false
	}
	for more := d.object(); more; more = d.nextMember() {
		switch string(d.key()) {
		case "startingAngle":
			sweep -= d.number()
		case "endingAngle":
			sweep += d.number()
		case "innerRadius":
			hole = d.number()
		default:
			d.skip()
		}
	}
	return hole > 0 || math.Abs(sweep) < 2*math.Pi-0.01
}

func (d *decoder) export() Export {
	setting := Export{Constraint: "SCALE", Value: 1}
	for more := d.object(); more; more = d.nextMember() {
		switch string(d.key()) {
		case "format":
			setting.Format = d.name()
		case "constraint":
			for more := d.object(); more; more = d.nextMember() {
				switch string(d.key()) {
				case "type":
					setting.Constraint = d.name()
				case "value":
					setting.Value = d.number()
				default:
					d.skip()
				}
			}
		default:
			d.skip()
		}
	}
	return setting
}

// styles reads a node's style ids, or a file's style entries: at the top level it can be either.
func (d *decoder) styles(n *draft, file *File) {
	for more := d.object(); more; more = d.nextMember() {
		key := d.key()
		if file != nil && d.peek() == '{' {
			file.StyleNames[string(key)] = d.described().Name
			continue
		}
		switch string(key) {
		case "fill", "fills", "background":
			n.extras().FillStyle = d.name()
		case "stroke", "strokes":
			n.extras().StrokeStyle = d.name()
		case "text":
			n.extras().TextStyle = d.name()
		case "effect", "effects":
			n.extras().EffectStyle = d.name()
		default:
			d.skip()
		}
	}
}

var bindable = map[string]Fields{
	"fills": BoundFills, "textRangeFills": BoundFills, "strokes": BoundStrokes, "effects": BoundEffects,
	"fontSize": BoundFont, "fontFamily": BoundFont,
	"rectangleCornerRadii": BoundRadius, "topLeftRadius": BoundRadius, "cornerRadius": BoundRadius,
	"itemSpacing": BoundGap, "gridColumnGap": BoundGap, "counterAxisSpacing": BoundCrossGap, "gridRowGap": BoundCrossGap,
	"paddingTop": BoundPaddingTop, "paddingRight": BoundPaddingRight, "paddingBottom": BoundPaddingBottom, "paddingLeft": BoundPaddingLeft,
}

func (d *decoder) boundFields() (bound Fields) {
	for more := d.object(); more; more = d.nextMember() {
		if field := bindable[string(d.key())]; d.present() {
			bound |= field
		}
	}
	return bound
}

// hasMembers reads the boundVariables of a paint or an effect.
func (d *decoder) hasMembers() (found bool) {
	for more := d.object(); more; more = d.nextMember() {
		d.key()
		found = d.present() || found
	}
	return found
}

func (d *decoder) overrides(n *draft) {
	for more := d.array(); more; more = d.nextElement() {
		var id string
		var fields []string
		for more := d.object(); more; more = d.nextMember() {
			switch string(d.key()) {
			case "id":
				id = d.str()
			case "overriddenFields":
				for more := d.array(); more; more = d.nextElement() {
					fields = append(fields, d.name())
				}
			default:
				d.skip()
			}
		}
		if n.Overrides == nil {
			n.extras().Overrides = map[string][]string{}
		}
		n.Overrides[id] = append(n.Overrides[id], fields...)
	}
}

func (d *decoder) variant(n *draft) {
	for more := d.object(); more; more = d.nextMember() {
		property, kind, value := d.key(), "", ""
		if d.peek() != '{' {
			d.skip()
			continue
		}
		for more := d.object(); more; more = d.nextMember() {
			switch key, c := string(d.key()), d.peek(); {
			case key == "type":
				kind = d.name()
			case key == "value" && (c == 't' || c == 'f'):
				value = strconv.FormatBool(d.boolean(false))
			case key == "value":
				value = d.looseString()
			default:
				d.skip()
			}
		}
		if kind == "VARIANT" || kind == "BOOLEAN" {
			if n.Variant == nil {
				n.extras().Variant = map[string]string{}
			}
			n.Variant[string(property)] = value
		}
	}
}
