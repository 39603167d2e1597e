package handoff

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/sample"
	"github.com/handofflint/handofflint/internal/scene"
)

// Source names a design. Document wins over URL, and URL over FileKey; NodeID narrows any of them.
type Source struct {
	FileKey, NodeID, URL string
	// Document is a saved design. A key or link beside it only gives its findings their addresses.
	Document *figma.File
	// FigmaToken is empty for the service's own.
	FigmaToken string
}

// Design is a loaded design.
type Design struct {
	Scene *scene.Scene
	// Link has no FileKey for a saved design of unknown key, and no NodeID for a whole file.
	Link figma.Link
	// remote is nil unless Figma has let the caller read the design.
	remote *access
	sample bool
}

// link checks the source without reading anything, and says what it names.
func (source Source) link() (link figma.Link, err error) {
	switch key := strings.TrimSpace(source.FileKey); {
	case strings.TrimSpace(source.URL) != "":
		link, err = figma.ParseLink(source.URL)
	case key != "" || source.Document == nil:
		link.FileKey, err = key, guard.FileKey(key)
	case figma.ValidKey(source.Document.Key):
		link.FileKey = source.Document.Key
	}
	if id := strings.TrimSpace(source.NodeID); err == nil && id != "" {
		link.NodeID, err = id, guard.NodeID(id)
	}
	if strings.EqualFold(link.FileKey, sample.Key) {
		link.FileKey = sample.Key
	}
	return link, err
}

// inFigma reports whether the design has to come from Figma.
func (source Source) inFigma(link figma.Link) bool {
	return source.Document == nil && link.FileKey != sample.Key
}

// Load reads a design.
func (s *Service) Load(ctx context.Context, source Source) (*Design, error) {
	link, err := source.link()
	if err != nil {
		return nil, err
	}
	design := &Design{Link: link}
	switch {
	case source.inFigma(link):
		design.remote = s.access(source.FigmaToken, link.FileKey)
		if err = design.remote.client.Check(); err == nil {
			design.Scene, err = design.remote.scene(ctx, link.NodeID)
		}
	case source.Document != nil:
		design.Scene, err = sceneOf(source.Document, link.NodeID)
	default:
		design.sample = true
		if design.Scene, err = sampleScene(); err == nil && link.NodeID != "" && link.NodeID != sample.NodeID {
			design.Scene, err = sceneOf(design.Scene.File, link.NodeID)
		}
	}
	if err != nil {
		return nil, err
	}
	if roots := design.Scene.Roots; len(roots) == 1 && roots[0].Type != figma.TypeDocument {
		design.Link.NodeID = roots[0].ID
	}
	return design, nil
}

func sceneOf(file *figma.File, nodeID string) (*scene.Scene, error) {
	if nodeID != "" {
		if file = file.Only(nodeID); file == nil {
			return nil, figma.NotInFile(nodeID)
		}
	}
	return scene.New(file), nil
}

var embedded struct {
	once  sync.Once
	scene *scene.Scene
	err   error
}

func sampleScene() (*scene.Scene, error) {
	embedded.once.Do(func() {
		var file *figma.File
		if file, embedded.err = figma.Decode(sample.JSON()); embedded.err == nil {
			embedded.scene = scene.New(file)
		}
	})
	return embedded.scene, embedded.err
}

// Frame is the one frame that the design is, or nil for a file, a page, a section or several frames.
func (d *Design) Frame() *scene.Layer {
	if roots := d.Scene.Roots; len(roots) == 1 && !roots[0].Screen.Loose {
		return roots[0]
	}
	return nil
}

// oneFrame returns the design as one frame, if it is one or holds no other.
func (d *Design) oneFrame() (*Design, error) {
	if d.Frame() != nil {
		return d, nil
	}
	frames := d.Scene.Frames()
	if len(frames) == 0 {
		return nil, missingNode("The design has no visible frame.")
	}
	first := frames[0].Root
	if len(frames) > 1 {
		return nil, missingNode(fmt.Sprintf("The design has %d frames, such as %s (%s).", len(frames), apperr.Quote(first.Name), apperr.Quote(first.ID)))
	}
	narrowed := *d
	var err error
	narrowed.Link.NodeID = first.ID
	narrowed.Scene, err = sceneOf(d.Scene.File, first.ID)
	return &narrowed, err
}

func missingNode(why string) error {
	return apperr.New(apperr.Invalid, "Missing nodeId", why+" Name one frame: by a link to it, with nodeId, or with --node on the command line.")
}

// layerURL gives a layer's address in Figma. It is nil for a design that has none.
func (d *Design) layerURL() func(nodeID string) string {
	key := d.Link.FileKey
	if key == "" || key == sample.Key {
		return nil
	}
	return func(nodeID string) string { return figma.Link{FileKey: key, NodeID: nodeID}.URL() }
}
