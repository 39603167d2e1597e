package prototype

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/intake"
)

// Label marks the issues that ask for a prototype.
const Label = "prototype"

// maxEventBytes is the largest event that GitHub sends.
const maxEventBytes = 25 * intake.MB

type label struct {
	Name string `json:"name"`
}

// Event is the part of GitHub's issues event that is used. It has no author_association on purpose:
// that describes a relationship, and is wrong for the members of a private organisation.
type Event struct {
	Action string `json:"action"`
	Label  *label `json:"label"`
	Issue  struct {
		Number  int       `json:"number"`
		Title   string    `json:"title"`
		Body    string    `json:"body"`
		Labels  []label   `json:"labels"`
		Updated time.Time `json:"updated_at"`
		User    struct {
			Login string `json:"login"`
		} `json:"user"`
	} `json:"issue"`
	Repository struct {
		FullName string `json:"full_name"`
	} `json:"repository"`
}

// ReadEvent reads the JSON file of an issues event.
func ReadEvent(ctx context.Context, file string) (Event, error) {
	const hint = "Give the file that GITHUB_EVENT_PATH names, in a workflow that runs on issues."
	if file == "" {
		return Event{}, apperr.New(apperr.Invalid, "Missing --event", hint)
	}
	text, err := intake.Limit{What: "The event", Bytes: maxEventBytes, Hint: hint}.ReadFile(ctx, file)
	if err != nil {
		return Event{}, err
	}
	var event Event
	if err := json.Unmarshal(text, &event); err != nil {
		return Event{}, apperr.New(apperr.Invalid, fmt.Sprintf("The event is not JSON as GitHub writes it: %.120s", apperr.Printable(err.Error())), hint)
	}
	if event.Action == "" || event.Issue.Number < 1 || !regexp.MustCompile(`^\w[\w.-]*(\[bot\])?$`).MatchString(event.author()) {
		return Event{}, apperr.New(apperr.Invalid, "The event has no action, or no issue with an author", hint)
	}
	return event, nil
}

// Ignored says why the event asks for no prototype, or is empty if it asks for one.
func (e Event) Ignored() string {
	labelled := false
	for _, label := range e.Issue.Labels {
		labelled = labelled || strings.EqualFold(label.Name, Label)
	}
	switch {
	case !labelled:
		return "the issue does not have the label " + Label
	case e.Action != "opened" && e.Action != "labeled":
		return "the event is " + apperr.Quote(e.Action) + ", not opened or labeled"
	case e.Label != nil && !strings.EqualFold(e.Label.Name, Label):
		return "the event is about another label"
	}
	return ""
}

func (e Event) author() string { return e.Issue.User.Login }

// brief is the issue as its readers see it: without HTML comments, such as the template's advice.
func (e Event) brief() string {
	return strings.TrimSpace(regexp.MustCompile(`(?s)<!--.*?-->`).ReplaceAllString(strings.ReplaceAll(e.Issue.Body, "\r\n", "\n"), ""))
}
