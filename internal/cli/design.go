package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/cache"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/guard"
	"github.com/handofflint/handofflint/internal/handoff"
	"github.com/handofflint/handofflint/internal/intake"
	"github.com/handofflint/handofflint/internal/sample"
)

const diskCacheBytes = 1024 * intake.MB

// nodeFlagUsage describes --node, which sets a request's NodeID.
const nodeFlagUsage = "the id of one frame of the design, such as 12:34"

// typedNodeID reads --node, which may have been copied from a link, where an id is written with a dash.
func typedNodeID(node string) string { return figma.Undash(node) }

// request turns DESIGN, --image and --manual ("" for none) into a request, and returns the service to run it.
func (a *App) request(ctx context.Context, design, imagePath, manualSource string) (*handoff.Service, handoff.Request, error) {
	var request handoff.Request
	var err error
	if design == "-" && manualSource == "-" {
		err = apperr.New(apperr.Invalid, "The design and the manual cannot both come from standard input", "Give one of them as a file.")
	}
	if err == nil && imagePath != "" {
		request.Image, err = readImage(imagePath)
	}
	if err == nil && manualSource != "" {
		request.Manual, err = a.manualBytes(ctx, manualSource)
	}
	if err == nil {
		request.Source, err = a.source(ctx, design)
	}
	config := a.serviceConfig()
	config.Store = a.diskCache()
	return handoff.New(config), request, err
}

// serviceConfig is what the environment says of Figma and the trusted hosts.
func (a *App) serviceConfig() handoff.Config {
	return handoff.Config{
		Figma: figma.Client{Origin: a.Getenv("HANDOFFLINT_FIGMA_URL")}.WithToken(a.Getenv("FIGMA_ACCESS_TOKEN")),
		Guard: guard.New(a.Getenv("HANDOFFLINT_TRUSTED_HOSTS")),
	}
}

// diskCache is nil when it is switched off, or the user has no folder for caches.
func (a *App) diskCache() cache.Store {
	dir := strings.TrimSpace(a.Getenv("HANDOFFLINT_CACHE_DIR"))
	if dir == "" {
		// Getenv may be a test's, which has no home and must not write to the real one.
		base, err := os.UserCacheDir()
		if err != nil || a.Getenv("HOME")+a.Getenv("XDG_CACHE_HOME")+a.Getenv("LocalAppData") == "" {
			return nil
		}
		dir = filepath.Join(base, "handofflint")
	}
	if strings.EqualFold(dir, "off") {
		return nil
	}
	return cache.Disk{Dir: filepath.Join(dir, "figma-reads"), Size: diskCacheBytes}
}

// source reads DESIGN: a Figma link, a saved file, sample, or - for standard input.
func (a *App) source(ctx context.Context, design string) (handoff.Source, error) {
	input := a.Stdin
	switch {
	case strings.EqualFold(strings.TrimSpace(design), sample.Key):
		return handoff.Source{FileKey: sample.Key}, nil
	case figma.LooksLikeLink(design):
		return handoff.Source{URL: design}, nil
	case design != "-":
		file, err := os.Open(design)
		if err != nil {
			return handoff.Source{}, unreadableDesign(design, err)
		}
		defer file.Close()
		input = file
	}
	data, err := figma.DesignLimit.ReadText(ctx, input, sizeOf(input))
	if apperr.Is(err, apperr.TooLarge) {
		return handoff.Source{}, err
	} else if err != nil {
		return handoff.Source{}, unreadableDesign(design, err)
	}
	defer intake.Discarded(int64(len(data)))
	document, err := figma.Decode(data)
	return handoff.Source{Document: document}, err
}

// sizeOf is negative for a pipe, whose size is unknown.
func sizeOf(input io.Reader) int64 {
	if file, isFile := input.(*os.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return -1
}

func unreadableDesign(path string, err error) error {
	return cannotRead("design", path, err, "Give a Figma link, a saved JSON file, sample, or - for standard input.")
}

func cannotRead(what, path string, err error, hint string) error {
	var withPath *fs.PathError
	if errors.As(err, &withPath) {
		err = withPath.Err
	}
	return apperr.New(apperr.Invalid, "Cannot read the "+what+" "+apperr.Printable(path)+": "+err.Error(), hint)
}

func readImage(path string) ([]byte, error) {
	const hint = "Give a PNG or JPEG file of the frame, exported from Figma."
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead("image", path, err, hint)
	}
	defer file.Close()
	encoded, err := io.ReadAll(io.LimitReader(file, guard.MaxImageBytes+1))
	if err != nil {
		return nil, cannotRead("image", path, err, hint)
	}
	if len(encoded) > guard.MaxImageBytes {
		return nil, intake.Limit{What: "The image", Bytes: guard.MaxImageBytes, Hint: "Export it at a smaller scale."}.Exceeded()
	}
	return encoded, nil
}
