package wording

import (
	"strings"
	"sync"
)

// Cue is a set of things that words can signal.
type Cue uint64

// What a claim is about.
const (
	Spelling Cue = 1 << iota
	// Grammar is the kind of Spelling that lies in no single word.
	Grammar
	Cut
	Overlap
	// Collision is the kind of Overlap that can only be meant literally.
	Collision
	Spill
	Crowded
	Hypothetical
	Compete
	Filled
	Contrast
	OffCenter
	// Slight is a difference that is hard to see.
	Slight

	// The properties that can be compared.
	FontSize
	Weight
	Family
	LineHeight
	LetterSpacing
	Width
	Height
	Radius
	Gap
	Alignment
	Tint

	// Picture is a photo or a drawing, Part a piece of an item that has no words to be found by,
	// and Untestable a quality that no check measures.
	Picture
	Part
	Untestable
	// Backdrop is a word for what lies behind a text.
	Backdrop
	// TextNoun, ItemNoun and areaNoun say what a quotation names.
	TextNoun
	ItemNoun
	areaNoun

	truncation
	negation
	size
	differ
	same
	hedge
	more
	less
	pivot
	opposed
	peers
	place
	rewrite
	beforeRight
	afterRight
	beforeWrong
	reference
	consequence
	letterFault
	tiny
	example
)

// Properties are the cues that a Comparison can hold.
const Properties = FontSize | Weight | Family | LineHeight | LetterSpacing | Width | Height | Radius | Gap | Alignment | Tint

