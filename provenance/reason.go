package provenance

import (
	"fmt"

	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

func kindOfHold(r record.Reason) ProblemKind {
	switch r {
	case record.Altered, record.CutShort, record.Resized:
		return Corrupt
	case record.Conflicting:
		return Conflict
	default:
		return Suspect
	}
}

// heldProblem reports a held file. of is the version that was damaged, which may be another path's.
func heldProblem(e *entry, why record.Reason, of *Version) Problem {
	p := Problem{Path: e.path, Kind: kindOfHold(why), Reason: why.String()}
	if of != e.last() {
		p.Reason = fmt.Sprintf("it looks like %s, which is held because %s", of.Path, why)
	}
	p.Detail = p.Reason + "; restore it, or accept this file by name"
	if why == record.AddedFrozen {
		p.Detail = p.Reason + "; take it out, or accept it by name"
	}
	return p
}

// reasonToHold judges a file that differs from its last version by what it shows
// itself. restored says that it has the content of an earlier version.
func (r reading) reasonToHold(restored bool) record.Reason {
	if r.hold != record.NoReason && !restored {
		return r.hold
	}
	if r.kind != File {
		return record.NoReason
	}
	// The notes may also be about a version that another recorder has signed meanwhile.
	if r.notes.Stamp == (notes.Stamp{}) && r.base != nil && r.base == r.node.Current() {
		return record.Untimed
	}
	why := r.reasonInTime()
	if why == record.NoReason && !restored {
		why = r.reasonInContent()
	}
	// While a file is away nothing can edit it. One that has nothing in common with
	// the removed file is a new one that has taken its name.
	if r.base == nil && (why != record.NoReason || r.mayBeDamagedCopy() && !restored) {
		return record.CameBack
	}
	return why
}

// mayBeDamagedCopy reports whether the size is one that rot or a broken copy would leave.
// Text that got shorter is an everyday edit.
func (r reading) mayBeDamagedCopy() bool {
	size := r.last().Size
	return r.Size == size ||
		r.Size < size && r.notes.Format == scan.BinaryFormat && !r.notes.Exempt.Has(record.BinaryAltered)
}

// reasonInCopying is for such a file once a copy has explained its new time.
func (r reading) reasonInCopying() record.Reason {
	if r.Size < r.last().Size {
		return record.CopiedShort
	}
	return record.Copied
}

func (r reading) reasonInTime() record.Reason {
	size, old := r.last().Size, r.notes.Stamp
	switch same := old.SameTime(r.Modified); {
	case same && r.Size == size:
		return record.Altered
	case r.Size == size && old.RoundsDownTo(r.Modified):
		return record.Rounded
	case !same || !old.Settled(): // a second edit within one tick keeps the time
		return record.NoReason
	case r.Size < size:
		return record.CutShort
	}
	return record.Grown
}

func (r reading) reasonInContent() record.Reason {
	size, why := r.last().Size, record.NoReason
	switch {
	case r.Size == 0:
		why = record.Emptied
	case size > 0 && r.notes.Format == scan.TextFormat && r.Format == scan.BinaryFormat:
		why = record.TurnedBinary
	case r.Size == size && (r.notes.Format == scan.BinaryFormat || r.Format == scan.BinaryFormat):
		why = record.BinaryAltered
	}
	if r.notes.Exempt.Has(why) {
		return record.NoReason
	}
	return why
}

// holds reports whether the content that was read is a version's.
func (r reading) holds(v *Version) bool { return v != nil && r.Hash == v.Hash && r.kind == v.Kind }

// wasSigned reports whether the content is that of any version of the file. An empty
// one does not count, since damage empties files too.
func (r reading) wasSigned() bool {
	for v := r.last(); v != nil && r.Size > 0; v = v.FirstParent() {
		if r.holds(v) {
			return true
		}
	}
	return false
}
