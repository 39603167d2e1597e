// Package githubtest is a stand-in for GitHub's REST API on loopback, in front of a real bare repository.
// It has no route that merges: a request for anything that it does not know fails the test.
package githubtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// What the stand-in answers to.
const (
	Token      = "stand-in-github-token"
	Owner      = "acme"
	Repository = Owner + "/shop"
	// Bot is who the token of Actions comments as.
	Bot = "github-actions[bot]"
)

// Pull is a pull request that was opened.
type Pull struct {
	Number                  int
	Title, Body, Head, Base string
	Draft, Closed           bool
}

// Issue is an issue that was filed.
type Issue struct {
	Number      int
	Title, Body string
	Labels      []string
}

// Comment is a comment on an issue.
type Comment struct {
	ID           int
	Issue        int
	Author, Body string
	Created      time.Time
}

// Status is a state of the deployment that every pushed commit gets.
type Status struct {
	State          string `json:"state"`
	EnvironmentURL string `json:"environment_url"`
	TargetURL      string `json:"target_url"`
}

// State is all that the stand-in knows.
type State struct {
	// Permissions holds the collaborators. Anyone else reads, as on a public repository.
	Permissions map[string]string
	// User owns the token. If it is empty, the token is that of Actions.
	User     string
	NoDrafts bool
	// Statuses is the course of a deployment: each look at it shows one more. Without any, nothing is deployed.
	Statuses []Status

	Pulls    []Pull
	Issues   []Issue
	Comments []Comment
	// Requests holds the method and path of every request.
	Requests []string
}

// Fault is an answer to give in place of the real one.
type Fault struct {
	// Route is a method and the end of a path, such as "POST /pulls".
	Route string
	// Times is how often. Zero is always.
	Times   int
	Status  int
	Message string
	Header  map[string]string
}

// Server is a running stand-in.
type Server struct {
	URL string

	t      testing.TB
	origin string
	mu     sync.Mutex
	state  State
	faults []Fault
	lastID int
	looks  int
}

// New starts a stand-in for the repository whose bare clone is the folder origin.
func New(t testing.TB, origin string) *Server {
	s := &Server{t: t, origin: origin, state: State{Permissions: map[string]string{}}, lastID: 100}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Env returns the variables that aim the program at the stand-in.
func (s *Server) Env() map[string]string {
	return map[string]string{"GITHUB_API_URL": s.URL, "GITHUB_TOKEN": Token, "GITHUB_REPOSITORY": Repository}
}

// Getenv looks a variable up in Env.
func (s *Server) Getenv(name string) string { return s.Env()[name] }

// State returns what the stand-in knows now.
func (s *Server) State() (state State) {
	s.Change(func(now *State) { state = *now })
	return state
}

// Change alters what the stand-in knows.
func (s *Server) Change(change func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.state)
}

// Fail replaces the faults. With none, all is well again.
func (s *Server) Fail(faults ...Fault) {
	s.Change(func(*State) { s.faults = faults })
}

// AddComment posts as somebody else, or in the past.
func (s *Server) AddComment(comment Comment) {
	s.Change(func(*State) { s.addComment(comment) })
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state.Requests = append(s.state.Requests, r.Method+" "+r.URL.Path)
	status, answer := s.answer(w.Header(), r)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if answer != nil {
		_ = json.NewEncoder(w).Encode(answer)
	}
}

func (s *Server) answer(header http.Header, r *http.Request) (int, interface{}) {
	if r.Header.Get("Authorization") != "Bearer "+Token {
		return http.StatusUnauthorized, object{"message": "Bad credentials"}
	}
	if r.UserAgent() == "" || r.Header.Get("X-GitHub-Api-Version") != "2022-11-28" {
		s.t.Errorf("the GitHub stand-in wants a User-Agent and an API version on %s", r.URL.Path)
	}
	for i := range s.faults {
		fault := &s.faults[i]
		route := strings.Fields(fault.Route)
		if fault.Times < 0 || r.Method != route[0] || !strings.HasSuffix(r.URL.Path, route[1]) {
			continue
		}
		if fault.Times == 1 {
			fault.Times = -1
		} else if fault.Times > 1 {
			fault.Times--
		}
		for name, value := range fault.Header {
			header.Set(name, value)
		}
		return fault.Status, object{"message": fault.Message}
	}
	return s.route(header, r)
}
