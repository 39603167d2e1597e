package settings

import (
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/internal/apperr"
)

// Edit is the section of the coding agent. A zero cap or time limit stands for the default.
type Edit struct {
	Lint        Command   `yaml:"lint"`
	Build       Command   `yaml:"build"`
	Timeout     timeLimit `yaml:"timeout"`
	Mounts      []Path    `yaml:"mounts"`
	Unsandboxed bool      `yaml:"allowUnsandboxed"`
	Rules       Path      `yaml:"rules"`
	Writable    Globs     `yaml:"writable"`
	Protected   Globs     `yaml:"protected"`
	Secrets     Globs     `yaml:"secrets"`
	MaxTurns    Cap       `yaml:"maxTurns"`
	MaxTokens   Cap       `yaml:"maxTokens"`
}

// Command is a program and its arguments, parted by spaces.
type Command string

// Check refuses what only a shell would understand, since none runs it.
func (c Command) Check() error {
	if argv := c.Argv(); strings.ContainsAny(string(c), "&|;<>$`'\"*\n") || len(argv) > 0 && strings.Contains(argv[0], "=") {
		return apperr.New(apperr.Invalid, "has shell syntax, but no shell runs it", "Put the line in a script, and name that: `npm run lint`.")
	}
	return nil
}

// Argv is empty for a command that is not set.
func (c Command) Argv() []string { return strings.Fields(string(c)) }

// timeLimit is text, so that a bare 90 is refused instead of being read as nanoseconds.
type timeLimit string

func (l timeLimit) Check() error {
	if l.Or(0) <= 0 {
		return apperr.New(apperr.Invalid, apperr.Quote(string(l))+" is not a time limit", "Write it with its unit, such as 90s or 5m.")
	}
	return nil
}

// Or is the limit, or the fallback if none is set.
func (l timeLimit) Or(fallback time.Duration) time.Duration {
	if limit, err := time.ParseDuration(string(l)); err == nil {
		return limit
	}
	return fallback
}

// Globs name files and folders as .gitignore does: from the settings' folder, or at any depth if there is no inner slash.
type Globs []glob

type glob string

func (g *glob) Check() error {
	*g = glob(strings.ReplaceAll(string(*g), `\`, "/"))
	if *g == "" || strings.HasPrefix(string(*g), "!") || !doublestar.ValidatePattern(string(*g)) {
		return apperr.New(apperr.Invalid, apperr.Quote(string(*g))+" is not a pattern of files", `Write one such as "src/ui" or "*.css"; there is no negation.`)
	}
	return nil
}

// From spells the globs from the top of the repository, given the settings' folder in it.
func (g Globs) From(folder string) []string {
	var patterns []string
	for _, pattern := range g {
		if strings.Contains(strings.TrimSuffix(string(pattern), "/"), "/") {
			patterns = append(patterns, path.Join(folder, string(pattern)))
		} else {
			patterns = append(patterns, path.Join(folder, "**", string(pattern)))
		}
	}
	return patterns
}

// Folder names the folder of the settings from root, the top of a repository. It is "." for settings kept elsewhere.
func (s *Settings) Folder(root string) string {
	if name, isInside := Path(filepath.Dir(s.File)).Within(root); isInside {
		return name
	}
	return "."
}

// Within names an existing file from root, which must be free of symbolic links.
func (p Path) Within(root string) (name string, isInside bool) {
	full, err := filepath.Abs(string(p))
	if err == nil {
		full, err = filepath.EvalSymlinks(full)
	}
	if err == nil {
		name, err = filepath.Rel(root, full)
	}
	name = filepath.ToSlash(name)
	return name, err == nil && p != "" && !strings.HasPrefix(name+"/", "../")
}
