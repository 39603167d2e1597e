package handoff

import (
	"context"
	"time"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/scene"
)

// overviewRenderWait is how long an overview waits for a picture that it can do without.
const overviewRenderWait = 30 * time.Second

// Overview is what a design holds.
type Overview struct {
	Success      bool   `json:"success"`
	FileKey      string `json:"fileKey"`
	NodeID       string `json:"nodeId"`
	Name         string `json:"name"`
	NodesIndexed int    `json:"nodesIndexed"`
	// ImageURL is nil unless the design is one frame that has a render. If the render failed, Note says why.
	ImageURL *string `json:"imageUrl"`
	Note     string  `json:"note,omitempty"`
	// Bounds is the part of the page that the one frame's render covers.
	Bounds *finding.Bounds `json:"bounds,omitempty"`
	Frames []Frame         `json:"frames"`
}

// Frame is a top-level frame. Bounds is the part of the page that its render covers.
type Frame struct {
	NodeID string          `json:"nodeId"`
	Name   string          `json:"name"`
	Page   string          `json:"page"`
	Bounds *finding.Bounds `json:"bounds"`
}

// Init loads a design and lists its frames. Origin is the server's own, for the sample's render.
func (s *Service) Init(ctx context.Context, source Source, origin string) (*Overview, error) {
	design, err := s.Load(ctx, source)
	if err != nil {
		return nil, err
	}
	overview := &Overview{
		Success: true, FileKey: design.Link.FileKey, NodeID: design.Link.NodeID,
		Name: design.Scene.File.Name, NodesIndexed: design.Scene.Count, Frames: []Frame{},
	}
	for _, screen := range design.Scene.Frames() {
		overview.Frames = append(overview.Frames, Frame{screen.Root.ID, screen.Root.Name, screen.Page, scene.BoundsOf(screen.Root.Extent())})
	}
	frame := design.Frame()
	if frame == nil {
		return overview, nil
	}
	overview.Name, overview.Bounds = frame.Name, scene.BoundsOf(frame.Extent())
	if design.isWholeSample() {
		address := origin + SampleImagePath
		overview.ImageURL = &address
	} else if design.remote != nil {
		brief, cancel := context.WithTimeout(ctx, overviewRenderWait)
		defer cancel()
		if address, err := design.remote.imageURL(brief, design); err == nil {
			overview.ImageURL = &address
		} else {
			overview.Note = noRender(err)
		}
	}
	return overview, nil
}

func noRender(cause error) string { return "There is no render: " + apperr.From(cause).Message }
