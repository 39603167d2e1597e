// Package factcheck tests a model's claims about a design against the design itself, with plain code.
// Doubt favours the claim: without evidence against it, it stays, marked unchecked.
package factcheck

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

// Check names a fact-check. All but WrongLayer, which drops nothing, are also the reasons for a drop.
type Check string

// The checks.
const (
	Malformed  Check = "malformed"
	Ghost      Check = "ghost-node"
	AutoLayout Check = "auto-layout"
	Hidden     Check = "hidden-text"
	WrongLayer Check = "wrong-layer"
	Disproved  Check = "disproved"
	Duplicate  Check = "duplicate"
)

// Switches lists the checks that Filter.Without can name.
func Switches() []string {
	return []string{string(Ghost), string(AutoLayout), string(Hidden), string(WrongLayer), string(Disproved), string(Duplicate)}
}

// Result is what became of the claims. Its lists are never nil.
type Result struct {
	Enrichments []finding.Enrichment `json:"enrichments"`
	Dropped     []finding.Dropped    `json:"dropped"`
	Funnel      finding.Funnel       `json:"funnel"`
}

// Filter holds claims to a design.
type Filter struct {
	// Measured findings lead the result, and take in the claims that repeat them.
	Measured []Measured
	// Link gives a layer's address in Figma. It may be nil.
	Link func(nodeID string) string
	// Without switches one check off, to show what it is worth.
	Without Check
}

// Verify checks claims, and adds no findings of its own.
func Verify(design *scene.Scene, claims []finding.Claim) Result {
	return Filter{}.Verify(design, claims)
}

// Verify checks the claims in order.
func (f Filter) Verify(design *scene.Scene, claims []finding.Claim) Result {
	c := &checker{design: design, screens: map[*scene.Screen]*screen{}}
	kept := newLedger(f.Measured)
	result := Result{Dropped: []finding.Dropped{}, Funnel: finding.Funnel{Claimed: len(claims)}}
	for _, stated := range claims {
		cl, v := c.examine(stated)
		if cl.cited != nil {
			result.Funnel.Grounded++
		}
		if v.drop != "" && v.drop == f.Without || f.Without == WrongLayer && v.drop == "" && cl.Category != finding.VisualClipping {
			v = verdict{layer: cl.cited}
		}
		if v.drop == "" {
			if twin := kept.add(cl, v, f.Link); twin != nil && f.Without != Duplicate {
				v = drop(Duplicate, "Says the same as the finding on %s", twin.NodeID)
			} else if twin != nil {
				kept.append(cl, v, f.Link)
			}
		}
		if v.drop != "" {
			result.Dropped = append(result.Dropped, finding.Dropped{Claim: cl.Claim, Reason: string(v.drop), Detail: v.evidence})
		}
	}
	result.Enrichments, result.Funnel.Kept = kept.enrichments, len(claims)-len(result.Dropped)
	return result
}

// claim is a claim under examination. All but Claim is nil unless it cites a real layer.
type claim struct {
	finding.Claim
	*wording.Reading
	cited *scene.Layer
	*screen
}

// verdict is what a check makes of a claim.
type verdict struct {
	// drop is empty for a claim that stays, on layer.
	drop      Check
	layer     *scene.Layer
	confirmed bool
	evidence  string
	// topic is equal for claims that say the same of one layer, and empty where only their words can tell.
	topic string
	// about is the other layers that the claim was tested on.
	about []*scene.Layer
}

func drop(reason Check, format string, values ...interface{}) verdict {
	return verdict{drop: reason, evidence: fmt.Sprintf(format, values...)}
}

func confirm(l *scene.Layer, topic, format string, values ...interface{}) verdict {
	return verdict{layer: l, confirmed: true, topic: topic, evidence: fmt.Sprintf(format, values...)}
}

func leaveOpen(l *scene.Layer, topic, format string, values ...interface{}) verdict {
	return verdict{layer: l, topic: topic, evidence: fmt.Sprintf(format, values...)}
}

type checker struct {
	design  *scene.Scene
	screens map[*scene.Screen]*screen
}

