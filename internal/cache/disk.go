package cache

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"time"

	"github.com/handofflint/handofflint/internal/textfile"
)

// Disk keeps each entry in a file, in a folder that only its owner can open. A file's modification time is when it expires.
// It touches the disk only when it is used.
type Disk struct {
	Dir  string
	Size int64
}

// Get implements Store.
func (d Disk) Get(_ context.Context, key string) ([]byte, bool) {
	path := filepath.Join(d.Dir, key)
	if info, err := os.Stat(path); err != nil || time.Now().After(info.ModTime()) {
		return nil, false
	}
	value, err := os.ReadFile(path)
	return value, err == nil
}

// Set implements Store. Another process sees the whole entry or none of it.
func (d Disk) Set(_ context.Context, key string, value []byte, ttl time.Duration) {
	if int64(len(value)) > d.Size || os.MkdirAll(d.Dir, 0o700) != nil || os.Chmod(d.Dir, 0o700) != nil {
		return
	}
	d.makeRoom(int64(len(value)))
	if path := filepath.Join(d.Dir, key); textfile.Replace(path, value) == nil {
		_ = os.Chmod(path, 0o600)
		_ = os.Chtimes(path, time.Now(), time.Now().Add(ttl))
	}
}

// Delete implements Store.
func (d Disk) Delete(_ context.Context, key string) { _ = os.Remove(filepath.Join(d.Dir, key)) }

// makeRoom removes what has expired, then what expires soonest. It leaves alone any file that is not its own.
func (d Disk) makeRoom(needed int64) {
	ours := regexp.MustCompile(`^(v\d+-[a-z]+-[0-9a-f]{64}|\.handofflint-\d+\.tmp)$`)
	entries, _ := os.ReadDir(d.Dir)
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && ours.MatchString(info.Name()) {
			files = append(files, info)
		}
	}
	sort.Slice(files, func(i, j int) bool { return files[i].ModTime().After(files[j].ModTime()) })
	// The margin spares a draft that another process is still writing.
	stale := time.Now().Add(-time.Minute)
	for _, file := range files {
		if needed += file.Size(); needed > d.Size || file.ModTime().Before(stale) {
			_ = os.Remove(filepath.Join(d.Dir, file.Name()))
		}
	}
}
