// Package golden measures the review on screens whose faults are known, by replaying a model's turns through it.
package golden

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/factcheck"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/scene"
	"github.com/handofflint/handofflint/internal/vision"
)

// Version is that of the dataset's and each case's format.
const Version = 1

// The files of a dataset and of each of its cases.
const (
	datasetFile  = "dataset.json"
	metaFile     = "meta.json"
	nodesFile    = "nodes.json"
	imageFile    = "image.png"
	expectedFile = "expected.json"
	manualFile   = "manual.md"
	runsFolder   = "runs"
)

const formatHint = "docs/golden.md describes the files of a dataset."

// Dataset is a folder of cases.
type Dataset struct {
	Version    int   `json:"version"`
	Thresholds Rates `json:"thresholds"`
	// Cases are in the order of their names.
	Cases []*Case `json:"-"`
}

// Meta describes a case.
type Meta struct {
	Version     int    `json:"version"`
	Profile     string `json:"layoutProfile"`
	Description string `json:"description"`
	// NodeID picks the frame, if nodes.json has several.
	NodeID string `json:"nodeId,omitempty"`
	// Drawn says that image.png is drawn from nodes.json, and is not a render to be kept.
	Drawn bool `json:"drawn,omitempty"`
}

// Fault is a known fault. A finding of its category on any of its layers has found it.
type Fault struct {
	Category finding.Category `json:"violationCategory"`
	NodeIDs  []string         `json:"nodeIds"`
	Note     string           `json:"note"`
}

type expected struct {
	Faults []Fault `json:"faults"`
}

// Case is one screen, its faults, and what a model did when it reviewed it.
type Case struct {
	Name, Dir string
	Meta
	Faults []Fault
	Runs   []Run
}

// Open reads a dataset but for its designs and images, which are read one at a time when needed.
func Open(ctx context.Context, dir string) (*Dataset, error) {
	d := new(Dataset)
	if err := readJSON(ctx, filepath.Join(dir, datasetFile), d); apperr.Is(err, apperr.NotFound) {
		return nil, apperr.New(apperr.NotFound, apperr.Quote(dir)+" is not a golden dataset: it has no "+datasetFile,
			"Name the dataset's folder, or start one with: handofflint eval add DESIGN")
	} else if err != nil {
		return nil, err
	}
	if t := d.Thresholds; d.Version != Version || t.Precision <= 0 || t.Precision > 1 || t.Recall <= 0 || t.Recall > 1 {
		return nil, invalid(filepath.Join(dir, datasetFile), "it needs version %d, and thresholds of precision and recall above 0 and up to 1", Version)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err != nil || !info.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		c, err := openCase(ctx, path)
		if err != nil {
			return nil, err
		}
		d.Cases = append(d.Cases, c)
	}
	return d, nil
}

// Keep narrows the dataset to the named cases, if any are named.
func (d *Dataset) Keep(names []string) error {
	byName := map[string]*Case{}
	for _, c := range d.Cases {
		byName[c.Name] = c
	}
	for i, name := range names {
		if i == 0 {
			d.Cases = nil
		}
		c := byName[filepath.Base(name)]
		if c == nil {
			return apperr.New(apperr.NotFound, "The dataset has no case "+apperr.Quote(name), "Give the name of one of its folders, once.")
		}
		d.Cases = append(d.Cases, c)
		delete(byName, c.Name)
	}
	return nil
}

func openCase(ctx context.Context, dir string) (*Case, error) {
	c := &Case{Name: filepath.Base(dir), Dir: dir}
	if err := readJSON(ctx, c.path(metaFile), &c.Meta); err != nil {
		return nil, err
	}
	if c.Version != Version {
		return nil, invalid(c.path(metaFile), "its version is %d, and this program reads version %d", c.Version, Version)
	}
	if err := vision.CheckProfile(c.Profile); err != nil {
		return nil, invalid(c.path(metaFile), "%s", err)
	}
	var known expected
	if err := readJSON(ctx, c.path(expectedFile), &known); err != nil {
		return nil, err
	}
	if c.Faults = known.Faults; c.Faults == nil {
		return nil, invalid(c.path(expectedFile), `it has no "faults"; a clean screen has an empty list`)
	}
	entries, err := os.ReadDir(c.path(runsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), ".json") || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		run := Run{path: filepath.Join(c.path(runsFolder), entry.Name())}
		if err := readJSON(ctx, run.path, &run); err != nil {
			return nil, err
		}
		if run.Origin != Scripted && run.Origin != Recorded {
			return nil, invalid(run.path, "its origin must be %s or %s", Scripted, Recorded)
		}
		c.Runs = append(c.Runs, run)
	}
	return c, nil
}

func (c *Case) path(name string) string { return filepath.Join(c.Dir, name) }

// request loads what a review of the case needs, and checks the known faults against it.
func (c *Case) request(ctx context.Context) (handoff.Request, *scene.Scene, error) {
	var request handoff.Request
	saved, err := figma.DesignLimit.ReadFile(ctx, c.path(nodesFile))
	if err != nil {
		return request, nil, err
	}
	if request.Document, err = figma.Decode(saved); err != nil {
		return request, nil, invalid(c.path(nodesFile), "%s", err)
	}
	if request.Image, err = os.ReadFile(c.path(imageFile)); err != nil {
		return request, nil, invalid(c.path(imageFile), "it cannot be read")
	}
	if request.Manual, err = os.ReadFile(c.path(manualFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return request, nil, invalid(c.path(manualFile), "it cannot be read")
	}
	request.NodeID = c.NodeID
	design := scene.New(request.Document)
	return request, design, c.checkFaults(design)
}

// checkFaults refuses a fault that no finding could match, which would lower recall without a word.
func (c *Case) checkFaults(design *scene.Scene) error {
	for i, fault := range c.Faults {
		if _, known := finding.CategoryNamed(string(fault.Category)); !known || len(fault.NodeIDs) == 0 {
			return invalid(c.path(expectedFile), "fault %d needs nodeIds, and a violationCategory among %v", i+1, finding.Categories())
		}
		for _, id := range fault.NodeIDs {
			if factcheck.Locate(design, id) == nil {
				return invalid(c.path(expectedFile), "%s has no layer %s", nodesFile, apperr.Quote(id))
			}
		}
	}
	return nil
}

// readJSON refuses unknown fields, so that a slip of the pen in a file that people edit is not read as a default.
func readJSON(ctx context.Context, path string, into interface{}) error {
	data, err := intake.Limit{What: "The file", Bytes: 16 * intake.MB, Hint: formatHint}.ReadFile(ctx, path)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return invalid(path, "%s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if decoder.More() {
		return invalid(path, "something follows its JSON")
	}
	return nil
}

func invalid(path, format string, values ...interface{}) error {
	return apperr.New(apperr.Invalid, apperr.Printable("Cannot use "+path+": "+fmt.Sprintf(format, values...)), formatHint)
}
