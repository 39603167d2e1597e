package audit

import "strings"

// Summary is the first sentence of Finds, for a list of rules.
func (r *Rule) Summary() string { return strings.TrimSpace(strings.SplitAfterN(r.Finds, ". ", 2)[0]) }
