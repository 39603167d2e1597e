package factcheck

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
)

// Limits on what is checked. A review has a dozen claims of two sentences each.
const (
	MaxClaims = 20000
	// MaxClaimBytes bounds each field; a longer one makes its claim malformed.
	MaxClaimBytes = 4000
)

const claimsHint = `Send {"enrichments": [{"nodeId", "violationCategory", "perceptualFlawDescription", "codegenPromptSuggestion"}]}.`

// Decode reads {"enrichments": [...]} or the bare list, also inside the code fence that models put around JSON.
// An element of the wrong shape does not spoil the others: it keeps what can be read, and Verify drops it as malformed.
func Decode(data []byte) ([]finding.Claim, error) {
	data = unfenced(bytes.TrimSpace(data))
	if !bytes.HasPrefix(data, []byte("[")) {
		var answer struct{ Enrichments json.RawMessage }
		if err := json.Unmarshal(data, &answer); err != nil {
			return nil, unreadable(data)
		}
		data = answer.Enrichments
	}
	if !bytes.HasPrefix(data, []byte("[")) {
		return nil, apperr.New(apperr.Invalid, "Missing enrichments", claimsHint)
	}
	list := json.NewDecoder(bytes.NewReader(data))
	if _, err := list.Token(); err != nil {
		return nil, unreadable(data)
	}
	claims := []finding.Claim{}
	for list.More() {
		if len(claims) == MaxClaims {
			return nil, apperr.New(apperr.TooLarge, fmt.Sprintf("More than %d claims", MaxClaims), "Check them in several batches.")
		}
		var claim finding.Claim
		var wrongType *json.UnmarshalTypeError
		if err := list.Decode(&claim); err != nil && !errors.As(err, &wrongType) {
			return nil, unreadable(data)
		}
		claims = append(claims, claim)
	}
	if _, err := list.Token(); err != nil || list.InputOffset() < int64(len(data)) {
		return nil, unreadable(data)
	}
	return claims, nil
}

// unreadable names the line of the mistake.
func unreadable(data []byte) error {
	where := ""
	var mistake *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(struct{})), &mistake) {
		where = fmt.Sprintf(" on line %d: %s", 1+bytes.Count(data[:mistake.Offset], []byte("\n")), mistake)
	}
	return apperr.New(apperr.Invalid, "Cannot read the claims as JSON"+where, claimsHint)
}

func unfenced(data []byte) []byte {
	fence := []byte("```")
	if !bytes.HasPrefix(data, fence) {
		return data
	}
	return bytes.TrimSpace(bytes.TrimPrefix(bytes.Trim(data, "`"), []byte("json")))
}
