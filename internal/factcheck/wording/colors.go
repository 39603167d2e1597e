package wording

import (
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

// AccusedColor returns the colour that the claim objects to, and not one that it holds up as the standard.
// A value is preferred to a name.
func (r *Reading) AccusedColor() (accused Color, found bool) {
	ts := r.description
	end := 0
	for ; end < len(ts); end++ {
		t := ts[end]
		if t.aside || t.starts&reference != 0 && !ts.describesSubject(end) {
			break
		}
		if rgb, ok := hexColor(t.text); ok && !accused.Exact {
			accused, found = Color{Written: t.text, Exact: true, RGB: rgb}, true
		} else if from, to := hues(t.text); to > 0 && !t.quoted && !found && !ts.at(end+1).is("grey", "gray", "black", "white") {
			accused, found = Color{Written: t.text, HueFrom: from, HueTo: to}, true
		}
	}
	for _, q := range r.Subjects() {
		if q.at < end && !strings.HasPrefix(q.Folded, "#") {
			accused.Of = append(accused.Of, q)
		}
	}
	return accused, found
}

// describesSubject tells "the primary button is green" from "the primary green".
func (ts tokens) describesSubject(i int) bool {
	return ts[i].is("primary", "brand", "other") && ts.at(i+1).starts&(ItemNoun|TextNoun|Part) != 0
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
