package edit

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/coder/workspace"
)

const (
	maxRequestLength = 8000
	maxComponents    = 12
	maxMarkup        = 4000
	maxName          = 300
)

// Request is what a designer asks for, and where.
type Request struct {
	Text    string   `json:"text"`
	Route   string   `json:"route"`
	Element *Element `json:"element"`
	Faults  []Fault  `json:"-"`
}

// Element is what the designer pointed at. The page reports it, so none of it is trusted.
type Element struct {
	// Components are the React components that drew it, innermost first.
	Components []Component `json:"components,omitempty"`
	Selector   string      `json:"selector"`
	Markup     string      `json:"markup"`
}

// Component is a React component, and the line of its source that leads to the element.
type Component struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (r Request) check() error {
	switch {
	case strings.TrimSpace(r.Text) == "" && len(r.Faults) == 0:
		return apperr.New(apperr.Invalid, "The request is empty", `Say what should change, such as "make this button quieter".`)
	case utf8.RuneCountInString(r.Text) > maxRequestLength:
		return apperr.New(apperr.TooLarge, fmt.Sprintf("The request is longer than %d characters", maxRequestLength), "Ask for one change at a time.")
	}
	return nil
}

func (r Request) title() string {
	switch text := strings.TrimSpace(r.Text); {
	case text != "":
		return text
	case len(r.Faults) == 1:
		return "Fix a design finding"
	}
	return fmt.Sprintf("Fix %d design findings", len(r.Faults))
}

func (e *Element) label() string {
	switch {
	case e == nil:
		return ""
	case len(e.Components) > 0:
		return e.Components[0].Name
	}
	return e.Selector
}

// screened is the element as the model may see it: short, without secrets, and naming only files that it may read.
func (e Element) screened(ws *workspace.Workspace, project string) Element {
	screened := Element{Selector: apperr.Clip(ws.Redact(e.Selector), maxName), Markup: apperr.Clip(ws.Redact(e.Markup), maxMarkup)}
	for _, component := range e.Components {
		if len(screened.Components) == maxComponents {
			break
		}
		component.Name = apperr.Clip(ws.Redact(component.Name), maxName)
		if component.File = locate(ws, project, component.File); component.File == "" {
			component.Line = 0
		}
		screened.Components = append(screened.Components, component)
	}
	return screened
}

// locate finds a file that the bundler named. One in a container knows the repository under another folder.
func locate(ws *workspace.Workspace, project, reported string) string {
	if len(reported) > 2*maxName {
		return ""
	}
	reported = strings.ReplaceAll(reported, `\`, "/")
	candidates := []string{reported}
	for parts := strings.Split(reported, "/"); len(parts) > 1; parts = parts[1:] {
		tail := path.Join(parts...)
		candidates = append(candidates, path.Join(project, tail), tail)
	}
	for _, candidate := range candidates {
		if file, err := ws.Guard(candidate); err == nil && candidate != "" && file.Exists() {
			return file.String()
		}
	}
	return ""
}
