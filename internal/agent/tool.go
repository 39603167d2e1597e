package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/handofflint/handofflint/internal/gemini"
)

// Tool is something that the model may ask for.
type Tool struct {
	Name        string
	Description string
	// Parameters is the JSON Schema of the arguments.
	Parameters string
	// Run gets the arguments as JSON. The model gets its result, wrapped in {"output": ...} unless it encodes to
	// an object. An error reaches the model as {"error": "..."} and the run goes on, so its text must be safe to send.
	Run func(ctx context.Context, args json.RawMessage) (interface{}, error)
}

// Decode reads a call's arguments into a struct, with an error that tells the model what to mend.
func Decode(args json.RawMessage, into interface{}) error {
	err := json.Unmarshal(args, into)
	var wrongType *json.UnmarshalTypeError
	switch {
	case errors.As(err, &wrongType) && wrongType.Field != "":
		return fmt.Errorf("the argument %q cannot be a JSON %s", wrongType.Field, wrongType.Value)
	case err != nil:
		return errors.New("the arguments must be a JSON object")
	}
	return nil
}

func declare(tools []Tool) []gemini.Tool {
	if len(tools) == 0 {
		return nil
	}
	functions := make([]gemini.FunctionDeclaration, len(tools))
	for i, tool := range tools {
		functions[i] = gemini.FunctionDeclaration{Name: tool.Name, Description: tool.Description, Parameters: json.RawMessage(tool.Parameters)}
	}
	return []gemini.Tool{{FunctionDeclarations: functions}}
}

// asObject encodes a tool's outcome in the only form that the model accepts.
func asObject(result interface{}, refusal error) (json.RawMessage, error) {
	if refusal != nil {
		result = map[string]string{"error": refusal.Error()}
	}
	encoded, err := json.Marshal(result)
	if err != nil || encoded[0] == '{' {
		return encoded, err
	}
	return json.Marshal(map[string]json.RawMessage{"output": encoded})
}
