package scene

import (
	"strings"
	"unicode"
)

// Kind is a set of things that a layer's name says about it.
type Kind uint32

// The kinds that names are read for.
const (
	KindButton Kind = 1 << iota
	// KindInput is a field that takes text or a choice from a list.
	KindInput
	// KindChoice is a checkbox, a radio button or a switch.
	KindChoice
	// KindLink is any other thing to tap: a link, a tab, a chip.
	KindLink
	KindIcon
	KindLogo
	KindDisabled
	KindSpacer
	// KindGroup marks a name that speaks of a holder of such things, as in "Button row".
	KindGroup
	kindStatus
	kindBar
	kindHome
	kindIndicator
	kindKeyboard
	kindNotch

	// KindControl is anything that a person operates.
	KindControl = KindButton | KindInput | KindChoice | KindLink
)

// Is reports whether the set has any of the kinds.
func (k Kind) Is(kinds Kind) bool { return k&kinds != 0 }

func (k Kind) isAll(kinds Kind) bool { return k&kinds == kinds }

// kindOfName reads the words of a name, parted by case changes and anything but letters.
func kindOfName(name string) (kinds Kind) {
	if len(name) > 2*maxTitle {
		name = name[:2*maxTitle]
	}
	var buffer [2 * maxTitle]byte
	letters, previous, start, wasLower := buffer[:0], 0, 0, false
	for i := 0; i <= len(name); i++ {
		c := byte(0)
		if i < len(name) {
			c = name[i]
		}
		letter, lower := (c|0x20)-'a' < 26, c-'a' < 26
		if len(letters) > start && (!letter || wasLower && !lower) {
			kinds |= kindOfPair(letters[previous:], letters[start:])
			previous, start = start, len(letters)
		}
		if wasLower = lower; letter {
			letters = append(letters, c|0x20)
		}
	}
	return kinds
}

// kindOfPair reads a word with the one before it, so that "Search bar" is a searchbar and no group.
func kindOfPair(both, word []byte) Kind {
	switch string(word) {
	case "bar", "box", "area":
		if kind := kindOfWord(both); kind != 0 {
			return kind
		}
	}
	return kindOfWord(word)
}

//nolint:gocyclo // a table of words
func kindOfWord(word []byte) Kind {
	switch string(word) {
	case "button", "btn", "cta", "fab":
		return KindButton
	case "input", "field", "textfield", "textbox", "textarea", "dropdown", "select", "combobox", "searchbar", "searchbox":
		return KindInput
	case "checkbox", "radio", "radiobutton", "toggle", "switch":
		return KindChoice
	case "link", "tab", "chip":
		return KindLink
	case "icon", "icons", "ic", "glyph", "illustration":
		return KindIcon
	case "logo", "logotype", "wordmark":
		return KindIcon | KindLogo
	case "disabled", "disable":
		return KindDisabled
	case "spacer", "space", "spacing", "gap", "slot", "placeholder", "hotspot", "safe":
		return KindSpacer
	case "group", "row", "list", "container", "wrapper", "section", "area":
		return KindGroup
	case "bar", "bars":
		return kindBar | KindGroup
	case "status":
		return kindStatus
	case "statusbar", "statusbars":
		return kindStatus | kindBar
	case "home":
		return kindHome
	case "indicator":
		return kindIndicator
	case "homeindicator", "homebar", "gesture":
		return kindHome | kindIndicator
	case "keyboard", "keyboards", "keypad", "gboard":
		return kindKeyboard
	case "notch", "island":
		return kindNotch
	}
	return 0
}

// Disabled reports whether the layer is, or is inside, a control that is switched off.
func (l *Layer) Disabled() bool {
	for at := l; at != l.Screen.Root.Parent; at = at.Parent {
		if at.Text == nil && at.Named.Is(KindDisabled) && !deniesDisabled(at.Name) {
			return true
		}
		for property, value := range at.Variant {
			if kindOfName(value).Is(KindDisabled) || kindOfName(property).Is(KindDisabled) && Affirms(value) {
				return true
			}
		}
	}
	return false
}

// deniesDisabled spots a variant's name such as "Size=Large, Disabled=False".
func deniesDisabled(name string) bool {
	for _, pair := range strings.Split(name, ",") {
		if parts := strings.SplitN(pair, "=", 2); len(parts) == 2 && kindOfName(parts[0]).Is(KindDisabled) {
			return !Affirms(parts[1])
		}
	}
	return false
}

// Affirms reports whether a variant's value means yes.
func Affirms(value string) bool {
	value = strings.ToLower(strings.TrimFunc(value, unicode.IsSpace))
	return value == "true" || value == "yes" || value == "on"
}
