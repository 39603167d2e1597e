package audit

import (
	"strings"
	"sync"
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

// ignores finds a layer's ignores by its ancestors' ids and names, and not by trying the whole list on each.
type ignores struct {
	list []Ignore
	// uses counts, for each of the list, the reports that it silenced.
	uses []int32
	// Each place in the list is in one of these three, by the narrowest thing that its ignore names.
	byLayer           map[string][]int
	named, everywhere []int
	// byName remembers which of named match each name.
	byName sync.Map
	// names and pages are the list's patterns, folded.
	names, pages []string
}

func newIgnores(list []Ignore) *ignores {
	g := &ignores{list: list, uses: make([]int32, len(list)), byLayer: map[string][]int{}}
	for i, ignore := range list {
		g.names, g.pages = append(g.names, foldName(ignore.Name)), append(g.pages, foldName(ignore.Page))
		switch {
		case ignore.Layer != "":
			g.byLayer[ignore.Layer] = append(g.byLayer[ignore.Layer], i)
		case ignore.Name != "":
			g.named = append(g.named, i)
		default:
			g.everywhere = append(g.everywhere, i)
		}
	}
	return g
}

// matchingName keeps those of the places whose ignore has no name, or matches this one.
func (g *ignores) matchingName(places []int, name string) (kept []int) {
	if len(places) > 0 {
		name = foldName(name)
	}
	for _, i := range places {
		if matches(g.names[i], name) {
			kept = append(kept, i)
		}
	}
	return kept
}

// find returns the place of the first ignore that matches, or -1.
func (g *ignores) find(rule *Rule, l *scene.Layer) int {
	first := -1
	if len(g.list) == 0 {
		return first
	}
	page := foldName(l.Screen.Page)
	try := func(places []int) {
		for _, i := range places {
			if id := g.list[i].Rule; (first < 0 || i < first) && (id == "" || id == rule.ID) && matches(g.pages[i], page) {
				first = i
			}
		}
	}
	try(g.everywhere)
	for at := l; at != nil; at = at.Parent {
		try(g.matchingName(g.byLayer[at.ID], at.Name))
		if len(g.named) > 0 {
			places, known := g.byName.Load(at.Name)
			if !known {
				places, _ = g.byName.LoadOrStore(at.Name, g.matchingName(g.named, at.Name))
			}
			try(places.([]int))
		}
	}
	return first
}

// Ignoring returns a test of whether the options silence a rule on a layer.
func (o *Options) Ignoring() func(ruleID string, l *scene.Layer) bool {
	g := newIgnores(o.Ignores)
	return func(ruleID string, l *scene.Layer) bool { return g.find(&Rule{ID: ruleID}, l) >= 0 }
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

func foldName(text string) string {
	return plainSigns.Replace(strings.ToLower(strings.TrimSpace(text)))
}

// matches takes a folded pattern and name. An empty pattern sets no condition.
func matches(pattern, name string) bool {
	if !strings.ContainsAny(pattern, "*?") {
		return pattern == "" || pattern == name
	}
	// No sign is left that could make the pattern malformed.
	matched, _ := doublestar.Match(pattern, name)
	return matched
}
