package scenario

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/trustbench/trustbench/internal/files"
)

const (
	// maxGrowth is how much a scenario may add to its scratch folder, beyond its inputs.
	maxGrowth = 1 << 30
	// entryBytes is counted for each file and folder, since even an empty one takes room.
	entryBytes = 4 << 10
)

// ErrScratchFull reports a scenario that writes more than it may.
var ErrScratchFull = errors.New("a scenario may add at most 1 GiB to its scratch folder")

// quota bounds the size of a folder. It is safe for concurrent use.
type quota struct {
	dir   string
	limit int64

	mu   sync.Mutex
	used int64 // as last measured, and what has been taken since
}

// take sets room aside for bytes that are about to be written.
func (q *quota) take(bytes int64) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.used+bytes > q.limit { // unless files have been replaced or removed
		if err := q.measure(); err != nil {
			return err
		}
	}
	if q.used+bytes > q.limit {
		return ErrScratchFull
	}
	q.used += bytes
	return nil
}

// check counts in what was written without [quota.take]: the workspace, whose
// history and ledger grow by a bounded amount in one step.
func (q *quota) check() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.measure(); err != nil {
		return err
	}
	if q.used > q.limit {
		return ErrScratchFull
	}
	return nil
}

func (q *quota) measure() error {
	var used int64
	err := filepath.WalkDir(q.dir, func(_ string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if err == nil {
			used += roomFor(info)
		} else if !errors.Is(err, fs.ErrNotExist) { // as a file that another writer has just renamed
			return fmt.Errorf("measuring the scratch folder: %w", err)
		}
		return nil
	})
	if err == nil {
		q.used = used
	}
	return err
}

func roomFor(info fs.FileInfo) int64 {
	if info.IsDir() {
		return entryBytes
	}
	return entryBytes + info.Size()
}

// limitedFiles is the scratch folder as the steps see it.
type limitedFiles struct {
	files.Sandbox
	quota *quota
}

// Limit implements [files.System].
func (l limitedFiles) Limit(file io.Writer) io.Writer {
	return &limitedWriter{file: file, quota: l.quota, owed: entryBytes}
}

type limitedWriter struct {
	file  io.Writer
	quota *quota
	owed  int64
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	if err := w.quota.take(w.owed + int64(len(p))); err != nil {
		return 0, err
	}
	w.owed = 0
	return w.file.Write(p)
}
