// Package finding holds what an audit or a review says about a design.
package finding

// Severity ranks a finding.
type Severity string

// The severities. Off silences a rule and never appears on a finding.
const (
	Critical Severity = "critical"
	High     Severity = "high"
	Medium   Severity = "medium"
	Low      Severity = "low"
	Off      Severity = "off"
)

// Rank is greater for worse severities, and 0 for Off or an unknown one.
func (s Severity) Rank() int {
	switch s {
	case Critical:
		return 4
	case High:
		return 3
	case Medium:
		return 2
	case Low:
		return 1
	}
	return 0
}

// Bounds is a box in page coordinates.
type Bounds struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Citation points at the place in the team's manual that a finding rests on.
type Citation struct {
	Heading string `json:"heading"`
	Line    int    `json:"line"`
	Text    string `json:"text"`
}

// Colors are the hex colours behind a contrast finding.
type Colors struct {
	Foreground string `json:"foreground"`
	Background string `json:"background"`
	Suggested  string `json:"suggested,omitempty"`
}

// Finding is one fault, on one layer or repeated on several.
type Finding struct {
	ID        string    `json:"id"`
	NodeID    string    `json:"nodeId"`
	NodeName  string    `json:"nodeName"`
	AuditTool string    `json:"auditTool"`
	Severity  Severity  `json:"severity"`
	Rule      string    `json:"rule"`
	Message   string    `json:"message"`
	FigmaURL  string    `json:"figmaUrl"`
	AlsoOn    []string  `json:"alsoOn,omitempty"`
	ScreenID  string    `json:"screenId,omitempty"`
	Path      string    `json:"path,omitempty"`
	Bounds    *Bounds   `json:"bounds,omitempty"`
	Actual    string    `json:"actual,omitempty"`
	Expected  string    `json:"expected,omitempty"`
	Fix       string    `json:"fix,omitempty"`
	Colors    *Colors   `json:"colors,omitempty"`
	Citation  *Citation `json:"citation,omitempty"`
	// Status is "new" or "open" when the audit ran against a baseline.
	Status string `json:"status,omitempty"`
	// NewOn is the layers that a fault known to the baseline has spread to.
	NewOn []string `json:"newOn,omitempty"`
}

// The statuses of a finding against a baseline.
const (
	StatusNew  = "new"
	StatusOpen = "open"
)
