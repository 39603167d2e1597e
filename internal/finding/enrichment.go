package finding

import "strings"

// Category is a kind of visual fault.
type Category string

// The categories that a review may use.
const (
	HierarchyClash    Category = "hierarchy_clash"
	TypographyAnomaly Category = "typography_anomaly"
	VisualClipping    Category = "visual_clipping"
	PalettePollution  Category = "palette_pollution"
	SymmetryBreak     Category = "symmetry_break"
)

// Categories lists them all.
func Categories() []Category {
	return []Category{HierarchyClash, TypographyAnomaly, VisualClipping, PalettePollution, SymmetryBreak}
}

// CategoryNamed forgives letter case, and hyphens or spaces for the underscore.
func CategoryNamed(name string) (Category, bool) {
	name = strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(name)))
	for _, category := range Categories() {
		if name == string(category) {
			return category, true
		}
	}
	return "", false
}

// Where an enrichment comes from, and whether the file bears it out.
const (
	SourceModel    = "model"
	SourceMeasured = "measured"
	Confirmed      = "confirmed"
	Unchecked      = "unchecked"
)

// Claim is what a model says about a layer, before any check.
type Claim struct {
	NodeID      string   `json:"nodeId"`
	Category    Category `json:"violationCategory"`
	Description string   `json:"perceptualFlawDescription"`
	Suggestion  string   `json:"codegenPromptSuggestion"`
	// ManualLine is the line of the team's manual that the claim says it rests on.
	ManualLine int `json:"manualLine,omitempty"`
}

// Enrichment is a claim that survived the fact-checks, or a fault that a rule measured.
type Enrichment struct {
	Claim
	Source   string    `json:"source"`
	Verdict  string    `json:"verdict"`
	Evidence string    `json:"evidence"`
	NodeName string    `json:"nodeName,omitempty"`
	FigmaURL string    `json:"figmaUrl,omitempty"`
	Bounds   *Bounds   `json:"bounds,omitempty"`
	Citation *Citation `json:"citation,omitempty"`
	// CitedNodeID is the layer that the model named, if the claim was moved from it.
	CitedNodeID string `json:"citedNodeId,omitempty"`
	// Rule and AlsoOn are a measured finding's. AlsoClaimed is true if the model reported it too.
	Rule        string   `json:"rule,omitempty"`
	AlsoOn      []string `json:"alsoOn,omitempty"`
	AlsoClaimed bool     `json:"alsoClaimed,omitempty"`
}

// Dropped is a claim that the file disproves.
type Dropped struct {
	Claim
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

// Funnel counts a model's claims: all, those on a real layer, and those kept.
type Funnel struct {
	Claimed  int `json:"claimed"`
	Grounded int `json:"grounded"`
	Kept     int `json:"kept"`
}
