package baseline

import (
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

// sighting is one fault on one layer. Comparing these, not findings, lets repeats regroup freely.
type sighting struct {
	entry   *Entry
	layer   Layer
	matched bool
}

func sightingsOf(entries []Entry) []sighting {
	var all []sighting
	for i := range entries {
		for _, layer := range entries[i].Layers {
			all = append(all, sighting{entry: &entries[i], layer: layer})
		}
	}
	return all
}

type likeness [3]string

// pair matches, one to one, the unmatched sightings that are alike. Of the known ones it takes only those that qualify.
func pair(known, found []sighting, qualifies func(*sighting) bool, of func(*sighting) likeness) {
	waiting := map[likeness][]*sighting{}
	for i := range known {
		if s := &known[i]; !s.matched && qualifies(s) {
			waiting[of(s)] = append(waiting[of(s)], s)
		}
	}
	for i := range found {
		s := &found[i]
		if alike := waiting[of(s)]; !s.matched && len(alike) > 0 {
			s.matched, alike[0].matched, waiting[of(s)] = true, true, alike[1:]
		}
	}
}

// Compare marks each finding of the report as new or open, and lists those of the baseline that are fixed.
// The scene and the options are the report's.
func (b *Baseline) Compare(report *audit.Report, s *scene.Scene, options audit.Options) {
	entries, judged := entriesOf(report, s), b.judged(report, s, options)
	known, found := sightingsOf(b.Findings), sightingsOf(entries)

	// An id outlives moving and renaming.
	always := func(*sighting) bool { return true }
	pair(known, found, always, func(at *sighting) likeness { return likeness{at.entry.ID, at.layer.ID} })
	pair(known, found, always, func(at *sighting) likeness { return likeness{at.entry.Rule, at.entry.Value, at.layer.ID} })
	// Cutting and pasting gives a layer a new id, so one that is gone may be found again by its name or its fault.
	gone := func(at *sighting) bool { return judged(at) && s.Find(at.layer.ID) == nil }
	pair(known, found, gone, func(at *sighting) likeness { return likeness{at.entry.Rule, at.entry.Value, at.layer.Name} })
	pair(known, found, gone, func(at *sighting) likeness { return likeness{at.entry.ID} })

	changes := &audit.Changes{Fixed: fixed(b.Findings, known, judged)}
	for i := range report.Findings {
		f, layers := &report.Findings[i], len(entries[i].Layers)
		f.Status, f.NewOn = finding.StatusNew, nil
		for _, at := range found[:layers] {
			if !at.matched {
				f.NewOn = append(f.NewOn, at.layer.ID)
			}
		}
		found = found[layers:]
		switch len(f.NewOn) {
		case 0:
			f.Status = finding.StatusOpen
			changes.Open++
		case layers:
			f.NewOn = nil
		}
	}
	changes.New = len(report.Findings) - changes.Open
	report.Baseline = changes
}

// judged tells whether this audit would have seen a known fault if it were still there.
func (b *Baseline) judged(report *audit.Report, s *scene.Scene, options audit.Options) func(*sighting) bool {
	screens, unmeasured := map[string]bool{}, map[likeness]bool{}
	for _, screen := range report.Screens {
		screens[screen.NodeID] = true
	}
	for _, u := range report.Unmeasured {
		unmeasured[likeness{u.Rule, u.NodeID}] = true
	}
	sameScope, ignored := b.NodeID == report.NodeID && !options.ReadyForDev, options.Ignoring()
	return func(at *sighting) bool {
		if l := s.Find(at.layer.ID); l != nil && ignored(at.entry.Rule, l) {
			return false
		}
		return (sameScope || screens[at.layer.Screen]) && options.Severities[at.entry.Rule] != finding.Off &&
			!unmeasured[likeness{at.entry.Rule, at.layer.ID}]
	}
}

func fixed(entries []Entry, known []sighting, judged func(*sighting) bool) []audit.Fixed {
	remains := map[*Entry]bool{}
	for i := range known {
		if at := &known[i]; at.matched || !judged(at) {
			remains[at.entry] = true
		}
	}
	list := []audit.Fixed{}
	for i := range entries {
		if e := &entries[i]; !remains[e] && len(e.Layers) > 0 {
			list = append(list, audit.Fixed{ID: e.ID, Rule: e.Rule, NodeID: e.Layers[0].ID, NodeName: e.Layers[0].Name, Message: e.Message})
		}
	}
	return list
}
