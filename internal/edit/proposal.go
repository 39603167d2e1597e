package edit

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder/workspace"
	"github.com/handofflint/handofflint/internal/publish"
)

// GitHub refuses a body past 65,536 characters.
const (
	maxQuoted    = 2000
	maxDescribed = 50000
)

// proposal tells the reviewing engineer what was asked, and what the model says that it did.
func proposal(exchanges []*Exchange, model string) publish.Proposal {
	var body strings.Builder
	body.WriteString("A designer asked for this change with `handofflint edit`, and a model wrote it. Review it as you would a stranger's code.\n")
	var changes workspace.Changes
	tokens := 0
	for i, exchange := range exchanges {
		changes, tokens = changes.Then(exchange.changes), tokens+exchange.Tokens
		if body.Len() > maxDescribed {
			continue
		}
		fmt.Fprintf(&body, "\n### Request %d\n\n", i+1)
		if exchange.Subject != "" {
			fmt.Fprintf(&body, "On %s:\n\n", publish.Code(apperr.Clip(exchange.Subject, maxName)))
		}
		body.WriteString(publish.Fence(apperr.Clip(exchange.Request, maxQuoted)) + "\n")
		if exchange.Summary != "" {
			body.WriteString("\nThe model's account:\n\n" + publish.Fence(apperr.Clip(exchange.Summary, maxQuoted)) + "\n")
		}
	}
	fmt.Fprintf(&body, "\nRequests: %d. Model: %s. Tokens: %d.\n", len(exchanges), publish.Code(model), tokens)

	proposed := publish.Proposal{Title: exchanges[0].Request, Body: body.String()}
	for _, change := range changes {
		proposed.Changes = append(proposed.Changes, publish.Change{Path: change.Path, Before: change.Before, After: change.After})
	}
	return proposed
}
