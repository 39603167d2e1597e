// Package window puts the chat window on the pages of a running app.
//
// The window is a frame from a port of its own. The page may be running code that the model wrote a moment ago,
// and from another origin that code can neither press Publish nor call the window's API.
package window

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/edit"
	"github.com/handofflint/handofflint/internal/edit/proxy"
)

// Server is the proxy for an app's pages and the origin of their window, both on loopback.
type Server struct {
	app           *url.URL
	session       *edit.Session
	token         string
	pages, window net.Listener
}

// Listen opens the two ports. Port is the one that the designer visits; zero takes any free one.
func Listen(app *url.URL, port int, session *edit.Session) (*Server, error) {
	random := make([]byte, 24)
	if _, err := rand.Read(random); err != nil {
		return nil, err
	}
	pages, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, apperr.New(apperr.Unavailable, fmt.Sprintf("Cannot listen on port %d", port), "Choose a free one with --port.").Because(err)
	}
	window, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		pages.Close()
		return nil, err
	}
	return &Server{app: app, session: session, token: hex.EncodeToString(random), pages: pages, window: window}, nil
}

// URL is where to open the app. It keeps the app's host name, and so the cookies of a designer who is signed in.
func (s *Server) URL() string {
	hostname := s.app.Hostname()
	if net.ParseIP(hostname) != nil {
		hostname = "127.0.0.1"
	}
	return origin(hostname, s.pages) + s.app.RequestURI()
}

func origin(hostname string, listener net.Listener) string {
	return "http://" + net.JoinHostPort(hostname, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
}

func hostname(r *http.Request) string { return strings.ToLower((&url.URL{Host: r.Host}).Hostname()) }

// Serve runs until ctx ends, and returns once a run that this cut short has put its files back.
func (s *Server) Serve(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	pages := &http.Server{Handler: s.onThisMachine(proxy.New(s.app, func(hostname string) proxy.Script {
		return proxy.Script{Origin: origin(hostname, s.window), Path: "/page/main.js", Token: s.token}
	}))}
	window := &http.Server{Handler: s.onThisMachine(s.routes(ctx))}
	group.Go(func() error { return pages.Serve(s.pages) })
	group.Go(func() error { return window.Serve(s.window) })
	<-ctx.Done()
	pages.Close()
	window.Close()
	s.session.Close()
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// onThisMachine refuses a site that has pointed its own name at loopback to get around the same-origin rule.
func (s *Server) onThisMachine(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name := hostname(r); name != "localhost" && name != "127.0.0.1" && name != s.app.Hostname() && !strings.HasSuffix(name, ".localhost") {
			http.Error(w, "Open the address that handofflint printed.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
