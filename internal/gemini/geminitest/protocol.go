package geminitest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/handofflint/handofflint/internal/gemini"
)

const maxRequestBytes = 100 << 20

var errNoScript = errors.New("the model was not meant to be called")

func checkRequest(r *http.Request, got Received) error {
	switch {
	case r.Method != http.MethodPost || got.Path != "/v1beta/models/"+got.Model+":generateContent":
		return fmt.Errorf("no such method: %s %s", r.Method, got.Path)
	case got.Key == "" || r.URL.RawQuery != "":
		return errors.New("the key belongs in the x-goog-api-key header")
	case len(got.Body) > maxRequestBytes:
		return errors.New("the request is too large")
	case len(got.Contents) == 0 || got.Contents[len(got.Contents)-1].Role != gemini.RoleUser:
		return errors.New("contents must end with a user turn")
	}
	if err := checkSettings(got); err != nil {
		return err
	}
	var calls []gemini.FunctionCall
	for i, turn := range got.Contents {
		if err := checkTurn(turn, calls); err != nil {
			return fmt.Errorf("contents[%d]: %w", i, err)
		}
		calls = turn.Calls()
	}
	return nil
}

func checkSettings(got Received) error {
	var settings struct{ GenerationConfig map[string]interface{} }
	if err := json.Unmarshal(got.Body, &settings); err != nil {
		return err
	}
	for _, name := range []string{"temperature", "topP", "topK", "candidateCount", "presencePenalty", "frequencyPenalty"} {
		if settings.GenerationConfig[name] != nil {
			return fmt.Errorf("%s is not supported", name)
		}
	}
	if settings.GenerationConfig["responseMimeType"] != nil && len(got.Tools) > 0 {
		return errors.New("structured output cannot be combined with functions")
	}
	declared := map[string]bool{}
	for _, tool := range got.Tools {
		for _, function := range tool.FunctionDeclarations {
			if declared[function.Name] || function.Parameters != nil && !isObject(function.Parameters) {
				return fmt.Errorf("function %q is declared twice, or its schema is not an object", function.Name)
			}
			declared[function.Name] = true
		}
	}
	if got.ToolConfig != nil {
		for _, name := range got.ToolConfig.FunctionCallingConfig.AllowedFunctionNames {
			if !declared[name] {
				return fmt.Errorf("allowed function %q is not declared", name)
			}
		}
	}
	return nil
}

// checkTurn checks a turn, given the calls of the one before it.
func checkTurn(turn gemini.Content, calls []gemini.FunctionCall) error {
	if len(turn.Parts) == 0 || turn.Role != gemini.RoleUser && turn.Role != gemini.RoleModel {
		return errors.New("a turn needs parts, and the role user or model")
	}
	var responses []*gemini.FunctionResponse
	signed := false
	for _, part := range turn.Parts {
		switch {
		case part.FunctionCall != nil:
			if signed = signed || part.ThoughtSignature != ""; !signed {
				return errors.New("the first function call lacks its thought_signature")
			}
		case part.FunctionResponse != nil:
			responses = append(responses, part.FunctionResponse)
		case turn.Role == gemini.RoleUser && part.Text == "" && part.InlineData == nil:
			return errors.New("a part is empty")
		}
	}
	if len(responses) != len(calls) {
		return fmt.Errorf("%d function calls have %d responses in the next turn", len(calls), len(responses))
	}
	for i, response := range responses {
		if response.Name != calls[i].Name || response.ID != calls[i].ID || !isObject(response.Response) {
			return fmt.Errorf("response %d must be an object, with the name and id of its call", i)
		}
	}
	return nil
}

func isObject(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("{")) }