// lexicon lists the phrases of each cue. A star ends a stem; hyphens are written as spaces.
func lexicon() map[Cue]string {
	const grammar = "grammar, grammatical*, ungrammatical, duplicated word, repeated word, wrong word, stray space, double space, punctuation"
	return map[Cue]string{
		Spelling: "misspel*, mispel*, mis spel*, typo, typos, typographical, typographic error, spell, spells, spelled, spelt, spelling, misprint*, " +
			"mistyp*, miswritten, transposed, orthograph*, not a word, not a real word, garbled, incorrectly written, written incorrectly, " + grammar,
		Grammar:     grammar,
		letterFault: "missing, extra, superfluous, lacks, omits, drops, dropped, lost, loses, doubled, swapped, stray, additional",
		rewrite:     "should read, should say, should be, instead of, rather than, meant, intended, supposed to, ought to, must be, correct*, in place of",
		Cut: "cut, cuts, cutoff, cutting, clip*, crop*, truncat*, chop*, slice*, slicing, shear*, shave*, sever, severed, trimmed, ellips*, lopped, " +
			"half visible, partly visible, partially visible, not fully visible, off screen, offscreen, off the screen, disappears, sliver",
		truncation: "truncated, clipped, cut off, cropped",
		Overlap: "overlap*, collid*, collision, covered, covers, covering, obscur*, occlud*, behind, on top of, runs into, run into, running into, " +
			"crash*, intersect*, hidden, hides, tucked under, overprint*",
		Collision: "overlap*, collid*, collision, overprint*",
		Spill: "overflow*, spill*, sticks out, stick out, protrud*, overrun*, overhang*, bleed*, beyond, extends past, extend past, runs past, run past, " +
			"runs off, run off, outside, exceed*, not fit, doesn't fit, don't fit, too long for, too wide for, pokes, escapes, breaks out",
		Crowded:      "cramp*, crowd*, tight*, touch*, too close, very close, breathing, squeez*, flush, jammed, butts, abut*, hugs",
		Hypothetical: "nearly, almost touch*, almost clip*, almost cut, risk*, may, might, could, would, if",
		Compete:      "compet*, as loud, as prominent, rival*, vie, vies, fight*, equal prominence, equal weight, equal visual weight, same visual weight, equally prominent, primary",
		Filled:       "filled, solid",
		Contrast:     "contrast, illegible, legib*, unreadable, hard to read, difficult to read, faint, washed out, barely visible",
		Slight:       "slight*, subtl*, nearly, almost, near identical, near duplicate*, similar, a shade off",
		OffCenter: "off cent*, offcent*, not cent*, isn't cent*, not vertically cent*, not horizontally cent*, not properly cent*, uncent*, " +
			"not perfectly cent*",

		FontSize:      "font size*, type size*, text size*, point size*, fontsize",
		Weight:        "weight, weights, bold, bolder, boldness, semibold, heavier, heavy, lighter, thinner, thicker, regular",
		Family:        "typeface*, font famil*, famil*, serif, monospace*, different font, different fonts, another font, mixed fonts, mismatched fonts",
		LineHeight:    "line height*, leading, line spacing",
		LetterSpacing: "letter spacing, tracking, kerning",
		Width:         "width, widths, wide, wider, narrow, narrower, broader, longer",
		Height:        "height, heights, tall, taller, shorter",
		Radius:        "radius, radii, radiuses, round, rounder, rounded, rounding, roundness, corners, corner rounding, border radi*, sharper, squarer, pill shaped",
		Gap:           "gap, gaps, spacing, spaced, space between, gutter*, distance, distributed, closer, further apart, farther apart",
		Alignment:     "misalign*, align*, line up, lines up, lined up, out of line, baseline*, lower than, higher than, indented, offset from",
		Tint:          "colour*, color*, shade, shades, hue, hues, tint*, tone, tones, darker, lighter, brighter, paler",
		size:          "size, sizes, sized, sizing, larger, bigger, smaller, tinier, dimensions",

		Picture: "photo*, image*, picture*, illustration*, thumbnail*, artwork, graphic*, avatar*, logo*, map, hero",
		Part: "icon*, photo*, image*, picture*, illustration*, thumbnail*, artwork, avatar*, logo*, glyph*, dot, dots, checkbox*, radio, toggle*, " +
			"chevron*, arrow*, divider*, separator*, indicator*, handle, star, stars",
		Untestable: "shadow*, border, borders, outline*, stroke*, padding, margin*, inset*, uppercase, upper case, lowercase, lower case, caps, capital*, " +
			"sentence case, title case, italic*, underlin*, opacity, visual weight, visually heavier, gradient*, wrap*, prominen*, target*",
		Backdrop: "background*, backdrop*, surface*, highlight*",
		TextNoun: "text, texts, label*, title*, subtitle*, heading*, headline*, caption*, copy, word*, letter*, font*, type, price*, name, names, " +
			"link, links, placeholder*, value, values, sentence*, paragraph*, description*, numeral*, number*",
		ItemNoun: "button*, cta, ctas, card, cards, tile, tiles, chip, chips, pill, pills, tag, tags, badge*, field, fields, input, inputs, dropdown*, " +
			"selector*, tab, tabs, box, boxes, option, options, item, items, row, rows, cell, cells, banner*, panel*, container*, control, controls, bubble*",
		areaNoun: "section*, carousel*, list, grid, area, screen, page, group, column, block, form, bar, menu, slider, gallery, shelf, strip",

		differ: "differ*, inconsisten*, mismatch*, uneven*, unequal*, irregular*, vary, varies, varying, mixed, not match, doesn't match, don't match, " +
			"not as, isn't as, aren't as, not share, don't share, doesn't share, not even*, non uniform, another, misalign*, not align*, " +
			"isn't align*, aren't align*, doesn't align, don't align, not line up, doesn't line up, don't line up, not lined up, out of line, " +
			"out of alignment, offset from, lower than, higher than, rounder, sharper, squarer, tighter, softer, darker, brighter, paler, closer, more rounded, less rounded, " +
			"not vertically align*, not horizontally align*, not left align*",
		more:     "larger, bigger, taller, wider, broader, longer, bolder, heavier, thicker",
		less:     "smaller, tinier, shorter, narrower, lighter, thinner",
		same:     "same, identical*, equal, equally, matching, uniform*, consistent*",
		negation: "not, isn't, aren't, don't, doesn't",
		hedge:    "not, no, isn't, aren't, barely, hardly, scarcely, only, should, ought, needs, need, must, could, would, never",
		pivot:    "than, from, with, to, match, as, versus, vs, against",
		opposed:  "unlike, while, whereas, but, compared, relative to, in contrast to",
		peers: "other, others, rest, remaining, neighbo*, sibling*, peers, adjacent, counterpart*, ones, one, first, second, third, fourth, last, " +
			"previous, next, two, three",
		place: "above, below, under, beneath, underneath, beside, next to, near, after, before, following, left of, right of, over, around, behind, " +
			"adjacent to, alongside",
		beforeRight: "should read, should say, should be, should be spelled, should be spelt, should be written, should be written as, should be spelled as, " +
			"instead of, rather than, in place of, misspelling of, typo for, typo of, form is, spelling is, word is, must be, ought to be, ought to read, " +
			"supposed to be, meant to be, meant to say, meant to read, correct*, expected, intended, not, to, should have been, misspells, for",
		afterRight:  "is meant, was meant, is intended, was intended, is expected, is correct, is the correct, would be correct",
		beforeWrong: "as, reads, says, shows, spelled, spelt, written, printed, labelled, labeled, typed, typo, replace, change, displays",
		reference: "instead of, rather than, should, not, from, against, versus, vs, otherwise, brand*, primary, most, odds, inconsistent with, " +
			"theme, palette, scheme, rest, other, others, elsewhere, clash*, conflict*, lacks, missing, without, expected",
		consequence: "so, making, which, causing, creating, leaving, giving, breaking, disturbing, disrupting, resulting, throwing, undermining, this, thus",
		example:     "for example, for instance, such as, e . g, including",
		tiny:        "tiny, too small, minuscule, only, just",
	}
}

// phrase is an entry of the lexicon. Its text ends in a space unless it is a stem.
type phrase struct {
	text  string
	words int
	cue   Cue
}

var (
	phrasesByStart map[[2]byte][]phrase
	phrasesOnce    sync.Once
)

// phrasesLike returns the phrases that start with the same two bytes as text.
func phrasesLike(text string) []phrase {
	phrasesOnce.Do(func() {
		phrasesByStart = map[[2]byte][]phrase{}
		for cue, list := range lexicon() {
			for _, entry := range strings.Split(list, ", ") {
				start := [2]byte{entry[0], entry[1]}
				text := strings.TrimSuffix(entry+" ", "* ")
				phrasesByStart[start] = append(phrasesByStart[start], phrase{text, strings.Count(entry, " ") + 1, cue})
			}
		}
	})
	return phrasesByStart[[2]byte{text[0], text[1]}]
}
