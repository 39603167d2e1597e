// Package figmatest is a stand-in for Figma's REST API and its image host, on loopback.
package figmatest

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/sketch"
)

// The one file that the stand-in holds, and the token that may read it at first.
const (
	Key   = "StandInFileKey00000001"
	Token = "figd_stand-in-token"
)

// Download is the kind of call that fetches a render's bytes. The other kinds are figma's.
const Download = "download"

// Scopes is what a token may do.
type Scopes struct{ Content, Meta bool }

// State is what the stand-in holds and how it behaves.
type State struct {
	// Document is the root of the file, as sketch.Document(...).Tree() gives it.
	Document sketch.Fields
	Version  int
	Tokens   map[string]Scopes
	Render   []byte
	// MaxNodes is the most that one answer may hold, and MaxScale the largest render; zero is no limit.
	MaxNodes int
	MaxScale float64
	// Faults take over every call of their kind.
	Faults map[string]http.Handler
	// Delay passes before each file is sent.
	Delay time.Duration
}

// Server is a running stand-in. URL is the value for HANDOFFLINT_FIGMA_URL, and Host for HANDOFFLINT_TRUSTED_HOSTS.
type Server struct {
	URL, Host string

	t     testing.TB
	mu    sync.Mutex
	state State
	calls map[string]int
}

// New starts a stand-in whose file is document.
func New(t testing.TB, document *sketch.Layer) *Server {
	s := &Server{t: t, calls: map[string]int{}, state: State{
		Document: document.Tree(), Version: 1, Render: PNG(8, 8),
		Tokens: map[string]Scopes{Token: {Content: true, Meta: true}}, Faults: map[string]http.Handler{},
	}}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL, s.Host = server.URL, server.Listener.Addr().String()
	return s
}

// PNG is a blank image.
func PNG(width, height int) []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewNRGBA(image.Rect(0, 0, width, height)))
	return encoded.Bytes()
}

// Refuse answers with one of Figma's errors, and with headers given as names and values.
func Refuse(status int, reason string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		reply(w, status, sketch.Fields{"status": status, "err": reason})
	}
}

// Client returns a client of the stand-in that retries without delay.
func (s *Server) Client() figma.Client {
	return figma.Client{Origin: s.URL, Token: Token, RetryWait: time.Millisecond}
}

// Change changes the stand-in between calls.
func (s *Server) Change(change func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.state)
}

// Fail hands every call of one kind to a fault, or with nil takes them back.
func (s *Server) Fail(kind string, fault http.Handler) {
	s.Change(func(state *State) { state.Faults[kind] = fault })
}

// Calls counts the calls of one kind so far, refused ones too.
func (s *Server) Calls(kind string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[kind]
}

func kindOf(path string) string {
	switch {
	case strings.HasPrefix(path, "/v1/images/"):
		return figma.CallImage
	case strings.HasSuffix(path, "/meta"):
		return figma.CallMeta
	case strings.HasPrefix(path, "/v1/files/"):
		return figma.CallFile
	}
	return Download
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	kind := kindOf(r.URL.Path)
	token := r.Header.Get("X-Figma-Token") + strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	s.mu.Lock()
	s.calls[kind]++
	state, fault := s.state, s.state.Faults[kind]
	scopes, known := s.state.Tokens[token]
	s.mu.Unlock()

	query := r.URL.Query()
	switch {
	case fault != nil:
		fault.ServeHTTP(w, r)
	case kind == Download && token != "":
		s.t.Error("a Figma token was sent to the image host")
		w.WriteHeader(http.StatusBadRequest)
	case kind == Download:
		_, _ = w.Write(state.Render)
	case !known:
		Refuse(http.StatusForbidden, "Invalid token")(w, r)
	case kind == figma.CallMeta && !scopes.Meta || kind != figma.CallMeta && !scopes.Content:
		Refuse(http.StatusForbidden, "Invalid scope(s)")(w, r)
	case strings.Split(r.URL.Path, "/")[3] != Key:
		Refuse(http.StatusNotFound, "Not found")(w, r)
	case kind == figma.CallMeta:
		reply(w, http.StatusOK, sketch.Fields{"file": state.about()})
	case kind == figma.CallImage:
		state.render(query, s.URL)(w, r)
	default:
		time.Sleep(state.Delay)
		state.tree(query, strings.HasSuffix(r.URL.Path, "/nodes"))(w, r)
	}
}

func (state State) about() sketch.Fields {
	return sketch.Fields{"name": "Stand-in", "version": strconv.Itoa(state.Version), "lastModified": "2021-07-01T09:00:00Z"}
}

func (state State) render(query url.Values, origin string) http.HandlerFunc {
	if scale, _ := strconv.ParseFloat(query.Get("scale"), 64); state.MaxScale > 0 && scale > state.MaxScale {
		return Refuse(http.StatusBadRequest, "Render timeout, try requesting fewer or smaller images")
	}
	id := query.Get("ids")
	images := sketch.Fields{id: nil}
	if node := find(state.Document, id); node != nil && node["visible"] != false {
		images[id] = origin + "/images/render?scale=" + query.Get("scale")
	}
	return answer(sketch.Fields{"err": nil, "images": images})
}

func (state State) tree(query url.Values, byID bool) http.HandlerFunc {
	depth, err := strconv.Atoi(query.Get("depth"))
	if err != nil {
		depth = -1
	}
	body, count := state.about(), 0
	if byID {
		nodes := sketch.Fields{}
		for _, id := range strings.Split(query.Get("ids"), ",") {
			nodes[id] = nil
			if node := find(state.Document, id); node != nil {
				nodes[id] = sketch.Fields{"document": cut(node, depth, &count)}
			}
		}
		body["nodes"] = nodes
	} else {
		body["document"] = cut(state.Document, depth, &count)
	}
	if state.MaxNodes > 0 && count > state.MaxNodes {
		return Refuse(http.StatusBadRequest, "Request too large. If applicable, filter by query params.")
	}
	return answer(body)
}

func find(node sketch.Fields, id string) sketch.Fields {
	if node["id"] == id {
		return node
	}
	children, _ := node["children"].([]sketch.Fields)
	for _, child := range children {
		if found := find(child, id); found != nil {
			return found
		}
	}
	return nil
}

// cut copies a node down to a depth, or all of it if depth is negative, and counts what it copies.
func cut(node sketch.Fields, depth int, count *int) sketch.Fields {
	*count++
	copied := sketch.Fields{}
	for field, value := range node {
		copied[field] = value
	}
	if children, holds := node["children"].([]sketch.Fields); holds {
		kept := []sketch.Fields{}
		for i := 0; i < len(children) && depth != 0; i++ {
			kept = append(kept, cut(children[i], depth-1, count))
		}
		copied["children"] = kept
	}
	return copied
}

func answer(body sketch.Fields) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, body) }
}

func reply(w http.ResponseWriter, status int, body sketch.Fields) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
