package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/handofflint/handofflint/internal/agent"
	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/vision"
)

const eventStreamType = "text/event-stream"

// stream writes the AI SDK's UI message stream. It sends nothing until it has something to say, so that
// a request that is refused still gets its status. Early clients reject unknown fields, so parts have none.
type stream struct {
	heartbeat time.Duration
	mu        sync.Mutex
	out       *echo.Response
	// pulse is nil until the first byte.
	pulse  *time.Timer
	closed bool
}

type part struct {
	Type       string          `json:"type"`
	ID         string          `json:"id,omitempty"`
	ToolCallID string          `json:"toolCallId,omitempty"`
	ToolName   string          `json:"toolName,omitempty"`
	Input      json.RawMessage `json:"input,omitempty"`
	Output     json.RawMessage `json:"output,omitempty"`
	Data       interface{}     `json:"data,omitempty"`
	Delta      string          `json:"delta,omitempty"`
	ErrorText  string          `json:"errorText,omitempty"`
}

func newStream(out *echo.Response, heartbeat time.Duration) *stream {
	return &stream{out: out, heartbeat: heartbeat}
}

func (s *stream) event(event agent.Event) {
	// The parts hold JSON that the loop has read, so they encode; a caller who has left cancels the review.
	switch event.Kind {
	case agent.StepStart:
		_ = s.send(part{Type: "start-step"})
	case agent.ToolCall:
		_ = s.send(part{Type: "tool-input-start", ToolCallID: event.CallID, ToolName: event.Tool},
			part{Type: "tool-input-available", ToolCallID: event.CallID, ToolName: event.Tool, Input: orEmpty(event.Args)})
	case agent.ToolResult:
		_ = s.send(part{Type: "tool-output-available", ToolCallID: event.CallID, Output: orEmpty(event.Result)})
	case agent.StepEnd:
		_ = s.send(part{Type: "finish-step"})
	}
}

func orEmpty(object json.RawMessage) json.RawMessage {
	if len(object) == 0 {
		return json.RawMessage("{}")
	}
	return object
}

func (s *stream) finish(review vision.Review) error {
	text, err := json.Marshal(echo.Map{"enrichments": review.Enrichments})
	if err != nil {
		return err
	}
	// A front end may show the text as Markdown, where a backtick would open code.
	const id = "enrichments"
	escaped := strings.ReplaceAll(string(text), "`", `\u0060`)
	return s.send(part{Type: "data-review", Data: review},
		part{Type: "text-start", ID: id}, part{Type: "text-delta", ID: id, Delta: escaped}, part{Type: "text-end", ID: id}, part{Type: "finish"})
}

// fail ends a stream that has begun with an error part. One that has not is left for a plain error.
func (s *stream) fail(failure *apperr.Error) {
	if s.begun() {
		_ = s.send(part{Type: "data-error", Data: failureBody{failure.Message, failure.Code, failure.Hint}}, part{Type: "error", ErrorText: failure.Message})
	}
}

func (s *stream) begun() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pulse != nil
}

func (s *stream) send(parts ...part) error {
	var frames strings.Builder
	for _, part := range parts {
		encoded, err := json.Marshal(part)
		if err != nil {
			return err
		}
		fmt.Fprintf(&frames, "data: %s\n\n", encoded)
	}
	s.write(frames.String())
	return nil
}

func (s *stream) write(frames string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	if s.pulse == nil {
		for name, value := range map[string]string{
			echo.HeaderContentType: eventStreamType, "Cache-Control": "no-cache", "Connection": "keep-alive",
			"X-Vercel-Ai-Ui-Message-Stream": "v1", "X-Accel-Buffering": "no",
		} {
			s.out.Header().Set(name, value)
		}
		s.out.WriteHeader(http.StatusOK)
		frames = `data: {"type":"start"}` + "\n\n" + frames
		// A comment keeps a proxy from closing the connection while the model thinks.
		s.pulse = time.AfterFunc(s.heartbeat, func() { s.write(": waiting\n\n") })
	}
	fmt.Fprint(s.out, frames)
	s.out.Flush()
	s.pulse.Reset(s.heartbeat)
}

func (s *stream) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed = true; s.pulse != nil {
		s.pulse.Stop()
		fmt.Fprint(s.out, "data: [DONE]\n\n")
	}
}
