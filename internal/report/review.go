package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/vision"
)

// WriteReview writes a review as text. It ends with the summary, which is what a terminal leaves in view.
func WriteReview(w io.Writer, review vision.Review, colored bool) error {
	t := textWriter{bufio.NewWriter(w), Input{Color: colored}}
	confirmed := 0
	for _, e := range review.Enrichments {
		tint := color.FgYellow
		if e.Verdict == finding.Confirmed {
			tint = color.FgRed
			confirmed++
		}
		t.line(0, strings.ToUpper(e.Verdict)+"  "+string(e.Category)+", "+origin(e), color.Bold, tint)
		t.enrichment(e)
		t.line(0, "")
	}
	if len(review.Dropped) > 0 {
		t.line(0, "Claims that were dropped", color.Bold)
		for _, d := range review.Dropped {
			t.line(1, labelled(d.Reason, d.NodeID)+"  "+d.Description)
			t.line(2, d.Detail, color.Faint)
		}
		t.line(0, "")
	}
	if len(review.Withheld) > 0 {
		t.line(0, "Text that addresses an AI model was left out of the model's outline: "+strings.Join(review.Withheld, ", "))
	}
	t.line(0, fmt.Sprintf("%s, %d confirmed by the file.", count(len(review.Enrichments), "finding"), confirmed), color.Bold)
	if funnel := review.Funnel; review.Reviewer == vision.ReviewerGemini {
		t.line(0, fmt.Sprintf("%s made %s in %s and %s: %d on real layers, %d kept.", review.Model,
			count(funnel.Claimed, "claim"), count(review.Steps, "turn"), count(review.Usage.TotalTokens, "token"), funnel.Grounded, funnel.Kept))
	} else {
		t.line(0, "Reviewer: "+review.Reviewer+". "+review.Note)
	}
	return t.Flush()
}

func origin(e finding.Enrichment) string {
	switch {
	case e.AlsoClaimed:
		return "measured, and seen by the model"
	case e.Source == finding.SourceModel:
		return "from the model"
	}
	return e.Source
}

func (t textWriter) enrichment(e finding.Enrichment) {
	t.line(1, labelled(e.NodeName, e.NodeID), color.Bold)
	t.line(2, e.Description)
	if e.Suggestion != "" {
		t.line(2, "Fix: "+e.Suggestion)
	}
	t.line(2, "Evidence: "+e.Evidence, color.Faint)
	if len(e.AlsoOn) > 0 {
		t.line(2, "Also on "+count(len(e.AlsoOn), "other layer"), color.Faint)
	}
	if e.CitedNodeID != "" {
		t.line(2, "Moved from "+e.CitedNodeID+", which the model cited", color.Faint)
	}
	if e.Citation != nil {
		t.line(2, fmt.Sprintf("Manual, line %d: %s", e.Citation.Line, e.Citation.Heading), color.Faint)
	}
	if e.FigmaURL != "" {
		t.line(2, e.FigmaURL, color.Faint)
	}
}
