// Package mend puts signed content back at its path, from the first of several places that holds it.
// Start at [Mender.Run].
//
// Content is hashed as it is copied to a file beside the path, which is renamed only once it is known
// to be right and on disk. So a kill at any point leaves the old file or the right one.
// A folder that is missing altogether is built beside its path in the same way.
package mend

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// Why a path was left as it is.
var (
	ErrNoSource   = errors.New("no good copy was found")
	errTouched    = errors.New("it was written to meanwhile")
	errLeftBehind = errors.New("a faulty copy could not be removed")
)

// A batch shares one wait for the disk. Its bounds are those of what a kill wastes.
const (
	batchFiles = 50_000
	batchBytes = 256 << 20
	maxWriters = 8

	reportEvery = 256 // files
)

// A Job is one path to put a version at.
type Job struct {
	Top, Name string // a folder that exists, and the path within it
	Version   *record.Version
	Sources   []string      // where the content may be, best first
	Old       *scan.Content // what was found at the path, or nil if nothing was
	KeepOld   bool
	// Modified is the time to give the file, in Unix nanoseconds. If it is 0, it becomes that of the source.
	Modified int64

	Done bool
	From string // the source that was right
	Kept string // where the old bytes are
	Err  error  // why it is not done, unless the run was stopped first

	at          string // Name, or its like in a new folder
	inNewFolder bool
	staged      string // the name in the folder of at that has the content, once it is whole
}

// A Mender does jobs.
type Mender struct {
	Files scan.FileSystem
	// Keep is the folder of this machine that gets the old bytes.
	Keep string
	// Limit wraps each file that is written, and may fail to bound their sum.
	Limit    func(io.Writer) io.Writer
	Progress func(scan.Progress)
}

// Run does the jobs, of which those in one folder should be neighbours. It returns
// an error only if ctx ends, and what is done by then is on disk.
func (m Mender) Run(ctx context.Context, jobs []*Job) error {
	progress := scan.Progress{TotalFiles: len(jobs)}
	var counting sync.Mutex
	tried := func(j *Job) {
		counting.Lock()
		defer counting.Unlock()
		progress.Files, progress.Bytes = progress.Files+1, progress.Bytes+j.Version.Size
		due := progress.Files%reportEvery == 0 || progress.Files == progress.TotalFiles
		if (due || j.Version.Size > scan.ChunkSize) && m.Progress != nil {
			m.Progress(progress)
		}
	}
	for len(jobs) > 0 && ctx.Err() == nil {
		count, size := 0, int64(0)
		for ; count < min(len(jobs), batchFiles) && size < batchBytes && jobs[count].Top == jobs[0].Top; count++ {
			size += jobs[count].Version.Size
		}
		m.runBatch(ctx, jobs[:count], tried)
		jobs = jobs[count:]
	}
	return ctx.Err()
}

func (m Mender) runBatch(ctx context.Context, jobs []*Job, tried func(*Job)) {
	disk, err := openDisk(m.Files, jobs[0].Top, len(jobs))
	if err != nil {
		for _, j := range jobs {
			j.Err = err
		}
		return
	}
	defer disk.close()
	for _, j := range jobs {
		j.at, j.inNewFolder, j.staged = j.Name, false, ""
	}
	folders, stagings := disk.startNewFolders(jobs)
	m.each(jobs, disk, func(w *writer, j *Job) {
		if ctx.Err() == nil {
			j.Err = w.stage(ctx, j)
			tried(j)
		}
	})
	err = disk.Sync()
	m.each(jobs, disk, func(w *writer, j *Job) {
		if j.staged != "" && !j.inNewFolder {
			j.Err = w.finish(j, errors.Join(j.Err, err))
		}
	})
	for _, f := range folders {
		f.finish(err)
	}
	for _, staging := range stagings {
		staging.Close()
	}
	_ = disk.Sync() // of the renames, without which the old files stand
}

// each gives every core a stretch of the jobs, so that they seldom meet in one folder.
func (m Mender) each(jobs []*Job, disk *disk, do func(*writer, *Job)) {
	var group sync.WaitGroup
	writers := min(runtime.GOMAXPROCS(0), maxWriters, len(jobs))
	for i := range writers {
		group.Go(func() {
			w := &writer{Mender: m, disk: disk}
			defer w.close()
			for _, j := range jobs[i*len(jobs)/writers : (i+1)*len(jobs)/writers] {
				do(w, j)
			}
		})
	}
	group.Wait()
}

// RemoveLeftovers removes what a killed run has left in a folder.
func RemoveLeftovers(sys scan.FileSystem, folder string) {
	if root, err := sys.OpenRoot(folder); err == nil {
		defer root.Close()
		files.RemoveLeftovers(files.Sandbox{Root: root}, ".")
		files.RemoveAbandonedStagings(files.Sandbox{Root: root}, ".")
	}
}
