package audit

import (
	"strings"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/internal/scene"
)

// Ignore silences the findings that match all of its set fields.
type Ignore struct {
	Rule string `json:"rule,omitempty"`
	// Layer is an id and Name a layer's name; each also matches all inside that layer.
	Layer string `json:"layer,omitempty"`
	// Name and Page are patterns with * and ?, in any letter case.
	Name   string `json:"name,omitempty"`
	Page   string `json:"page,omitempty"`
	Reason string `json:"reason"`
	// Line is where the settings file states it.
	Line int `json:"line,omitempty"`
}

type ignores struct {
	list []Ignore
	// uses counts, for each of the list, the reports that it silenced.
	uses []int32
}

// find returns the place of the first ignore that matches, or -1.
func (g *ignores) find(rule *Rule, l *scene.Layer) int {
	for i := range g.list {
		ignore := &g.list[i]
		if ignore.Rule != "" && ignore.Rule != rule.ID || ignore.Page != "" && !matches(ignore.Page, l.Screen.Page) {
			continue
		}
		for at := l; at != nil; at = at.Parent {
			if (ignore.Layer == "" || ignore.Layer == at.ID) && (ignore.Name == "" || matches(ignore.Name, at.Name)) {
				return i
			}
		}
	}
	return -1
}

// Ignored reports whether the options silence the rule on the layer.
func (o *Options) Ignored(ruleID string, l *scene.Layer) bool {
	return (&ignores{list: o.Ignores}).find(&Rule{ID: ruleID}, l) >= 0
}

func (g *ignores) silence(rule *Rule, l *scene.Layer) bool {
	i := g.find(rule, l)
	if i >= 0 {
		atomic.AddInt32(&g.uses[i], 1)
	}
	return i >= 0
}

func (g *ignores) tally() (silenced int, unused []Ignore) {
	unused = []Ignore{}
	for i, uses := range g.uses {
		if silenced += int(uses); uses == 0 {
			unused = append(unused, g.list[i])
		}
	}
	return silenced, unused
}

// plainSigns keeps slashes and brackets, which layer names are full of, from meaning anything in a pattern.
var plainSigns = strings.NewReplacer("/", "∕", "[", "⟦", "]", "⟧", "{", "⦃", "}", "⦄", `\`, "⧵")

func matches(pattern, name string) bool {
	fold := func(text string) string { return plainSigns.Replace(strings.ToLower(strings.TrimSpace(text))) }
	// No sign is left that could make the pattern malformed.
	matched, _ := doublestar.Match(fold(pattern), fold(name))
	return matched
}
