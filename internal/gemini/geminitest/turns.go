package geminitest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/handofflint/handofflint/internal/gemini"
)

// TurnTokens is what each scripted turn costs: 900 in, 60 out and 40 of reasoning.
const TurnTokens = 1000

// Turn answers one request. Write your own for an answer that depends on what was asked.
type Turn func(w http.ResponseWriter, r *http.Request, got Received)

// Call is a tool call, for Calls. Args is anything that encodes to an object, or a string of JSON.
func Call(name string, args interface{}) gemini.Part {
	encoded, isJSON := args.(string)
	if !isJSON {
		encoded = string(mustEncode(args))
	}
	return gemini.Part{FunctionCall: &gemini.FunctionCall{Name: name, Args: json.RawMessage(encoded)}}
}

// Calls is a turn of parallel tool calls. Only the first is signed, as by the real model.
func Calls(calls ...gemini.Part) Turn {
	return func(w http.ResponseWriter, r *http.Request, got Received) {
		parts := append([]gemini.Part(nil), calls...)
		parts[0].ThoughtSignature = base64.StdEncoding.EncodeToString([]byte(fmt.Sprint("signature ", len(got.Contents))))
		Finish("STOP", parts...)(w, r, got)
	}
}

// Use is a turn of one tool call.
func Use(name string, args interface{}) Turn { return Calls(Call(name, args)) }

// Say is a turn of words alone.
func Say(text string) Turn { return Finish("STOP", gemini.Text(text)) }

// Finish is a turn that ends for the given reason, such as MAX_TOKENS.
func Finish(reason string, parts ...gemini.Part) Turn {
	return Respond(gemini.Response{
		Candidates:    []gemini.Candidate{{Content: gemini.Content{Role: gemini.RoleModel, Parts: parts}, FinishReason: reason}},
		UsageMetadata: gemini.UsageMetadata{PromptTokenCount: 900, CandidatesTokenCount: 60, ThoughtsTokenCount: 40, TotalTokenCount: TurnTokens},
	})
}

// Block refuses the prompt for the given reason, such as SAFETY.
func Block(reason string) Turn {
	return Respond(gemini.Response{PromptFeedback: &gemini.PromptFeedback{BlockReason: reason}})
}

// Respond answers with exactly this response.
func Respond(response gemini.Response) Turn { return Raw(http.StatusOK, string(mustEncode(response))) }

// Raw answers with exactly this status and body.
func Raw(status int, body string) Turn {
	return func(w http.ResponseWriter, _ *http.Request, _ Received) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// Refuse answers with an error.
func Refuse(refusal gemini.StatusError) Turn {
	return Raw(refusal.Code, string(mustEncode(map[string]interface{}{"error": refusal})))
}

// Overloaded is a 503 that advises next to no wait.
func Overloaded() Turn {
	return Refuse(gemini.StatusError{Code: http.StatusServiceUnavailable, Status: "UNAVAILABLE", Message: "The model is overloaded.",
		Details: []gemini.ErrorDetail{retryInfo(time.Millisecond)}})
}

// RateLimited is the 429 of a quota that passes after wait.
func RateLimited(wait time.Duration) Turn {
	return quota("GenerateRequestsPerMinutePerProjectPerModel", wait)
}

// DailyQuota is the 429 of a quota that is gone for the day, and still advises a short wait.
func DailyQuota() Turn { return quota("GenerateRequestsPerDayPerProjectPerModel", 20*time.Second) }

func quota(id string, wait time.Duration) Turn {
	return Refuse(gemini.StatusError{Code: http.StatusTooManyRequests, Status: "RESOURCE_EXHAUSTED", Message: "You exceeded your current quota.",
		Details: []gemini.ErrorDetail{
			{Type: "type.googleapis.com/google.rpc.QuotaFailure", Violations: []gemini.QuotaViolation{{QuotaID: id}}},
			retryInfo(wait),
		}})
}

func retryInfo(wait time.Duration) gemini.ErrorDetail {
	return gemini.ErrorDetail{Type: "type.googleapis.com/google.rpc.RetryInfo", RetryDelay: fmt.Sprintf("%gs", wait.Seconds())}
}

// Hang never answers. It returns when the caller hangs up.
func Hang() Turn {
	return func(_ http.ResponseWriter, r *http.Request, _ Received) { <-r.Context().Done() }
}

// Drip sends a byte now and then, without end.
func Drip() Turn { return pour(1, 10*time.Millisecond) }

// Endless sends as fast as it can, without end.
func Endless() Turn { return pour(64<<10, 0) }

func pour(size int, pause time.Duration) Turn {
	return func(w http.ResponseWriter, r *http.Request, _ Received) {
		fmt.Fprint(w, `{"candidates":[{"content":{"parts":[{"text":"`)
		for chunk := bytes.Repeat([]byte("a"), size); r.Context().Err() == nil; time.Sleep(pause) {
			if _, err := w.Write(chunk); err != nil {
				return
			}
			w.(http.Flusher).Flush()
		}
	}
}

// Reset starts an answer and then resets the connection.
func Reset() Turn {
	return func(w http.ResponseWriter, _ *http.Request, _ Received) {
		fmt.Fprint(w, `{"candidates":[`)
		w.(http.Flusher).Flush()
		if conn, _, err := w.(http.Hijacker).Hijack(); err == nil {
			_ = conn.(*net.TCPConn).SetLinger(0)
			conn.Close()
		}
	}
}

// Garbage answers 200 with something that is not JSON.
func Garbage() Turn { return Raw(http.StatusOK, "<html>\x00\xff Sign in to this network") }

func mustEncode(value interface{}) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
