package factcheck

import (
	"strings"

	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

// Measured is a finding of the audit that belongs in a review.
type Measured struct {
	finding.Finding
	Category finding.Category
}

func (m Measured) enrichment() finding.Enrichment {
	found := strings.TrimSpace(strings.TrimSuffix(m.Message, m.Fix))
	evidence := "Measured by the rule " + m.Rule
	if m.Actual != "" && m.Expected != "" {
		evidence += ": found " + m.Actual + ", expected " + m.Expected
	}
	return finding.Enrichment{
		Claim:  finding.Claim{NodeID: m.NodeID, Category: m.Category, Description: found, Suggestion: m.Fix},
		Source: finding.SourceMeasured, Verdict: finding.Confirmed, Evidence: evidence,
		NodeName: m.NodeName, FigmaURL: m.FigmaURL, Bounds: m.Bounds, Citation: m.Citation, Rule: m.Rule, AlsoOn: m.AlsoOn,
	}
}

const (
	// sameWords is the share of their words that two untestable claims on one layer need in common to be one.
	sameWords = 0.5
	// maxRivals bounds the earlier findings on one layer that a claim is compared with.
	maxRivals = 32
)

// ledger holds the findings that are kept, and knows a repeat of one.
type ledger struct {
	enrichments []finding.Enrichment
	byPlace     map[place][]*entry
}

type place struct {
	nodeID   string
	category finding.Category
}

// entry is the gist of a kept finding.
type entry struct {
	index    int
	measured bool
	topic    string
	cues     wording.Cue
	words    map[string]bool
	quotes   string
}

func newLedger(measured []Measured) *ledger {
	l := &ledger{enrichments: make([]finding.Enrichment, len(measured)), byPlace: map[place][]*entry{}}
	for i, m := range measured {
		l.enrichments[i] = m.enrichment()
		e := &entry{index: i, measured: true, topic: typoTopic + wording.Fold(m.Actual), cues: wording.Read(m.Rule+": "+l.enrichments[i].Description, "").Cues}
		for _, id := range append([]string{m.NodeID}, m.AlsoOn...) {
			l.enter(place{id, m.Category}, e)
			if m.Category != finding.VisualClipping && e.cues&wording.Collision != 0 {
				// Models file colliding text under either category.
				l.enter(place{id, finding.VisualClipping}, e)
			}
		}
	}
	return l
}

func (l *ledger) enter(at place, e *entry) {
	if l.byPlace[at] = append(l.byPlace[at], e); len(l.byPlace[at]) > maxRivals {
		l.byPlace[at] = l.byPlace[at][1:]
	}
}

// add keeps a claim, by itself or as the first to repeat a measured finding. Otherwise it returns the finding that it repeats.
func (l *ledger) add(cl *claim, v verdict, link func(string) string) *finding.Enrichment {
	if v.layer == nil {
		l.append(cl, v, link)
		return nil
	}
	e := gist(cl, v)
	for _, at := range placesOf(cl, v) {
		for _, earlier := range l.byPlace[at] {
			if !earlier.measured && at.nodeID != v.layer.ID || !earlier.sameAs(e, cl.Category) {
				continue
			}
			twin := &l.enrichments[earlier.index]
			if !earlier.measured || twin.AlsoClaimed {
				return twin
			}
			twin.AlsoClaimed, twin.ManualLine = true, cl.ManualLine
			return nil
		}
	}
	e.index = len(l.enrichments)
	l.enter(place{v.layer.ID, cl.Category}, e)
	l.append(cl, v, link)
	return nil
}

// placesOf lists where a finding that the claim repeats could stand: on its layer, on one that it was tested on, or on their buttons.
func placesOf(cl *claim, v verdict) []place {
	var places []place
	for _, l := range append([]*scene.Layer{v.layer}, v.about...) {
		places = append(places, place{l.ID, cl.Category})
		if cl.Category == finding.HierarchyClash && l.Text != nil && !l.IsRoot() {
			places = append(places, place{l.Parent.ID, cl.Category})
		}
	}
	return places
}

func (l *ledger) append(cl *claim, v verdict, link func(string) string) {
	e := finding.Enrichment{Claim: cl.Claim, Source: finding.SourceModel, Verdict: finding.Unchecked, Evidence: v.evidence}
	if v.confirmed {
		e.Verdict = finding.Confirmed
	}
	if v.layer != nil {
		e.NodeID, e.NodeName, e.Bounds = v.layer.ID, v.layer.Title(), v.layer.Bounds()
	}
	if e.NodeID != cl.NodeID {
		e.CitedNodeID = cl.NodeID
	}
	if link != nil {
		e.FigmaURL = link(e.NodeID)
	}
	l.enrichments = append(l.enrichments, e)
}

func gist(cl *claim, v verdict) *entry {
	e := &entry{topic: v.topic, cues: cl.Cues, words: map[string]bool{}}
	for _, word := range cl.Words {
		if len(word) > len("the") {
			e.words[word] = true
		}
	}
	// On a frame, claims of one kind about different texts are different claims.
	for _, q := range cl.Subjects() {
		if v.layer.TextCount > maxItemTexts {
			e.quotes += q.Folded + "\n"
		}
	}
	return e
}

func (e *entry) sameAs(later *entry, category finding.Category) bool {
	const subjects = wording.Properties&^wording.Tint | wording.Collision | wording.OffCenter
	switch {
	case strings.HasPrefix(later.topic, typoTopic):
		return e.topic == later.topic
	case e.measured:
		return later.topic == clippingTopic && e.cues&(wording.Cut|wording.Overlap) != 0 || later.topic == rivalsTopic ||
			category == finding.PalettePollution && later.cues&wording.Slight != 0 || e.cues&later.cues&subjects != 0
	case e.quotes != later.quotes && e.quotes != "" && later.quotes != "":
		return false
	case e.topic != "" && later.topic != "":
		return e.topic == later.topic
	}
	shared := 0
	for word := range later.words {
		if e.words[word] {
			shared++
		}
	}
	return float64(shared) > sameWords*float64(len(e.words)+len(later.words)-shared)
}
