// Package buildcheck finds the editing window's marker in a production build.
package buildcheck

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/handofflint/handofflint/internal/apperr"
)

// Marker is carried by every script of the editing window, in a string that no minifier renames.
const Marker = "__HANDOFFLINT_AGENT__"

const (
	// maxUnpacked and maxLayers stop a file that unpacks without end.
	maxUnpacked = 2 << 30
	maxLayers   = 4
	gzipMagic   = "\x1f\x8b\x08"
)

// Result is what a build holds.
type Result struct {
	// Files counts the files that were read.
	Files int `json:"files"`
	// Marked names the files that hold the marker, from the build's folder.
	Marked []string `json:"marked"`
}

// Check reads every file under dir. A build that is missing, empty or partly unreadable is an error, never a pass.
func Check(ctx context.Context, dir string) (Result, error) {
	const hint = "Build the app first, and name the folder that is deployed, such as dist or build."
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return Result{}, apperr.New(apperr.NotFound, "There is no build folder "+apperr.Quote(dir), hint)
	}
	walk := walker{root: dir, seen: map[string]bool{}, finder: newFinder(), Result: Result{Marked: []string{}}}
	if err := walk.visit(ctx, "."); err != nil {
		return Result{}, err
	}
	if !walk.hasContent {
		return Result{}, apperr.New(apperr.Invalid, fmt.Sprintf("The build folder %s is empty", apperr.Quote(dir)), hint)
	}
	return walk.Result, nil
}

type walker struct {
	Result
	root   string
	seen   map[string]bool // folders, since links can form a loop
	finder *finder
	// hasContent is false for a folder that holds only the likes of .gitkeep.
	hasContent bool
}

// visit follows links, as the tools that upload a build do.
func (w *walker) visit(ctx context.Context, name string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	full := filepath.Join(w.root, name)
	info, err := os.Stat(full)
	switch {
	case err == nil && info.IsDir():
		return w.visitFolder(ctx, name)
	case err == nil && info.Mode().IsRegular():
		w.Files++
		w.hasContent = w.hasContent || info.Size() > 0 && info.Name()[0] != '.'
		err = w.visitFile(name)
	}
	return unreadable(name, err)
}

func (w *walker) visitFolder(ctx context.Context, name string) error {
	real, err := filepath.EvalSymlinks(filepath.Join(w.root, name))
	if err != nil || w.seen[real] {
		return unreadable(name, err)
	}
	w.seen[real] = true
	entries, err := os.ReadDir(real)
	if err != nil {
		return unreadable(name, err)
	}
	for _, entry := range entries {
		if err := w.visit(ctx, filepath.Join(name, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) visitFile(name string) error {
	full := filepath.Join(w.root, name)
	if extension := filepath.Ext(name); extension == ".br" || extension == ".zst" {
		if _, err := os.Stat(full[:len(full)-len(extension)]); err != nil {
			return errors.New("only gzip can be unpacked, and its uncompressed twin is missing")
		}
	}
	file, err := os.Open(full)
	if err != nil {
		return err
	}
	defer file.Close()
	content, err := unpack(file)
	if err != nil {
		return err
	}
	limited := &io.LimitedReader{R: content, N: maxUnpacked}
	found, err := w.finder.find(limited)
	if found {
		w.Marked = append(w.Marked, filepath.ToSlash(name))
		return nil
	}
	if limited.N == 0 {
		return fmt.Errorf("it is larger than %d GB", maxUnpacked>>30)
	}
	return err
}

// unpack goes by content, since builds for S3 keep gzip in files named .js.
func unpack(file io.Reader) (io.Reader, error) {
	for layer := 0; layer <= maxLayers; layer++ {
		buffered := bufio.NewReader(file)
		if magic, _ := buffered.Peek(len(gzipMagic)); !bytes.Equal(magic, []byte(gzipMagic)) {
			return buffered, nil
		}
		var err error
		if file, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("it has more than %d layers of gzip", maxLayers)
}

func unreadable(name string, err error) error {
	if err == nil {
		return nil
	}
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return apperr.New(apperr.Invalid, fmt.Sprintf("Cannot check %s in the build: %v", apperr.Quote(filepath.ToSlash(name)), err),
		"Mend or remove that file; a build passes only when all of it was read.").Because(err)
}
