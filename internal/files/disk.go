package files

import (
	"io/fs"
	"os"
	"sync/atomic"
	"time"
)

const (
	// syncDiskFrom is the number of files from which syncing their file system is quicker than syncing each.
	syncDiskFrom = 32
	// syncEvery is how long written files wait before they set out for the disk.
	syncEvery = 100 * time.Millisecond
)

// A Syncer puts many new files of one file system on the disk. Linux can sync a file system as a whole, which is
// many times faster than a sync of each small file. That also goes on while they are written, so little is left
// to wait for at the end.
type Syncer struct {
	on      *os.File    // nil if each file is synced by itself
	top     fs.FileInfo // of on
	stop    chan struct{}
	failed  chan error
	written atomic.Bool // since the last sync
}

// NewSyncer starts to sync about so many files, on the file system of one that stays open until [Syncer.Stop].
func NewSyncer(on *os.File, count int) *Syncer {
	top, err := on.Stat()
	if !canSyncDisk || count < syncDiskFrom || err != nil {
		return new(Syncer)
	}
	s := &Syncer{on: on, top: top, stop: make(chan struct{}), failed: make(chan error, 1)}
	go s.syncMeanwhile(s.stop)
	return s
}

func (s *Syncer) syncMeanwhile(stop <-chan struct{}) {
	defer close(s.failed)
	for {
		select {
		case <-stop:
			return
		case <-time.After(syncEvery):
		}
		if !s.written.Swap(false) {
			continue
		}
		if err := syncDisk(s.on); err != nil { // which the system reports only once
			s.failed <- err
			return
		}
	}
}

// Whole reports whether [Syncer.Sync] covers everything, new names in folders too.
func (s *Syncer) Whole() bool { return s.on != nil }

// Covers reports whether that is so for what a Stat has found, which may be on a file system mounted further down.
func (s *Syncer) Covers(info fs.FileInfo, err error) bool {
	return s.Whole() && err == nil && sameDisk(s.top, info)
}

// Written is told of each file before it is closed. It may be called from many goroutines.
func (s *Syncer) Written(file *os.File) error {
	if s.Whole() {
		s.written.Store(true)
		return nil
	}
	return file.Sync()
}

// Sync returns once all that was written is on the disk.
func (s *Syncer) Sync() error {
	if !s.Whole() {
		return nil
	}
	s.Stop()
	if err := <-s.failed; err != nil {
		return err
	}
	return syncDisk(s.on)
}

// Stop ends the syncing that goes on meanwhile. It does not wait for the disk.
func (s *Syncer) Stop() {
	if s.stop != nil {
		close(s.stop)
		s.stop = nil
	}
}
