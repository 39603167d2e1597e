package vision

import "github.com/handofflint/handofflint/internal/audit"

// DefaultProfile is the kind of screen that is assumed.
const DefaultProfile = "dashboard"

// profiles says what matters most on each kind of screen.
var profiles = [...]struct{ name, priorities string }{
	{DefaultProfile, "People scan it for figures. Look first at whether like panels share a size and a grid, whether figures, units and dates " +
		"are set alike and fit their cells, and whether each colour keeps one meaning."},
	{"landing-page", "It has one thing to ask of a visitor. Look first at whether each section leads to one action, whether headings step down " +
		"in a clear order, and whether the copy is free of mistakes and stays readable over pictures."},
	{"mobile-app", "It is read at a glance and worked with a thumb. Look first at whether text fits the narrow width, whether bars and sheets " +
		"hide content, whether margins are even, and whether the main action is plain to see."},
	{"ai-chat", "It is a conversation of unforeseeable length. Look first at whether the two speakers are told apart consistently, whether long " +
		"messages and code fit their bubbles, and whether the composer stays clear of the messages and of rival controls."},
	{"e-commerce", "It must be trusted with money. Look first at whether the action that buys outranks all others, whether product cards and " +
		"prices are set alike, whether names and prices are whole, and whether promotions shout over the product."},
	{"form-heavy", "It is filled in from top to bottom. Look first at whether fields share their size, edges and rhythm, whether labels, hints " +
		"and errors are whole and each set in one way, and whether submitting outranks cancelling."},
}

// Profiles lists the kinds of screen, the default first.
func Profiles() []string {
	names := make([]string, len(profiles))
	for i, profile := range profiles {
		names[i] = profile.name
	}
	return names
}

// CheckProfile refuses a name that is neither empty nor one of Profiles.
func CheckProfile(name string) error {
	if name == "" {
		return nil
	}
	return audit.OneOf("layoutProfile", name, Profiles()...)
}

func priorities(name string) string {
	chosen := profiles[0]
	for _, profile := range profiles {
		if name == profile.name {
			chosen = profile
		}
	}
	return "This screen is of the kind " + chosen.name + ". " + chosen.priorities
}
