package proxy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/handofflint/handofflint/internal/buildcheck"
)

// tag carries the marker, so that a page saved through the proxy fails the build check.
// The token doubles as the script's nonce: it is as hard to guess, and as private to the page.
func (s Script) tag() string {
	return fmt.Sprintf(`<script type="module" src="%s" nonce="%s" data-token="%[2]s" data-marker="%s"></script>`,
		html.EscapeString(s.Origin+s.Path), s.Token, buildcheck.Marker)
}

// inject adds the script at the end of the page's head. It reads no further, so a streamed page still streams.
func (s Script) inject(page io.Reader) (io.Reader, error) {
	var head bytes.Buffer
	tokens := html.NewTokenizer(page)
	for {
		kind := tokens.Next()
		if err := tokens.Err(); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		raw := append([]byte{}, tokens.Raw()...) // Token rewrites it in place
		token := tokens.Token()
		if kind == html.ErrorToken || endsHead(token) {
			head.WriteString(s.tag())
			head.Write(raw)
			head.Write(tokens.Buffered())
			return io.MultiReader(&head, page), nil
		}
		if s.widenMeta(token) {
			raw = []byte(token.String())
		}
		head.Write(raw)
	}
}

func endsHead(token html.Token) bool {
	switch token.Type {
	case html.EndTagToken:
		return token.DataAtom == atom.Head
	case html.StartTagToken, html.SelfClosingTagToken:
		switch token.DataAtom {
		case atom.Html, atom.Head, atom.Meta, atom.Link, atom.Base:
			return false
		}
		return !holdsText(token.DataAtom)
	}
	return false
}

func holdsText(element atom.Atom) bool {
	return element == atom.Title || element == atom.Script || element == atom.Style || element == atom.Noscript
}

func (s Script) widenMeta(token html.Token) (changed bool) {
	isPolicy := false
	for _, attribute := range token.Attr {
		isPolicy = isPolicy || attribute.Key == "http-equiv" && strings.EqualFold(attribute.Val, "Content-Security-Policy")
	}
	for i, attribute := range token.Attr {
		if isPolicy && attribute.Key == "content" {
			token.Attr[i].Val = s.widen(attribute.Val)
		}
	}
	return isPolicy
}

// widen lets the script and its frame through a content security policy, and leaves the rest as strict as it was.
func (s Script) widen(policies string) string {
	widened := strings.Split(policies, ",")
	for i, policy := range widened {
		var directives [][]string
		for _, directive := range strings.Split(policy, ";") {
			if words := strings.Fields(directive); len(words) > 0 {
				directives = append(directives, words)
			}
		}
		directives = s.allow(directives, "script-src", "script-src-elem", "script-src", "default-src")
		directives = s.allow(directives, "frame-src", "frame-src", "child-src", "default-src")
		texts := make([]string, len(directives))
		for j, words := range directives {
			texts[j] = strings.Join(words, " ")
		}
		widened[i] = strings.Join(texts, "; ")
	}
	return strings.Join(widened, ", ")
}

// allow adds the origin to the first of the governing directives that is there. A broader one is copied under the name.
func (s Script) allow(directives [][]string, name string, governing ...string) [][]string {
	for _, wanted := range governing {
		for i, words := range directives {
			if !strings.EqualFold(words[0], wanted) {
				continue
			}
			sources := []string{s.Origin}
			for _, source := range words[1:] {
				if !strings.EqualFold(source, "'none'") {
					sources = append(sources, source)
				}
				// This keyword makes browsers ignore origins. Elsewhere a nonce would turn 'unsafe-inline' off.
				if strings.EqualFold(source, "'strict-dynamic'") {
					sources = append(sources, "'nonce-"+s.Token+"'")
				}
			}
			if !strings.HasPrefix(wanted, name) {
				return append(directives, append([]string{name}, sources...))
			}
			directives[i] = append([]string{wanted}, sources...)
			return directives
		}
	}
	return directives
}
