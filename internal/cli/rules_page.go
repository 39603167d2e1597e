package cli

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/internal/audit"
)

const rulesIntroduction = `<!-- Written by "make docs" from the values in internal/audit/rules. -->

# Rules

These hold for every rule:

- It judges what a person sees. Hidden layers get only the hidden rules; the shapes inside an icon and the device's own bars get nothing.
- An instance answers for its words, its contrast and whatever it overrides. Its other faults are reported once, on the main component.
- Repeats of one fault are one finding, which lists the other layers.
- Where the file cannot settle a question, such as text on a photo, the report lists the layer as not measured.

The [settings](settings.md) switch a rule off, change its severity, or ignore it on some layers.

| Rule | Audit | Severity | Finds |
|---|---|---|---|
`

// rulesPage is docs/rules.md.
func rulesPage(all []*audit.Rule) string {
	page := rulesIntroduction
	for _, rule := range all {
		page += fmt.Sprintf("| [%s](#%[1]s) | %s | %s | %s |\n", rule.ID, rule.Tool, rule.Severity, strings.ReplaceAll(rule.Summary(), "|", `\|`))
	}
	for _, rule := range all {
		page += "\n" + ruleSection(rule)
	}
	return page
}

func ruleSection(rule *audit.Rule) string {
	return fmt.Sprintf("## %s\n\n%s\n\n- **Why:** %s\n- **Mend:** %s\n", rule.ID, rule.Finds, rule.Why, rule.Mend)
}