func (c *checker) examine(stated finding.Claim) (*claim, verdict) {
	cl := &claim{Claim: stated}
	if problem := cl.tidy(); problem != "" {
		return cl, drop(Malformed, "%s", problem)
	}
	if cl.cited = Locate(c.design, cl.NodeID); cl.cited == nil {
		return cl, drop(Ghost, "Node ID not found in the Figma file")
	}
	cl.NodeID, cl.Reading, cl.screen = cl.cited.ID, wording.Read(cl.Description, cl.Suggestion), c.screenOf(cl.cited)
	return cl, cl.judge()
}

// tidy forgives a category's letter case and hyphens, and returns what is wrong with the claim's form, if anything.
func (cl *claim) tidy() string {
	for _, field := range []*string{&cl.NodeID, (*string)(&cl.Category), &cl.Description, &cl.Suggestion} {
		if *field = strings.TrimSpace(*field); len(*field) > MaxClaimBytes {
			*field = scene.Excerpt(*field, maxQuoted)
			return fmt.Sprintf("A field is longer than %d bytes", MaxClaimBytes)
		}
	}
	switch {
	case cl.NodeID == "":
		return "nodeId is missing, or is not a string"
	case cl.Description == "":
		return "perceptualFlawDescription is missing, or is not a string"
	}
	if category, known := finding.CategoryNamed(string(cl.Category)); known {
		cl.Category = category
		return ""
	}
	return fmt.Sprintf("violationCategory %s is not one of %v", apperr.Quote(string(cl.Category)), finding.Categories())
}

// Locate finds a layer by its id, also as a link writes it (2-28, 2%3A28) or without an instance's leading I.
func Locate(design *scene.Scene, id string) *scene.Layer {
	if l := design.Find(id); l != nil {
		return l
	}
	if decoded, err := url.PathUnescape(id); err == nil {
		id = decoded
	}
	id = figma.Undash(strings.Trim(id, " #[]"))
	if strings.Contains(id, ";") {
		id = "I" + strings.TrimLeft(id, "Ii")
	}
	return design.Find(id)
}

func (cl *claim) judge() verdict {
	spelling, isSpelling := cl.checkSpelling()
	if why := cl.whyUnseen(cl.cited); why != "" && !spelling.confirmed {
		return drop(Hidden, "%s", why)
	}
	if isSpelling {
		return spelling
	}
	if why := cl.whyQuotesUnseen(); why != "" {
		return drop(Hidden, "%s", why)
	}
	// Models file cut and colliding text under either category.
	harmed := cl.Category == finding.TypographyAnomaly && cl.SaysTextIsHarmed() && cl.cited.Text != nil
	if cl.Category == finding.VisualClipping && !isPage(cl.cited) || harmed {
		return cl.checkClipping()
	}
	v := leaveOpen(cl.cited, "", "The layer is visible; the file holds nothing that tests the claim")
	for _, check := range []func() (verdict, bool){cl.checkColor, cl.checkComparison, cl.checkStatedSize, cl.checkCentering, cl.checkRivals, cl.checkContrast} {
		if next, applies := check(); applies {
			if v = next; v.confirmed || v.drop != "" {
				break
			}
		}
	}
	if v.layer != cl.cited || cl.Category != finding.TypographyAnomaly {
		return v
	}
	if text := cl.mentionedTypo(); text != nil && v.topic == "" {
		v.layer = text
	} else if text := cl.soleQuotedText(); text != nil {
		v.layer = text
	}
	return v
}

// isPage is true of a document, page or section, whose layers are on screens of their own.
func isPage(l *scene.Layer) bool { return l.Screen.Loose && l.IsRoot() }

const maxQuoted = 40

func quoted(text string) string { return `"` + scene.Excerpt(text, maxQuoted) + `"` }

// called names a layer in evidence: a text by its words, any other by its name.
func called(l *scene.Layer) string {
	if l.HasText() {
		return quoted(l.Text.Characters)
	}
	if strings.TrimSpace(l.Name) == "" {
		return "layer " + l.ID
	}
	return quoted(l.Name)
}
