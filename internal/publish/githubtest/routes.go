package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const maxBody = 65536

type object map[string]interface{}

func (s *Server) route(header http.Header, r *http.Request) (int, interface{}) {
	if r.URL.Path == "/user" {
		if s.state.User == "" {
			return http.StatusForbidden, object{"message": "Resource not accessible by integration"}
		}
		return http.StatusOK, object{"login": s.state.User}
	}
	if !strings.HasPrefix(r.URL.Path, "/repos/"+Repository+"/") {
		return http.StatusNotFound, object{"message": "Not Found"}
	}
	segments, number := strings.Split(r.URL.Path, "/")[4:], 0
	for i, segment := range segments {
		if n, err := strconv.Atoi(segment); err == nil {
			segments[i], number = "N", n
		}
	}
	if len(segments) == 3 && segments[0] == "collaborators" && segments[2] == "permission" {
		return s.permission(segments[1])
	}
	switch r.Method + " " + strings.Join(segments, "/") {
	case "POST pulls":
		return s.openPull(r)
	case "GET pulls":
		return s.listPulls(r.URL.Query())
	case "POST issues":
		return s.fileIssue(r)
	case "POST issues/N/comments":
		return s.postComment(r, number)
	case "GET issues/N/comments", "GET issues/comments":
		return s.listComments(header, r.URL, number)
	case "DELETE issues/comments/N":
		return s.deleteComment(number)
	case "GET deployments":
		return s.listDeployments(r.URL.Query().Get("sha"))
	case "GET deployments/N/statuses":
		return s.listStatuses()
	}
	s.t.Errorf("the GitHub stand-in was asked for %s %s", r.Method, r.URL.Path)
	return http.StatusNotFound, object{"message": "Not Found"}
}

func invalid(why string) (int, interface{}) {
	return http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{{"code": "custom", "message": why}}}
}

func (s *Server) nextID() int {
	s.lastID++
	return s.lastID
}

func (s *Server) git(args ...string) string {
	output, _ := exec.Command("git", append([]string{"--git-dir", s.origin}, args...)...).Output()
	return strings.TrimSpace(string(output))
}

func (s *Server) permission(user string) (int, interface{}) {
	role, listed := s.state.Permissions[user]
	if !listed {
		role = "read"
	}
	permission := role
	if coarser, ok := map[string]string{"maintain": "write", "triage": "read"}[role]; ok {
		permission = coarser
	}
	return http.StatusOK, object{"permission": permission, "role_name": role}
}

func (s *Server) openPull(r *http.Request) (int, interface{}) {
	var pull Pull
	if json.NewDecoder(r.Body).Decode(&pull) != nil || pull.Title == "" || utf8.RuneCountInString(pull.Body) > maxBody {
		return invalid("title is missing, or body is too long")
	}
	if s.git("rev-list", "refs/heads/"+pull.Base+"..refs/heads/"+pull.Head) == "" {
		return invalid("No commits between " + pull.Base + " and " + pull.Head)
	}
	for _, other := range s.state.Pulls {
		if other.Head == pull.Head && !other.Closed {
			return invalid("A pull request already exists for " + Owner + ":" + pull.Head)
		}
	}
	if pull.Draft && s.state.NoDrafts {
		return http.StatusUnprocessableEntity, object{"message": "Draft pull requests are not supported in this repository."}
	}
	pull.Number = s.nextID()
	s.state.Pulls = append(s.state.Pulls, pull)
	return http.StatusCreated, pull.encoded()
}

// URL is the pull request's page.
func (p Pull) URL() string {
	return fmt.Sprintf("https://github.example/%s/pull/%d", Repository, p.Number)
}

func (p Pull) encoded() object {
	return object{"number": p.Number, "html_url": p.URL(), "draft": p.Draft}
}

