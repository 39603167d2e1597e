// Package gemini talks to Google's models: the wire types, a REST transport, and the client above any transport.
package gemini

import "encoding/json"

// The two speakers of a conversation.
const (
	RoleUser  = "user"
	RoleModel = "model"
)

// Request is the body of a generateContent call. It has no sampling settings, since current models ignore or refuse them.
type Request struct {
	SystemInstruction *Content    `json:"systemInstruction,omitempty"`
	Contents          []Content   `json:"contents"`
	Tools             []Tool      `json:"tools,omitempty"`
	ToolConfig        *ToolConfig `json:"toolConfig,omitempty"`
	ContinuationToken string      `json:"continuationToken,omitempty"`
}

// Content is one turn of a conversation.
type Content struct {
	Role  string `json:"role,omitempty"`
	Parts []Part `json:"parts"`
}

// Part is one piece of a turn. A part that was decoded encodes to the same JSON whatever its fields
// hold by then: the model checks its signatures, and may send fields that are not named here.
type Part struct {
	Text             string            `json:"text,omitempty"`
	Thought          bool              `json:"thought,omitempty"`
	ThoughtSignature string            `json:"thoughtSignature,omitempty"`
	InlineData       *Blob             `json:"inlineData,omitempty"`
	FunctionCall     *FunctionCall     `json:"functionCall,omitempty"`
	FunctionResponse *FunctionResponse `json:"functionResponse,omitempty"`

	received string
}

type partFields Part

// UnmarshalJSON reads the part and remembers how it was written.
func (p *Part) UnmarshalJSON(data []byte) error {
	*p = Part{received: string(data)}
	return json.Unmarshal(data, (*partFields)(p))
}

// MarshalJSON writes a decoded part as it came, and any other from its fields.
func (p Part) MarshalJSON() ([]byte, error) {
	return json.Marshal(p.plain())
}

func (p Part) plain() interface{} {
	if p.received != "" {
		return json.RawMessage(p.received)
	}
	return partFields(p)
}

// encode is json.Marshal without its second pass over what each MarshalJSON returns, which is most of the cost of an image.
func (r *Request) encode() ([]byte, error) {
	type turn struct {
		Role  string        `json:"role,omitempty"`
		Parts []interface{} `json:"parts"`
	}
	turns := make([]turn, len(r.Contents))
	for i, content := range r.Contents {
		turns[i].Role = content.Role
		for _, part := range content.Parts {
			turns[i].Parts = append(turns[i].Parts, part.plain())
		}
	}
	return json.Marshal(struct {
		*Request
		Contents []turn `json:"contents"`
	}{r, turns})
}

// Text returns a part that holds words.
func Text(text string) Part { return Part{Text: text} }

// Media returns a part that holds an image or a recording.
func Media(mimeType string, data []byte) Part {
	return Part{InlineData: &Blob{MIMEType: mimeType, Data: data}}
}

// Instruction returns a system instruction, or nil for an empty one.
func Instruction(text string) *Content {
	if text == "" {
		return nil
	}
	return &Content{Role: RoleUser, Parts: []Part{Text(text)}}
}

// Words returns what the turn says, without the model's reasoning.
func (c Content) Words() string {
	var words []byte
	for _, part := range c.Parts {
		if !part.Thought {
			words = append(words, part.Text...)
		}
	}
	return string(words)
}

// Calls returns the turn's tool calls, in order.
func (c Content) Calls() []FunctionCall {
	var calls []FunctionCall
	for _, part := range c.Parts {
		if part.FunctionCall != nil {
			calls = append(calls, *part.FunctionCall)
		}
	}
	return calls
}

// Blob is a file sent inside the request.
type Blob struct {
	MIMEType string `json:"mimeType"`
	Data     []byte `json:"data"`
}

// FunctionCall is the model asking for a tool. ID is optional.
type FunctionCall struct {
	ID   string          `json:"id,omitempty"`
	Name string          `json:"name"`
	Args json.RawMessage `json:"args,omitempty"`
}

// FunctionResponse answers one call. Response is a JSON object.
type FunctionResponse struct {
	ID       string          `json:"id,omitempty"`
	Name     string          `json:"name"`
	Response json.RawMessage `json:"response"`
}

// Tool is a set of functions that the model may call.
type Tool struct {
	FunctionDeclarations []FunctionDeclaration `json:"functionDeclarations"`
}

// FunctionDeclaration describes one function. Parameters is a JSON Schema.
type FunctionDeclaration struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parametersJsonSchema,omitempty"`
}

// ToolConfig says whether the model must call a function.
type ToolConfig struct {
	FunctionCallingConfig FunctionCallingConfig `json:"functionCallingConfig"`
}

// FunctionCallingConfig is a mode (AUTO, ANY, NONE or VALIDATED) and the functions that it is limited to.
type FunctionCallingConfig struct {
	Mode                 string   `json:"mode"`
	AllowedFunctionNames []string `json:"allowedFunctionNames,omitempty"`
}

// Force returns the setting under which the model must call the named function.
func Force(name string) *ToolConfig {
	return &ToolConfig{FunctionCallingConfig{Mode: "ANY", AllowedFunctionNames: []string{name}}}
}

// Response is the body of a successful generateContent call.
type Response struct {
	Candidates     []Candidate     `json:"candidates,omitempty"`
	PromptFeedback *PromptFeedback `json:"promptFeedback,omitempty"`
	UsageMetadata  UsageMetadata   `json:"usageMetadata"`
	ModelVersion   string          `json:"modelVersion,omitempty"`
}

// Candidate is the model's turn and the reason that it ended.
type Candidate struct {
	Content           Content `json:"content"`
	FinishReason      string  `json:"finishReason,omitempty"`
	ContinuationToken string  `json:"continuationToken,omitempty"`
}

// PromptFeedback says why a request was refused before the model saw it.
type PromptFeedback struct {
	BlockReason string `json:"blockReason,omitempty"`
}

// UsageMetadata is Google's count of the tokens of one call.
type UsageMetadata struct {
	PromptTokenCount        int `json:"promptTokenCount,omitempty"`
	CandidatesTokenCount    int `json:"candidatesTokenCount,omitempty"`
	ThoughtsTokenCount      int `json:"thoughtsTokenCount,omitempty"`
	ToolUsePromptTokenCount int `json:"toolUsePromptTokenCount,omitempty"`
	TotalTokenCount         int `json:"totalTokenCount,omitempty"`
}

// Usage counts tokens as they are billed: reasoning is output.
type Usage struct {
	InputTokens  int `json:"inputTokens"`
	OutputTokens int `json:"outputTokens"`
	TotalTokens  int `json:"totalTokens"`
}

// Add counts more tokens.
func (u *Usage) Add(more Usage) {
	u.InputTokens += more.InputTokens
	u.OutputTokens += more.OutputTokens
	u.TotalTokens += more.TotalTokens
}

func (m UsageMetadata) billed() Usage {
	input, output := m.PromptTokenCount+m.ToolUsePromptTokenCount, m.CandidatesTokenCount+m.ThoughtsTokenCount
	usage := Usage{InputTokens: input, OutputTokens: output, TotalTokens: input + output}
	if m.TotalTokenCount > usage.TotalTokens {
		usage.TotalTokens = m.TotalTokenCount
	}
	return usage
}
