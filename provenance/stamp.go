package provenance

import (
	"io/fs"
	"time"
)

const (
	// coarseTick is the longest step of a file system's clock, which is FAT's. Zip has the same.
	coarseTick = int64(2 * time.Second)
	// fineTick is the longest step of a clock that gives fractions of a second.
	fineTick = int64(10 * time.Millisecond)
)

// A stamp says which modification time a file had when it was last seen with its
// recorded content, and when that was, in Unix nanoseconds. The zero stamp is none.
type stamp struct{ modified, read int64 }

// settled reports whether any later write must have moved the file's time by a whole tick.
// That holds for a time in the future too, as a camera in another time zone gives.
func (s stamp) settled() bool { return distance(s.read, s.modified) > coarseTick }

// sameTime reports whether a file still has the stamp's time. Archives and FAT disks
// round times, so a near one counts too, unless a quick second edit could have given it.
func (s stamp) sameTime(modified int64) bool {
	if s.settled() {
		return distance(s.modified, modified) < coarseTick
	}
	return s != stamp{} && s.modified == modified
}

// roundsDownTo reports whether a time is the stamp's, cut to whole seconds.
func (s stamp) roundsDownTo(modified int64) bool {
	return wholeSecond(modified) && modified < s.modified && s.modified-modified < coarseTick
}

func distance(a, b int64) int64 { return max(a-b, b-a) }

func wholeSecond(nanoseconds int64) bool { return nanoseconds%int64(time.Second) == 0 }

// An inode is a file's number and its change time. A program can put a modification
// time back, but not these. Both are zero on a system that lacks them.
type inode struct {
	number  uint64
	changed int64
}

// A format says whether content is text.
type format uint8

const (
	unknownFormat format = iota
	textFormat
	binaryFormat
)

// fileNotes are what the ledger keeps, unsigned, about the file that holds a version.
type fileNotes struct {
	stamp
	inode inode
	// copied is a new time that the file got together with files that kept their
	// content. It was not read then, and their own new times have since been stored.
	copied int64
	format format
	exempt reasonSet
}

// trusted reports whether any write since the stamp must show in the file's attributes.
func (n fileNotes) trusted() bool {
	tick := fineTick
	if wholeSecond(n.inode.changed) {
		tick = coarseTick
	}
	return n.settled() && n.read-n.inode.changed > tick
}

// unwritten reports whether nothing has written to a tracked file since it was last
// found intact. Its disk may still have damaged it.
func (e *entry) unwritten(files *reader) bool {
	if e.kind != File || e.hold != noReason || !e.notes.trusted() {
		return false
	}
	info, err := files.lstat(e.path)
	return err == nil && e.hasRecordedSize(info) &&
		info.ModTime().UnixNano() == e.notes.modified && inodeOf(info) == e.notes.inode
}

func (e *entry) hasRecordedSize(info fs.FileInfo) bool {
	return e.base != nil && e.base.Kind == File && info.Mode().IsRegular() && info.Size() == e.base.Size
}

// freshNotes returns the notes of a file that has, or is about to have, the content that was read.
func (r reading) freshNotes() fileNotes {
	return fileNotes{stamp: stamp{r.modified, r.at}, inode: r.inode, format: r.format, exempt: r.notes.exempt}
}

// adds reports whether storing n would tell a later command anything that old does not.
func (n fileNotes) adds(old fileNotes) bool {
	surer := n.settled() && !old.settled() || n.trusted() && !old.trusted()
	n.read = old.read
	return surer || n != old
}