func (s *Server) listPulls(query url.Values) (int, interface{}) {
	pulls := []object{}
	for _, pull := range s.state.Pulls {
		// A head without its owner filters nothing.
		named := !strings.Contains(query.Get("head"), ":") || query.Get("head") == Owner+":"+pull.Head
		if named && (!pull.Closed || query.Get("state") == "all") {
			pulls = append([]object{pull.encoded()}, pulls...)
		}
	}
	return http.StatusOK, pulls
}

func (s *Server) fileIssue(r *http.Request) (int, interface{}) {
	var issue Issue
	if json.NewDecoder(r.Body).Decode(&issue) != nil || issue.Title == "" || utf8.RuneCountInString(issue.Body) > maxBody {
		return invalid("title is missing, or body is too long")
	}
	if role := s.state.Permissions[s.state.User]; s.state.User != "" && (role == "" || role == "read") {
		issue.Labels = nil
	}
	issue.Number = s.nextID()
	s.state.Issues = append(s.state.Issues, issue)
	labels := []object{}
	for _, label := range issue.Labels {
		labels = append(labels, object{"name": label})
	}
	page := fmt.Sprintf("https://github.example/%s/issues/%d", Repository, issue.Number)
	return http.StatusCreated, object{"number": issue.Number, "html_url": page, "labels": labels}
}

func (s *Server) postComment(r *http.Request, issue int) (int, interface{}) {
	comment := Comment{Issue: issue, Author: s.state.User}
	if json.NewDecoder(r.Body).Decode(&comment) != nil || comment.Body == "" || utf8.RuneCountInString(comment.Body) > maxBody {
		return invalid("body is missing or too long")
	}
	return http.StatusCreated, s.addComment(comment).encoded()
}

func (s *Server) addComment(comment Comment) Comment {
	comment.ID = s.nextID()
	if comment.Author == "" {
		comment.Author = Bot
	}
	if comment.Created.IsZero() {
		comment.Created = time.Now()
	}
	s.state.Comments = append(s.state.Comments, comment)
	return comment
}

func (c Comment) encoded() object {
	return object{"id": c.ID, "body": c.Body, "user": object{"login": c.Author}, "created_at": c.Created.UTC().Format(time.RFC3339)}
}

func (s *Server) listComments(header http.Header, address *url.URL, issue int) (int, interface{}) {
	query := address.Query()
	since, _ := time.Parse(time.RFC3339, query.Get("since"))
	comments := []object{}
	for _, comment := range s.state.Comments {
		if (issue == 0 || comment.Issue == issue) && !comment.Created.Before(since) {
			comments = append(comments, comment.encoded())
		}
	}
	size, page := numberOr(query.Get("per_page"), 30), numberOr(query.Get("page"), 1)
	if len(comments) > page*size {
		header.Set("Link", fmt.Sprintf(`<%s%s?page=%d>; rel="next"`, s.URL, address.Path, page+1))
		comments = comments[:page*size]
	}
	return http.StatusOK, comments[(page-1)*size:]
}

func numberOr(text string, fallback int) int {
	if number, err := strconv.Atoi(text); err == nil {
		return number
	}
	return fallback
}

func (s *Server) deleteComment(id int) (int, interface{}) {
	var kept []Comment
	for _, comment := range s.state.Comments {
		if comment.ID != id {
			kept = append(kept, comment)
		}
	}
	s.state.Comments = kept
	return http.StatusNoContent, nil
}

func (s *Server) listDeployments(commit string) (int, interface{}) {
	if len(s.state.Statuses) == 0 || commit != "" && s.git("for-each-ref", "--points-at", commit, "refs/heads") == "" {
		return http.StatusOK, []object{}
	}
	return http.StatusOK, []object{{"id": 1, "sha": commit}}
}

func (s *Server) listStatuses() (int, interface{}) {
	type numbered struct {
		Status
		ID int `json:"id"`
	}
	s.looks++
	var newestFirst []numbered
	for i := 0; i < s.looks && i < len(s.state.Statuses); i++ {
		newestFirst = append([]numbered{{s.state.Statuses[i], i + 1}}, newestFirst...)
	}
	return http.StatusOK, newestFirst
}
