// Package baseline remembers a design's findings, so that a later audit can tell the new ones from the known.
package baseline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sort"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

const version = 1

// Baseline is the stored form.
type Baseline struct {
	// Version's key is also what marks a file as a baseline.
	Version int    `json:"handofflintBaseline"`
	FileKey string `json:"fileKey,omitempty"`
	// NodeID is the frame that was audited, or empty for a whole file.
	NodeID   string  `json:"nodeId,omitempty"`
	Findings []Entry `json:"findings"`
}

// Entry is one known finding.
type Entry struct {
	ID   string `json:"id"`
	Rule string `json:"rule"`
	// Value is what must stay the same, beside the rule and the layer, for the fault to be the same.
	Value   string  `json:"value,omitempty"`
	Message string  `json:"message"`
	Layers  []Layer `json:"layers"`
}

// Layer is a place where a finding was.
type Layer struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Screen string `json:"screen"`
}

// Of records the findings of a report on the scene, in an order that does not depend on that of the layers.
func Of(report *audit.Report, s *scene.Scene) *Baseline {
	b := &Baseline{Version: version, FileKey: report.FileKey, NodeID: report.NodeID, Findings: entriesOf(report, s)}
	sort.Slice(b.Findings, func(i, j int) bool { return b.Findings[i].ID < b.Findings[j].ID })
	return b
}

func entriesOf(report *audit.Report, s *scene.Scene) []Entry {
	entries := make([]Entry, len(report.Findings))
	for i := range report.Findings {
		f := &report.Findings[i]
		entries[i] = Entry{ID: f.ID, Rule: f.Rule, Value: valueOf(f), Message: f.Message}
		for _, id := range append([]string{f.NodeID}, f.AlsoOn...) {
			place := Layer{ID: id}
			if l := s.Find(id); l != nil {
				place.Name, place.Screen = l.Title(), l.Screen.Root.ID
			}
			entries[i].Layers = append(entries[i].Layers, place)
		}
	}
	return entries
}

// valueOf holds only what moving or renaming a layer cannot change. A ratio, an overlap or a name can,
// so most faults are known by their rule and layer alone.
func valueOf(f *finding.Finding) string {
	switch {
	case f.Colors != nil:
		return f.Colors.Foreground
	case f.AuditTool == "copy", f.AuditTool == "spacing":
		// These are grouped by the word or the measure, which the id is made from.
		return f.ID
	}
	return ""
}

// Encode writes the file.
func (b *Baseline) Encode() ([]byte, error) {
	var saved bytes.Buffer
	encoder := json.NewEncoder(&saved)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(b)
	return saved.Bytes(), err
}

// Decode reads the file. Name is for errors.
func Decode(text []byte, name string) (*Baseline, error) {
	var b Baseline
	err := json.Unmarshal(text, &b)
	switch {
	case b.Version > version:
		return nil, apperr.New(apperr.Invalid, fmt.Sprintf("%s is a baseline of version %d; this release reads version %d", name, b.Version, version),
			"Upgrade handofflint, or write the baseline again with --write-baseline.")
	case err != nil && Recognize(text):
		return nil, apperr.New(apperr.Invalid, name+" is a damaged baseline: "+apperr.Printable(err.Error()),
			"Look for a merge conflict in it, or write it again with --write-baseline.")
	case err != nil, b.Version != version:
		return nil, apperr.New(apperr.Invalid, name+" is not a baseline", "Write one with --write-baseline; a saved report is not one.")
	}
	return &b, nil
}

// Recognize reports whether the text is a baseline, even a damaged one.
func Recognize(text []byte) bool { return bytes.Contains(text, []byte(`"handofflintBaseline"`)) }
