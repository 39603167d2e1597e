package figma

import "strconv"

func (d *decoder) textStyle(style *TextStyle) {
	for more := d.object(); more; more = d.nextMember() {
		switch string(d.key()) {
		case "fontFamily":
			style.Family = d.name()
		case "fontSize":
			style.Size = d.number()
		case "fontWeight":
			style.Weight = d.number()
		case "italic":
			style.Italic = d.boolean(false)
		case "lineHeightPx":
			style.LineHeight = d.number()
		case "letterSpacing":
			style.LetterSpacing = d.number()
		case "textAlignHorizontal":
			style.AlignX = d.name()
		case "textAlignVertical":
			style.AlignY = d.name()
		case "textCase":
			style.Case = d.name()
		case "textDecoration":
			style.Decoration = d.name()
		case "textAutoResize":
			if mode := d.name(); mode == "TRUNCATE" {
				style.Truncates = true
			} else if mode != "NONE" {
				style.AutoResize = mode
			}
		case "textTruncation":
			style.Truncates = string(d.word()) == "ENDING" || style.Truncates
		case "maxLines":
			style.MaxLines = int(d.number())
		case "fills":
			style.HasFills = d.peek() == '['
			style.Fills = d.paints()
		case "inheritFillStyleId":
			style.FillBound = d.present()
		default:
			d.skip()
		}
	}
}

func (d *decoder) styleTable(text *Text) {
	for more := d.object(); more; more = d.nextMember() {
		key, err := strconv.ParseInt(string(d.key()), 10, 32)
		if err != nil {
			d.skip()
			continue
		}
		if text.StyleTable == nil {
			text.StyleTable = map[int32]*TextStyle{}
		}
		style := new(TextStyle)
		d.textStyle(style)
		text.StyleTable[int32(key)] = style
	}
}
