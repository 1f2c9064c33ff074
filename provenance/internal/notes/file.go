package notes

import (
	"time"

	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

const (
	// CoarseTick is the longest step of a file system's clock, which is FAT's. Zip has the same.
	CoarseTick = int64(2 * time.Second)
	// fineTick is the longest step of a clock that gives fractions of a second.
	fineTick = int64(10 * time.Millisecond)
)

// A Stamp says which modification time a file had when it was last seen with its
// recorded content, and when that was, in Unix nanoseconds. The zero stamp is none.
type Stamp struct{ Modified, Read int64 }

// Settled reports whether any later write must have moved the file's time by a whole tick.
// That holds for a time in the future too, as a camera in another time zone gives.
func (s Stamp) Settled() bool { return Distance(s.Read, s.Modified) > CoarseTick }

// SameTime reports whether a file still has the stamp's time. Archives and FAT disks
// round times, so a near one counts too, unless a quick second edit could have given it.
func (s Stamp) SameTime(modified int64) bool {
	if s.Settled() {
		return Distance(s.Modified, modified) < CoarseTick
	}
	return s != Stamp{} && s.Modified == modified
}

// RoundsDownTo reports whether a time is the stamp's, cut to whole seconds.
func (s Stamp) RoundsDownTo(modified int64) bool {
	return wholeSecond(modified) && modified < s.Modified && s.Modified-modified < CoarseTick
}

// Distance returns how far apart two times are.
func Distance(a, b int64) int64 { return max(a-b, b-a) }

func wholeSecond(nanoseconds int64) bool { return nanoseconds%int64(time.Second) == 0 }

// A File is what the ledger keeps, unsigned, about the file that holds a version.
type File struct {
	Stamp
	Inode scan.Inode
	// Copied is a new time that the file got together with files that kept their
	// content. It was not read then, and their own new times have since been stored.
	Copied int64
	Format scan.Format
	Exempt record.ReasonSet
}

// Trusted reports whether any write since the stamp must show in the file's attributes.
func (n File) Trusted() bool {
	tick := fineTick
	if wholeSecond(n.Inode.Changed) {
		tick = CoarseTick
	}
	return n.Settled() && n.Read-n.Inode.Changed > tick
}

// Adds reports whether storing n would tell a later command anything that old does not.
func (n File) Adds(old File) bool {
	surer := n.Settled() && !old.Settled() || n.Trusted() && !old.Trusted()
	n.Read = old.Read
	return surer || n != old
}
