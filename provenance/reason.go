package provenance

import "fmt"

// A reason says why a file that differs from its last version is held, and not signed
// as an edit. The rule behind them all: a new time is evidence of an edit only when
// nothing else explains it. The numbers are stored.
type reason uint8

const (
	noReason reason = iota
	emptied
	turnedBinary
	binaryAltered
	altered
	cutShort
	grown
	rounded
	copied
	returned
	relocated
	resized
	copiedShort
	conflicting
)

func (r reason) known() bool { return emptied <= r && r <= conflicting }

func (r reason) String() string {
	return [...]string{
		emptied:       "it was emptied",
		turnedBinary:  "it was text and has become binary",
		binaryAltered: "it is binary and changed without changing its size",
		altered:       "the content changed while size and time did not",
		cutShort:      "it was cut short while its time did not change",
		grown:         "it grew while its time did not change",
		rounded:       "it changed at the same size, and its time was only rounded",
		copied:        "it changed at the same size, and got its new time along with files that did not change, as in a copy",
		returned:      "it is back after its removal was signed, with other content",
		relocated:     "it changed at the same size as it was moved",
		resized:       "its size changed as it was moved, while its time did not",
		copiedShort:   "it is binary and shorter, and got its new time along with files that did not change, as in a copy that broke off",
		conflicting:   "it is a partner's version, which was made without an edit that was signed here",
	}[r]
}

func (r reason) kind() ProblemKind {
	switch r {
	case altered, cutShort, resized:
		return Corrupt
	case conflicting:
		return Conflict
	default:
		return Suspect
	}
}

// A reasonSet holds the reasons from which a file is exempt.
type reasonSet uint8

// with adds a reason if it can be a file's normal way of changing, as a log is
// emptied or a database changes in place.
func (s reasonSet) with(r reason) reasonSet {
	if r == emptied || r == turnedBinary || r == binaryAltered {
		return s | 1<<r
	}
	return s
}

func (s reasonSet) has(r reason) bool { return s&(1<<r) != 0 }

// heldProblem reports a held file. of is the version that was damaged, which may be another path's.
func heldProblem(e *entry, why reason, of *Version) Problem {
	p := Problem{Path: e.path, Kind: why.kind(), Reason: why.String()}
	if of != e.last() {
		p.Reason = fmt.Sprintf("it looks like %s, which is held because %s", of.Path, why)
	}
	p.Detail = p.Reason + "; restore it, or accept this file by name"
	return p
}

// reasonToHold judges a file that differs from its last version by what it shows
// itself. restored says that it has the content of an earlier version.
func (r reading) reasonToHold(restored bool) reason {
	if r.hold != noReason && !restored {
		return r.hold
	}
	if r.kind != File {
		return noReason
	}
	why := r.reasonInTime()
	if why == noReason && !restored {
		why = r.reasonInContent()
	}
	// While a file is away nothing can edit it. One that has nothing in common with
	// the removed file is a new one that has taken its name.
	if r.base == nil && (why != noReason || r.mayBeDamagedCopy() && !restored) {
		return returned
	}
	return why
}

// mayBeDamagedCopy reports whether the size is one that rot or a broken copy would leave.
// Text that got shorter is an everyday edit.
func (r reading) mayBeDamagedCopy() bool {
	size := r.last().Size
	return r.size == size || r.size < size && r.notes.format == binaryFormat && !r.notes.exempt.has(binaryAltered)
}

func (r reading) reasonInTime() reason {
	size, old := r.last().Size, r.notes.stamp
	switch same := old.sameTime(r.modified); {
	case same && r.size == size:
		return altered
	case r.size == size && old.roundsDownTo(r.modified):
		return rounded
	case !same || !old.settled(): // a second edit within one tick keeps the time
		return noReason
	case r.size < size:
		return cutShort
	}
	return grown
}

func (r reading) reasonInContent() reason {
	size, why := r.last().Size, noReason
	switch {
	case r.size == 0:
		why = emptied
	case size > 0 && r.notes.format == textFormat && r.format == binaryFormat:
		why = turnedBinary
	case r.size == size && (r.notes.format == binaryFormat || r.format == binaryFormat):
		why = binaryAltered
	}
	if r.notes.exempt.has(why) {
		return noReason
	}
	return why
}

// holds reports whether the content that was read is a version's.
func (r reading) holds(v *Version) bool { return v != nil && r.hash == v.Hash && r.kind == v.Kind }

// wasSigned reports whether the content is that of any version of the file. An empty
// one does not count, since damage empties files too.
func (r reading) wasSigned() bool {
	for v := r.last(); v != nil && r.size > 0; v = v.firstParent() {
		if r.holds(v) {
			return true
		}
	}
	return false
}
