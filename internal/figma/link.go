package figma

import (
	"net/url"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
)

const (
	maxKeyLength    = 128
	maxNodeIDLength = 1024
	maxLinkLength   = 8192
	// maxEncodings is how often a value may have been percent-encoded on its way through embeds and chats.
	maxEncodings = 3
	linkHint     = "In Figma, select the frame and choose Copy link to selection."
)

// Link names a file or, with a NodeID, one node of it.
type Link struct{ FileKey, NodeID string }

// URL opens the link in Figma. It is empty when the file's key is unknown.
func (l Link) URL() string {
	if l.FileKey == "" {
		return ""
	}
	address := "https://www.figma.com/design/" + l.FileKey
	if l.NodeID != "" {
		address += "?node-id=" + url.QueryEscape(strings.ReplaceAll(l.NodeID, ":", "-"))
	}
	return address
}

// ValidKey reports whether key could be a file's key: letters and digits only.
func ValidKey(key string) bool {
	return key != "" && len(key) <= maxKeyLength && strings.IndexFunc(key, func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	}) < 0
}

// ValidNodeID reports whether id is written as the API writes it: 2:28, or I9:160;2:23 inside an instance.
func ValidNodeID(id string) bool {
	steps := strings.Split(strings.TrimPrefix(id, "I"), ";")
	if len(id) > maxNodeIDLength || strings.HasPrefix(id, "I") != (len(steps) > 1) {
		return false
	}
	for _, step := range steps {
		colon := strings.IndexByte(step, ':')
		if colon < 0 || !allDigits(step[:colon]) || !allDigits(step[colon+1:]) {
			return false
		}
	}
	return true
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// LooksLikeLink tells a web address, good or bad, from the name of a file.
func LooksLikeLink(text string) bool {
	text = strings.ToLower(unwrap(text))
	slash := strings.IndexByte(text, '/')
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "figma://") ||
		slash > 0 && figmaHost(text[:slash])
}

// ParseLink reads any link that Figma gives out for a design: editor, prototype, branch or embed.
func ParseLink(pasted string) (Link, error) {
	address, err := figmaAddress(pasted)
	if err != nil {
		return Link{}, err
	}
	if outer := address; strings.EqualFold(strings.Trim(outer.Path, "/"), "embed") {
		if address, err = figmaAddress(decoded(parameter(outer, "url"))); err != nil {
			return Link{}, err
		}
		// If the inner link was not encoded, its later parameters have become the outer one's.
		address.RawQuery += "&" + outer.RawQuery
	}
	key, err := keyIn(address.Path)
	if err != nil {
		return Link{}, err
	}
	id := parameter(address, "node-id")
	if id == "" {
		id = parameter(address, "starting-point-node-id")
	}
	link := Link{FileKey: key, NodeID: strings.ToUpper(Undash(strings.TrimSpace(decoded(id))))}
	if link.NodeID != "" && !ValidNodeID(link.NodeID) {
		return Link{}, badLink("Its node-id " + apperr.Quote(id) + " is not the id of a layer. " + linkHint)
	}
	return link, nil
}

func badLink(hint string) error { return apperr.New(apperr.Invalid, "Invalid Figma URL", hint) }

// unwrap drops what a chat, a mail, a sentence, Markdown or Figma's embed code puts around a link.
func unwrap(pasted string) string {
	const around = " \t\r\n\u00a0\u200b\ufeff@<>()\"'`“”"
	text := strings.TrimLeft(pasted, around)
	if parts := strings.SplitN(text, ` src="`, 2); len(parts) == 2 && strings.HasPrefix(text, "iframe ") {
		text = strings.SplitN(parts[1], `"`, 2)[0]
	} else if at := strings.LastIndex(text, "]("); at >= 0 && strings.HasPrefix(text, "[") {
		text = text[at+len("]("):]
	}
	return strings.TrimRight(text, around+".,")
}

func figmaHost(host string) bool {
	for _, domain := range [...]string{"figma.com", "figma-gov.com"} {
		if host == domain || strings.HasSuffix(host, "."+domain) {
			return true
		}
	}
	return false
}

func figmaAddress(pasted string) (*url.URL, error) {
	text := unwrap(pasted)
	switch lower := strings.ToLower(text); {
	case len(text) > maxLinkLength:
		return nil, badLink("It is far too long for a link. " + linkHint)
	case strings.HasPrefix(lower, "figma://"):
		text = "https://figma.com/" + text[len("figma://"):]
	case !strings.HasPrefix(lower, "http://") && !strings.HasPrefix(lower, "https://"):
		text = "https://" + strings.TrimPrefix(text, "//")
	}
	address, err := url.Parse(text)
	if err != nil {
		// The file's name is decoration, and may hold a bare percent sign.
		if query := strings.IndexByte(text+"?", '?'); strings.Contains(text[:query], "%") {
			address, err = url.Parse(strings.ReplaceAll(text[:query], "%", "%25") + text[query:])
		}
	}
	if err != nil || address.User != nil || !figmaHost(strings.ToLower(address.Hostname())) {
		return nil, badLink("It is not a link to figma.com. " + linkHint)
	}
	return address, nil
}

// keyIn finds the key in TYPE/KEY/Name, or in TYPE/KEY/branch/KEY/Name.
func keyIn(path string) (string, error) {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	if len(parts) >= 4 && strings.EqualFold(parts[2], "branch") {
		parts[1] = parts[3]
	}
	const shortestKey = 22
	switch {
	case len(parts) > 0 && strings.EqualFold(parts[0], "community"):
		return "", badLink("The API cannot read a Community page. Open the file in Figma, and copy the link of your own copy.")
	case len(parts) < 2 || len(parts[1]) < shortestKey || !ValidKey(parts[1]):
		return "", badLink("It names no file, or its key is cut short. " + linkHint)
	}
	return parts[1], nil
}

// parameter reads the query by hand, because net/url splits at the semicolons of an instance's id.
func parameter(address *url.URL, name string) string {
	for _, pair := range strings.Split(strings.ReplaceAll(address.RawQuery, "&amp;", "&"), "&") {
		if len(pair) > len(name) && strings.EqualFold(pair[:len(name)+1], name+"=") {
			return pair[len(name)+1:]
		}
	}
	return ""
}

// decoded undoes percent-encoding until the value is plain, or is a link that has its own.
func decoded(value string) string {
	for i := 0; i < maxEncodings && !strings.Contains(value, "/"); i++ {
		plain, err := url.PathUnescape(value)
		if err != nil {
			break
		}
		value = plain
	}
	return value
}

// Undash turns a node id as a link writes it, 2-28, into the API's 2:28.
func Undash(id string) string { return strings.ReplaceAll(id, "-", ":") }
