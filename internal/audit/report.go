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
