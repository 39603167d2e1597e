// Package geminitest is a stand-in for the Gemini API on loopback. It plays scripted turns, and refuses
// the requests that the real service is documented to refuse.
package geminitest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/handofflint/handofflint/internal/gemini"
)

// Key is the key of the client that Server.Client returns. The stand-in accepts any key.
const Key = "stand-in-gemini-key"

// Received is one request, as it came and decoded.
type Received struct {
	gemini.Request
	Path, Model, Key string
	Body             []byte
}

// Results returns the tool results that the request ends with, as JSON.
func (r Received) Results() []string {
	var results []string
	for _, part := range r.Contents[len(r.Contents)-1].Parts {
		if part.FunctionResponse != nil {
			results = append(results, string(part.FunctionResponse.Response))
		}
	}
	return results
}

// Server is a running stand-in. URL is the value for GOOGLE_GEMINI_BASE_URL.
type Server struct {
	URL string

	t        testing.TB
	mu       sync.Mutex
	script   []Turn
	played   int
	received []Received
}

// New starts a stand-in that answers each request with the next turn, and repeats the last one for ever.
// A request that breaks the protocol gets a 400 and fails the test.
func New(t testing.TB, script ...Turn) *Server {
	s := &Server{t: t, script: script}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Play replaces the script.
func (s *Server) Play(script ...Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script, s.played = script, 0
}

// Client returns a client of the stand-in that retries without delay.
func (s *Server) Client() gemini.Client {
	return gemini.Client{Transport: gemini.REST(s.URL), Model: gemini.DefaultModel, Key: Key, RetryWait: time.Millisecond}
}

// Requests returns every request so far.
func (s *Server) Requests() []Received {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]Received(nil), s.received...)
}

// Sent returns all that the model was ever sent, for a test that looks for a leak.
func (s *Server) Sent() string {
	var all strings.Builder
	for _, request := range s.Requests() {
		all.Write(request.Body)
	}
	return all.String()
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the caller hung up
	}
	got := Received{Path: r.URL.Path, Key: r.Header.Get("X-Goog-Api-Key"), Body: body}
	got.Model = strings.TrimSuffix(strings.TrimPrefix(got.Path, "/v1beta/models/"), ":generateContent")
	if err = json.Unmarshal(body, &got.Request); err == nil {
		err = checkRequest(r, got)
	}
	turn := s.next(got)
	if err == nil && turn == nil {
		err = errNoScript
	}
	if err != nil {
		s.t.Errorf("the Gemini stand-in refused a request: %v", err)
		turn = Refuse(gemini.StatusError{Code: http.StatusBadRequest, Status: "INVALID_ARGUMENT", Message: err.Error()})
	}
	turn(w, r, got)
}

func (s *Server) next(got Received) Turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.received = append(s.received, got)
	if len(s.script) == 0 {
		return nil
	}
	if s.played < len(s.script) {
		s.played++
	}
	return s.script[s.played-1]
}
