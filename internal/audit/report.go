package audit

import "github.com/handofflint/handofflint/internal/finding"

// Report is the result of an audit. Its lists are never nil.
type Report struct {
	ReadinessScore       float64 `json:"readinessScore"`
	NodesScanned         int     `json:"nodesScanned"`
	LayoutHandoffProfile string  `json:"layoutHandoffProfile"`
	FileKey              string  `json:"fileKey"`
	NodeID               string  `json:"nodeId"`
	// Name is the frame's, or the file's if the design has several.
	Name string `json:"name"`
	// Costs adds up to what the score lacks of 100, the dearest first.
	Costs   []Cost        `json:"costs"`
	Screens []ScreenScore `json:"screens"`
	// Findings has the worst first.
	Findings   []finding.Finding `json:"findings"`
	Unmeasured []Unmeasured      `json:"unmeasured"`
	// Ignored counts the faulty layers that the ignores silenced.
	Ignored       int      `json:"ignored"`
	UnusedIgnores []Ignore `json:"unusedIgnores"`
	// Baseline is nil unless the report was compared with one.
	Baseline *Changes `json:"baseline,omitempty"`
}

// Changes is how a report differs from its baseline. Each finding's Status says which are new.
type Changes struct {
	New   int     `json:"new"`
	Open  int     `json:"open"`
	Fixed []Fixed `json:"fixed"`
}

// Fixed is a finding of the baseline that is gone from all of its layers.
type Fixed struct {
	ID       string `json:"id"`
	Rule     string `json:"rule"`
	NodeID   string `json:"nodeId"`
	NodeName string `json:"nodeName"`
	Message  string `json:"message"`
}

// Cost is the points that one audit took from the score.
type Cost struct {
	AuditTool string  `json:"auditTool"`
	Points    float64 `json:"points"`
	Findings  int     `json:"findings"`
}

// ScreenScore is how one top-level frame fares by itself.
type ScreenScore struct {
	NodeID         string  `json:"nodeId"`
	Name           string  `json:"name"`
	Page           string  `json:"page"`
	ReadinessScore float64 `json:"readinessScore"`
	Findings       int     `json:"findings"`
}

// Unmeasured is a layer on which the file could not settle a rule's question.
type Unmeasured struct {
	NodeID   string `json:"nodeId"`
	NodeName string `json:"nodeName"`
	Rule     string `json:"rule"`
	Reason   string `json:"reason"`
}
