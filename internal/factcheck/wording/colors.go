package wording

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/geom"
)

// Color is a colour that a claim says is there, by its value or by its name.
type Color struct {
	Written string
	// Exact is true for a hex value, which is in RGB. A name has the hues, in degrees, that anyone might call by it.
	Exact          bool
	RGB            geom.RGB
	HueFrom, HueTo float64
	// Of is what the claim quotes as having the colour.
	Of []Quote
}

// AccusedColor returns the first colour that the claim objects to, and not one that it holds up as the standard.
func (r *Reading) AccusedColor() (accused Color, found bool) {
	ts := r.description
	standard := ts.standards()
	at := 0
	for ; at < len(ts) && !found; at++ {
		if !standard[at] {
			accused, found = ts.color(at)
		}
	}
	// In "a loud green (#21a366)", the value is the better witness.
	for next := at; found && !accused.Exact && next < at+4 && next < len(ts) && !standard[next]; next++ {
		if value, isColor := ts.color(next); isColor && value.Exact {
			accused = value
		}
	}
	for _, q := range r.Subjects() {
		if _, isColor := hexColor(q.Folded); !isColor && !standard[q.at] && (q.at < at || ts.sameClause(at-1, q.at)) {
			accused.Of = append(accused.Of, q)
		}
	}
	return accused, found
}

func (ts tokens) sameClause(from, to int) bool {
	for _, t := range ts[from:to] {
		if t.endsClause() || t.is("and") {
			return false
		}
	}
	return true
}

// standards marks the tokens that speak of what a colour should be, or of what other things have.
func (ts tokens) standards() []bool {
	marks := make([]bool, len(ts))
	contrasted, referred := false, false
	for i, t := range ts {
		switch {
		case t.endsClause():
			contrasted, referred = false, false
		case t.starts&opposed != 0 || t.is("than"):
			contrasted = true
		case ts.at(i-1).is("off", "non"):
			// "An off-brand orange" is the accused.
		case t.starts&(reference|place) != 0:
			// "The primary button is green" is not "the primary green".
			referred = referred || !t.is("primary", "brand") || ts.at(i+1).starts&(ItemNoun|TextNoun|Part) == 0
		case t.is("a", "an") && ts.at(i-1).is("with", "using") && ts.at(i-2).is("palette", "scheme", "theme", "brand"):
			// "It breaks the palette with a red fill."
			referred = false
		}
		marks[i] = contrasted || referred || t.aside
	}
	return marks
}

// color reads a name, a hex value or rgb(r, g, b) at the token.
func (ts tokens) color(i int) (Color, bool) {
	t := ts[i]
	rgb, exact := hexColor(t.text)
	if t.is("rgb", "rgba") {
		_, err := fmt.Sscan(ts.at(i+1).text+" "+ts.at(i+3).text+" "+ts.at(i+5).text, &rgb[0], &rgb[1], &rgb[2])
		exact = err == nil
	}
	if exact {
		return Color{Written: rgb.Hex(), Exact: true, RGB: rgb}, true
	}
	from, to := hues(t.text)
	return Color{Written: t.text, HueFrom: from, HueTo: to}, to > 0 && !t.quoted && !ts.at(i+1).is("grey", "gray", "black", "white")
}

func hexColor(text string) (geom.RGB, bool) {
	if len(text) == len("#rrggbbaa") {
		text = text[:len("#rrggbb")]
	}
	// "#123" is more often an order number than a colour.
	short := len(text) == len("#rgb") && strings.ContainsAny(text, "abcdefABCDEF")
	if !strings.HasPrefix(text, "#") || len(text) != len("#rrggbb") && !short || strings.Trim(strings.ToLower(text[1:]), "0123456789abcdef") != "" {
		return geom.RGB{}, false
	}
	rgb, err := geom.ParseHex(strings.ToLower(text))
	return rgb, err == nil
}

// hues overlap generously, since one person's teal is another's green. They may pass 360.
func hues(name string) (from, to float64) {
	switch name {
	case "red", "crimson", "scarlet", "maroon":
		return 325, 385
	case "orange", "amber", "coral", "peach", "brown":
		return 355, 415
	case "yellow", "gold", "golden", "mustard":
		return 28, 75
	case "green", "lime", "olive", "mint", "emerald":
		return 55, 190
	case "teal", "cyan", "turquoise", "aqua":
		return 145, 210
	case "blue", "navy":
		return 175, 265
	case "purple", "violet", "indigo", "lavender", "lilac":
		return 225, 325
	case "pink", "magenta", "fuchsia":
		return 280, 380
	}
	return 0, 0
}
