package golden

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/factcheck/wording"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/textfile"
	"github.com/handofflint/handofflint/internal/vision"
)

// Draft is a team's own frame, about to become a case.
type Draft struct {
	// Name is empty to name the case after its frame, and NodeID where Design is one frame.
	Name, NodeID, Profile string
	// Design is Figma's JSON. Manual may be nil.
	Design, Image, Manual []byte
}

// Add starts a case in dir, and the dataset too if there is none. The measured findings are its first known faults.
func Add(ctx context.Context, dir string, draft Draft) (*Case, error) {
	c, err := draft.describe(ctx)
	if err != nil {
		return nil, err
	}
	c.Dir = filepath.Join(dir, c.Name)
	if _, err := os.Lstat(c.Dir); err == nil {
		return nil, apperr.New(apperr.Invalid, "The case "+apperr.Quote(c.Name)+" is already there", "Choose another name with --name.")
	}
	if _, err := os.Lstat(filepath.Join(dir, datasetFile)); errors.Is(err, fs.ErrNotExist) {
		// A start to be raised: no live model has been measured here.
		if err := writeJSON(filepath.Join(dir, datasetFile), Dataset{Version: Version, Thresholds: Rates{0.5, 0.5}}); err != nil {
			return nil, err
		}
	}
	err = firstError(write(c.path(nodesFile), draft.Design), write(c.path(imageFile), draft.Image), write(c.path(manualFile), draft.Manual),
		writeJSON(c.path(expectedFile), expected{c.Faults}), writeJSON(c.path(metaFile), c.Meta))
	if err != nil {
		// Half a case would stop the whole dataset.
		os.RemoveAll(c.Dir)
	}
	return c, err
}

func (d Draft) describe(ctx context.Context) (*Case, error) {
	file, err := figma.Decode(d.Design)
	if err != nil {
		return nil, err
	}
	if d.Image == nil {
		return nil, apperr.New(apperr.Invalid, "A case needs the frame's render", "Export the frame from Figma as a PNG, and give it with --image.")
	}
	request := handoff.Request{Source: handoff.Source{Document: file, NodeID: d.NodeID}, Image: d.Image, Manual: d.Manual}
	service := handoff.New(handoff.Config{})
	measured, err := service.Review(ctx, request, handoff.ReviewOptions{Profile: d.Profile, Reviewer: vision.ReviewerStructure})
	if err != nil {
		return nil, err
	}
	design, err := service.Load(ctx, request.Source)
	if err != nil {
		return nil, err
	}
	title := design.Scene.Frames()[0].Root.Title()
	c := &Case{Name: d.Name, Meta: Meta{Version: Version, Profile: d.Profile, Description: title, NodeID: d.NodeID}, Faults: []Fault{}}
	if c.Name == "" {
		c.Name = strings.Join(wording.Words(wording.Fold(title)), "-")
	}
	if c.Name == "" || strings.HasPrefix(c.Name, ".") || strings.ContainsAny(c.Name, `/\:`) {
		return nil, apperr.New(apperr.Invalid, apperr.Quote(c.Name)+" cannot name a case", "Give the name of one folder with --name, such as checkout.")
	}
	for _, e := range measured.Enrichments {
		c.Faults = append(c.Faults, Fault{e.Category, append([]string{e.NodeID}, e.AlsoOn...), e.Description})
	}
	return c, nil
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func writeJSON(path string, value interface{}) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return write(path, encoded.Bytes())
}

// write makes no file of nil content.
func write(path string, content []byte) error {
	if content == nil {
		return nil
	}
	if err := textfile.Replace(path, content); err != nil {
		return cannotSave(path, err)
	}
	return nil
}

func cannotSave(path string, err error) error {
	return apperr.New(apperr.Invalid, apperr.Printable("Cannot save "+path+": "+err.Error()), "Check that the dataset's folder can be written to.")
}
