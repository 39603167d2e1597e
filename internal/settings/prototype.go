package settings

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
)

// maxPreviewWait keeps a run within its workflow's time limit.
const maxPreviewWait = 15 * time.Minute

// Prototype is the section of the prototype pipeline.
type Prototype struct {
	// Folder holds one folder for each prototype. Route is where the app serves it; empty means under its last name.
	Folder RepositoryFolder `yaml:"folder"`
	Route  string           `yaml:"route"`

	MaxTurns  Cap `yaml:"maxTurns"`
	MaxTokens Cap `yaml:"maxTokens"`
	// DailyRuns is how many paid runs one author gets in any 24 hours.
	DailyRuns   Cap            `yaml:"dailyRuns"`
	PreviewWait *time.Duration `yaml:"previewWait"`
}

// WithDefaults fills in what the settings leave out.
func (p Prototype) WithDefaults() Prototype {
	if p.Folder == "" {
		p.Folder = "prototypes"
	}
	p.MaxTurns, p.MaxTokens, p.DailyRuns = p.MaxTurns.Or(30), p.MaxTokens.Or(1_000_000), p.DailyRuns.Or(5)
	if p.PreviewWait == nil {
		wait := 5 * time.Minute
		p.PreviewWait = &wait
	}
	return p
}

// Check refuses a wait that the workflow would cut short.
func (p *Prototype) Check() error {
	if wait := p.PreviewWait; wait != nil && (*wait < 0 || *wait > maxPreviewWait) {
		return apperr.New(apperr.Invalid, fmt.Sprintf("previewWait is %s, not between 0s and %s", wait, maxPreviewWait), "Write 0s to look once.")
	}
	return nil
}

// RepositoryFolder is a folder from the top of the repository, with slashes.
type RepositoryFolder string

// Check refuses the top itself, a hidden folder and any way out.
func (f *RepositoryFolder) Check() error {
	folder := path.Clean(strings.ReplaceAll(string(*f), `\`, "/"))
	if !regexp.MustCompile(`^([^./:\pC][^/:\pC]*/)+$`).MatchString(folder + "/") {
		return apperr.New(apperr.Invalid, apperr.Quote(string(*f))+" is not a visible folder inside the repository",
			"Write it from the top, such as public/prototypes.")
	}
	*f = RepositoryFolder(folder)
	return nil
}

// Cap is a limit on spending. Zero is unset, and cannot be written.
type Cap int

// Check refuses a cap that allows nothing, or might be taken to mean no limit.
func (c *Cap) Check() error {
	if *c < 1 {
		return apperr.New(apperr.Invalid, fmt.Sprintf("%d is not a cap", *c), "Use 1 or more, or remove the line for the default.")
	}
	return nil
}

// Or returns c, or the fallback if c is unset.
func (c Cap) Or(fallback Cap) Cap {
	if c == 0 {
		return fallback
	}
	return c
}
