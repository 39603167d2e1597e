// Package settings reads .handofflint.yaml, and the part of it that the API takes as `config`.
//
// A section is a struct whose fields have `yaml` tags; decode.go says what else a field may declare.
package settings

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/intake"
)

// FileName is where a team keeps its settings.
const FileName = ".handofflint.yaml"

// maxBytes bounds the settings, the API's config and the dictionary.
const maxBytes = 4 * intake.MB

// Settings is the whole file. The zero value is the defaults.
type Settings struct {
	// File is where the settings were read from, or empty if there are none.
	File string

	Config     `yaml:",inline"`
	Manual     PathOrLink `yaml:"manual"`
	Dictionary Path       `yaml:"dictionary"`
	Baseline   Path       `yaml:"baseline"`
	FailOn     string     `yaml:"failOn" oneof:"critical high medium low none"`
	FailUnder  *Score     `yaml:"failUnder"`
	Edit       Edit       `yaml:"edit"`

	Prototype Prototype `yaml:"prototype"`
}

// Find reads the settings that apply in a folder: its own or, within a git repository, those of the nearest folder above.
func Find(folder string) (*Settings, error) {
	for _, at := range foldersUpToRepository(folder) {
		for _, name := range [...]string{FileName, ".handofflint.yml"} {
			if _, err := os.Lstat(filepath.Join(at, name)); !errors.Is(err, fs.ErrNotExist) {
				return Load(filepath.Join(at, name))
			}
		}
	}
	return &Settings{}, nil
}

// foldersUpToRepository is the folder alone when it is in no repository: what lies above it then is not the team's.
func foldersUpToRepository(folder string) []string {
	folders := []string{folder}
	for full, err := filepath.Abs(folder); err == nil; full = filepath.Dir(full) {
		if _, err := os.Lstat(filepath.Join(full, ".git")); err == nil {
			return folders
		}
		if full == filepath.Dir(full) {
			break
		}
		folders = append(folders, filepath.Join(folders[len(folders)-1], ".."))
	}
	return folders[:1]
}

// Load reads a settings file.
func Load(file string) (*Settings, error) {
	text, err := readText("settings file", file)
	if err != nil {
		return nil, err
	}
	return Parse(text, file)
}

// Parse reads settings from UTF-8 text. File names them in errors, and relative paths start from its folder.
func Parse(text []byte, file string) (*Settings, error) {
	s, d := &Settings{File: file}, &decoder{file: file}
	documents := yaml.NewDecoder(bytes.NewReader(text))
	for read := false; ; read = true {
		var document yaml.Node
		switch err := documents.Decode(&document); {
		case errors.Is(err, io.EOF):
			return s, nil
		case err != nil:
			return nil, apperr.New(apperr.Invalid, fmt.Sprintf("%s is not valid YAML: %s", file, firstLine(strings.TrimPrefix(err.Error(), "yaml: "))),
				"Indent with spaces, and put quotation marks around a value that starts with *, # or @, or holds a colon and a space.")
		case read && !isNull(document.Content[0]):
			return nil, d.mistake(&document, "", "a second document starts here", "Remove the --- line.")
		}
		if err := d.document(document.Content[0], "", s); err != nil {
			return nil, err
		}
	}
}

func firstLine(message string) string {
	const longest = 120
	return apperr.Printable(apperr.Clip(message, longest))
}

func readText(what, file string) ([]byte, error) {
	limit := intake.Limit{What: "The " + what, Bytes: maxBytes, Hint: "Check that " + apperr.Quote(file) + " is the right file."}
	return limit.ReadFile(context.Background(), file)
}
