// Package guard checks what callers and the model send, before anything acts on it.
package guard

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/go-playground/validator/v10"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/guard/hijack"
	"github.com/handofflint/handofflint/internal/guard/safehttp"
)

// Guard holds the checks and downloads that depend on the operator's trusted hosts.
// It is safe for concurrent use.
type Guard struct {
	client *safehttp.Client
}

// New returns a guard that trusts the comma-separated host[:port] list, private or not.
func New(trustedHosts string) *Guard {
	return &Guard{client: &safehttp.Client{Trusted: safehttp.ParseTrusted(trustedHosts)}}
}

// Verdict is the outcome of one check, as the API shows it.
type Verdict struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
	Hint  string `json:"hint,omitempty"`
}

// VerdictOf turns a check's error, or nil, into a verdict.
func VerdictOf(err error) Verdict {
	if err == nil {
		return Verdict{OK: true}
	}
	refusal := apperr.From(err)
	return Verdict{Error: refusal.Message, Hint: refusal.Hint}
}

// Check runs the check of one kind of input. It resolves and fetches nothing, and fails only for an unknown kind.
func (g *Guard) Check(kind, value string) (Verdict, error) {
	var refusal error
	switch kind {
	case "fileKey":
		refusal = FileKey(value)
	case "nodeId":
		refusal = NodeID(value)
	case "imageUrl":
		refusal = g.ImageURL(value)
	case "designManualUrl":
		_, refusal = g.ManualURL(value)
	case "manualText":
		_, refusal = ManualText(value)
	case "query":
		refusal = Query(value)
	default:
		const kinds = "fileKey, nodeId, imageUrl, designManualUrl, manualText, query"
		return Verdict{}, invalid(fmt.Sprintf("Unknown kind %s: use one of %s", apperr.Quote(kind), kinds),
			`Send {"kind": "nodeId", "value": "2:28"}, for example.`)
	}
	return VerdictOf(refusal), nil
}

// FileKey checks a Figma file key.
func FileKey(key string) error {
	switch failedTag(nil, key, "filled,figma_key") {
	case "":
		return nil
	case "filled":
		return invalid("Missing fileKey", "Name the design with fileKey, url or document. The fileKey \"sample\" needs no token.")
	}
	return invalid("Invalid fileKey format",
		"A file key is letters and digits only: the part after /design/ or /file/ in a Figma link. Send a whole link as url.")
}

// NodeID checks a node id in the form that Figma's API uses.
func NodeID(id string) error {
	switch failedTag(nil, id, "filled,figma_node") {
	case "":
		return nil
	case "filled":
		return invalid("Missing nodeId", "Select a frame in Figma and copy its link: node-id=2-28 in the link is the nodeId 2:28.")
	}
	hint := "A node id looks like 2:28, or I9:160;2:23 inside an instance. A link's 2-28 is written 2:28."
	if mended := figma.Undash(id); figma.ValidNodeID(mended) {
		hint = fmt.Sprintf("A link's %s is written %s.", apperr.Quote(id), apperr.Quote(mended))
	}
	return invalid("Invalid nodeId format", hint)
}

// Query checks a search of the manual.
func Query(query string) error {
	switch failedTag(nil, query, "filled,max=500,no_hijack") {
	case "":
		return nil
	case "filled":
		return invalid("Search query must not be empty", "Name a topic, such as \"button padding\".")
	case "max":
		return invalid("Search query must be at most 500 characters", "A few keywords find the most.")
	}
	return invalid("Search query contains disallowed instruction-like text", "Search for a design topic, such as \"button padding\".")
}

func invalid(message, hint string) *apperr.Error { return apperr.New(apperr.Invalid, message, hint) }

var tags struct {
	once     sync.Once
	validate *validator.Validate
}

// trustedKey carries the trusted hosts to the tags, so that all guards share one validator.
type trustedKey struct{}

// failedTag returns the first of the tags that value fails, or "".
func failedTag(trusted safehttp.Trusted, value, list string) string {
	tags.once.Do(registerTags)
	err := tags.validate.VarCtx(context.WithValue(context.Background(), trustedKey{}, trusted), value, list)
	if err == nil {
		return ""
	}
	return err.(validator.ValidationErrors)[0].Tag() //nolint:errorlint // VarCtx returns this type and never wraps it.
}

func registerTags() {
	tags.validate = validator.New()
	register := func(tag string, check validator.FuncCtx) {
		if err := tags.validate.RegisterValidationCtx(tag, check); err != nil {
			panic(err) // Only a reserved or empty tag name fails.
		}
	}
	for tag, passes := range map[string]func(string) bool{
		"filled":     func(text string) bool { return strings.TrimSpace(text) != "" },
		"figma_key":  figma.ValidKey,
		"figma_node": figma.ValidNodeID,
		"no_hijack":  func(text string) bool { return hijack.Check(text) == hijack.Clean },
	} {
		passes := passes
		register(tag, func(_ context.Context, field validator.FieldLevel) bool { return passes(field.Field().String()) })
	}
	for tag, passes := range linkTags() {
		passes := passes
		register(tag, func(ctx context.Context, field validator.FieldLevel) bool {
			link := parseLink(field.Field().String())
			return link != nil && passes(link, ctx.Value(trustedKey{}).(safehttp.Trusted).Allows(link))
		})
	}
}
