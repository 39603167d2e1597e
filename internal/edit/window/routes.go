package window

import (
	"context"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"io/fs"
	"net/http"
	"path"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/edit"
)

const (
	tokenHeader = "X-Handofflint-Token"
	maxBody     = 256 << 10
	// longPoll is how long a question for news is held open.
	longPoll = 25 * time.Second
)

//go:embed assets
var assets embed.FS

// call is the body of any request to the API.
type call struct {
	edit.Request
	// Version is the state that the window already shows.
	Version int `json:"version"`
}

// routes act under ctx, not under the request: hot reload often replaces the window in the middle of a run.
func (s *Server) routes(ctx context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", s.serveAsset)
	handle := func(name string, act func(*http.Request, call) error) {
		mux.HandleFunc("/api/"+name, func(w http.ResponseWriter, r *http.Request) { s.serveCall(w, r, act) })
	}
	handle("state", func(r *http.Request, c call) error {
		waiting, cancel := context.WithTimeout(r.Context(), longPoll)
		defer cancel()
		s.session.Await(waiting, c.Version)
		return nil
	})
	handle("ask", func(_ *http.Request, c call) error {
		if exchange, err := s.session.Ask(ctx, c.Request); exchange.Status == "" {
			return err
		}
		return nil // a run that began has its failure in the state
	})
	handle("cancel", func(*http.Request, call) error {
		s.session.Cancel()
		return nil
	})
	handle("undo", func(*http.Request, call) error { return s.session.Undo(ctx) })
	handle("publish", func(*http.Request, call) error {
		_, err := s.session.Publish(ctx)
		return err
	})
	return mux
}

// serveCall wants the token, which only a proxied page is given, and the origin, which only its window has.
func (s *Server) serveCall(w http.ResponseWriter, r *http.Request, act func(*http.Request, call) error) {
	hasToken := subtle.ConstantTimeCompare([]byte(r.Header.Get(tokenHeader)), []byte(s.token)) == 1
	if r.Method != http.MethodPost || !hasToken || r.Header.Get("Origin") != origin(hostname(r), s.window) {
		refuse(w, http.StatusForbidden, apperr.New(apperr.Forbidden, "Only the window on the proxied page can do this", "Reload the page."))
		return
	}
	var body call
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&body); err != nil {
		refuse(w, http.StatusBadRequest, apperr.New(apperr.Invalid, "The request is too long or malformed", "Ask for one change at a time."))
		return
	}
	if err := act(r, body); err != nil {
		refuse(w, http.StatusConflict, err)
		return
	}
	answer(w, http.StatusOK, s.session.State())
}

// refuse shows any error's text, as the command line does: the reader owns this process.
func refuse(w http.ResponseWriter, status int, err error) {
	known := apperr.From(err)
	if known.Code == apperr.Internal {
		known.Hint = ""
	}
	answer(w, status, map[string]string{"error": err.Error(), "code": string(known.Code), "hint": known.Hint})
}

func answer(w http.ResponseWriter, status int, value interface{}) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the window may have been reloaded meanwhile
}

func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) {
	content, err := fs.ReadFile(assets, "assets"+r.URL.Path)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	pages, header := origin(hostname(r), s.pages), w.Header()
	// Named here, since some systems' tables call JavaScript plain text.
	header.Set("Content-Type", "text/"+map[string]string{".js": "javascript", ".css": "css", ".html": "html"}[path.Ext(r.URL.Path)]+"; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "+pages)
	// The page loads its part as a module, and may itself be cross-origin isolated.
	header.Set("Access-Control-Allow-Origin", pages)
	header.Set("Cross-Origin-Resource-Policy", "same-site")
	header.Set("Cross-Origin-Embedder-Policy", "require-corp")
	_, _ = w.Write(content)
}
