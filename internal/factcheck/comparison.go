package factcheck

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/geom"
	"github.com/handofflint/handofflint/internal/scene"
)

// sameWithin is the difference, in pixels, below which two measures are one.
const sameWithin = 0.5

// measure is one layer's value of a property.
type measure struct {
	layer *scene.Layer
	// name is what the claim calls the layer.
	name string
	// numbers and words are compared; shown is for the evidence.
	numbers []float64
	words   string
	shown   string
}

func (m measure) equals(other measure) bool {
	if m.words != other.words || len(m.numbers) != len(other.numbers) {
		return false
	}
	for i, number := range m.numbers {
		if !geom.Near(number, other.numbers[i], sameWithin) {
			return false
		}
	}
	return true
}

// survey is a property measured on all that a claim compares. It is empty if the claim's subjects cannot be found.
type survey struct {
	measures []measure
	// certain is true if these are surely the things that the claim means, so that a difference confirms it.
	certain bool
}

func (s survey) allEqual() bool {
	for _, m := range s.measures {
		if !m.equals(s.measures[0]) {
			return false
		}
	}
	return len(s.measures) > 1
}

// String lists the first few measures, and always one that differs.
func (s survey) String() string {
	const most = 4
	var parts []string
	differed := false
	for i, m := range s.measures {
		differs := !m.equals(s.measures[0])
		if i < most || differs && !differed {
			parts = append(parts, m.name+" "+m.shown)
		}
		differed = differed || differs
	}
	if more := len(s.measures) - len(parts); more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, ", ")
}

// checkComparison measures the things that are said to differ. It drops the claim only if they are equal in every property named.
func (cl *claim) checkComparison() (verdict, bool) {
	comparison, compares := cl.Comparison(cl.Category == finding.TypographyAnomaly)
	if !compares || isPage(cl.cited) {
		return verdict{}, false
	}
	comparison = cl.withNames(comparison)
	var equal []string
	var open verdict
	unknown := false
	for _, p := range properties() {
		if comparison.Properties&p.cue == 0 {
			continue
		}
		s := p.survey(cl, comparison, p)
		switch {
		case len(s.measures) < 2:
			unknown = true
		case s.allEqual():
			equal = append(equal, fmt.Sprintf("Equal in %s: %s", p.name, s))
		case s.certain && p.exact && contradicts(comparison, s):
			equal = append(equal, fmt.Sprintf("The reverse is true of %s: %s", p.name, s))
		default:
			open = cl.differing(p, s, s.certain && !contradicts(comparison, s))
			if open.confirmed {
				return open, true
			}
		}
	}
	if open.layer != nil || unknown {
		return open, open.layer != nil
	}
	return drop(Disproved, "%s", strings.Join(equal, ". ")), true
}

// withNames reads "the email field" as a quotation, if a short text starts with those words.
func (cl *claim) withNames(c wording.Comparison) wording.Comparison {
	areCopy := func(names []wording.Quote) bool {
		for _, name := range names {
			texts := cl.meant(name)
			if len(texts) == 0 {
				return false
			}
			said := cl.copy().said[texts[0]]
			if !strings.HasPrefix(said, name.Folded) || strings.Count(said, " ") > strings.Count(name.Folded, " ")+1 {
				return false
			}
		}
		return true
	}
	if len(c.Right) == 0 && areCopy(c.RightNames) {
		c.Right = c.RightNames
	}
	if len(c.Left) == 0 && c.Mutual == (len(c.LeftNames) > 1) && areCopy(c.LeftNames) {
		c.Left = c.LeftNames
	}
	return c
}

func (cl *claim) differing(p property, s survey, confirmed bool) verdict {
	v := leaveOpen(cl.cited, p.name, "Measured %s: %s", p.name, s)
	v.confirmed = confirmed
	for _, m := range s.measures {
		v.about = append(v.about, m.layer)
	}
	return v
}

// contradicts reports whether the first of two things is said to have more than the second and has less, or the reverse.
func contradicts(c wording.Comparison, s survey) bool {
	if c.Direction == 0 || len(s.measures) != 2 || len(c.Right) != 1 || len(s.measures[0].numbers) != 1 || len(s.measures[1].numbers) != 1 {
		return false
	}
	return (s.measures[0].numbers[0]-s.measures[1].numbers[0])*float64(c.Direction) < 0
}
