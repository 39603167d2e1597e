// Package report writes an audit's report in each output format, for the command line and the API alike.
package report

import (
	"io"

	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/scene"
)

// Input is what a format may draw on. Report and Scene are required.
type Input struct {
	Report *audit.Report
	Scene  *scene.Scene
	// Render is the design's PNG, if there is one.
	Render []byte
	Gate   Gate
	// Source is the path of the saved design, if it came from a file.
	Source string
	// Version is the program's.
	Version string
	// Terminal is true when a person reads the output as it is written, and Color when it may be coloured too.
	Terminal, Color bool
}

// Format is one way to write a report.
type Format struct {
	Name, ContentType, Extension string
	Write                        func(io.Writer, Input) error
}

// Formats lists them all.
func Formats() []Format {
	return []Format{
		{"text", "text/plain; charset=utf-8", ".txt", writeText},
		{"json", "application/json; charset=utf-8", ".json", writeJSON},
		{"sarif", "application/sarif+json", ".sarif", writeSARIF},
		{"junit", "application/xml; charset=utf-8", ".xml", writeJUnit},
		{"markdown", "text/markdown; charset=utf-8", ".md", writeMarkdown},
		{"html", "text/html; charset=utf-8", ".html", writeHTML},
	}
}

// Names lists the formats' names.
func Names() []string {
	var names []string
	for _, format := range Formats() {
		names = append(names, format.Name)
	}
	return names
}

// Find returns the format with the name. Its error lists the others.
func Find(name string) (Format, error) {
	for _, format := range Formats() {
		if format.Name == name {
			return format, nil
		}
	}
	return Format{}, audit.OneOf("format", name, Names()...)
}
