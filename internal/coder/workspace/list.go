package workspace

import (
	"context"
	"fmt"
	"sort"
	"strings"
)

const maxListed = 300

// Listing is what a folder holds.
type Listing struct {
	Files []string `json:"files"`
	Note  string   `json:"note,omitempty"`
}

// List names every file under a folder or, when they are many, its own files and subfolders.
func (w *Workspace) List(ctx context.Context, folder Path) (Listing, error) {
	names, err := w.sourceFiles(ctx, folder.name)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Files: []string{}}
	if len(names) > maxListed {
		listing.Note = fmt.Sprintf("%d files lie under this folder, so subfolders end in / and are not opened.", len(names))
		names = children(folder.name, names)
	}
	for _, name := range names {
		if len(listing.Files) == maxListed {
			listing.Note += fmt.Sprintf(" Only the first %d of %d entries are shown; use search_files.", maxListed, len(names))
			break
		}
		if file, err := w.Guard(name); err == nil && file.Exists() {
			listing.Files = append(listing.Files, name)
		}
	}
	if len(listing.Files) == 0 {
		listing.Note = "No source files are here."
	}
	return listing, nil
}

// sourceFiles names, in order, the files under a folder that git does not ignore. They have not passed the guard.
func (w *Workspace) sourceFiles(ctx context.Context, folder string) ([]string, error) {
	names, err := w.repo.Paths(ctx, "--literal-pathspecs", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", folder)
	sort.Strings(names)
	return withoutRepeats(names), err // git names a file in conflict once per side
}

func children(folder string, names []string) []string {
	depth := len(folder) + 1
	if folder == "." {
		depth = 0
	}
	entries := make([]string, len(names))
	for i, name := range names {
		entries[i] = name
		if slash := strings.IndexByte(name[depth:], '/'); slash >= 0 {
			entries[i] = name[:depth+slash+1]
		}
	}
	return withoutRepeats(entries)
}

func withoutRepeats(sorted []string) []string {
	kept := sorted[:0]
	for _, name := range sorted {
		if len(kept) == 0 || kept[len(kept)-1] != name {
			kept = append(kept, name)
		}
	}
	return kept
}
