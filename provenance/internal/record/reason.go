package record

// A Reason says why a file that differs from its last version is held, and not signed
// as an edit. The rule behind them all: a new time is evidence of an edit only when
// nothing else explains it. The numbers are stored.
type Reason uint8

// The reasons.
const (
	NoReason Reason = iota
	Emptied
	TurnedBinary
	BinaryAltered
	Altered
	CutShort
	Grown
	Rounded
	Copied
	CameBack
	Relocated
	Resized
	CopiedShort
	Conflicting
	Untimed
	ChangedFrozen
	AddedFrozen
)

// Known reports whether r is a reason.
func (r Reason) Known() bool { return Emptied <= r && r <= AddedFrozen }

func (r Reason) String() string {
	return [...]string{
		Emptied:       "it was emptied",
		TurnedBinary:  "it was text and has become binary",
		BinaryAltered: "it is binary and changed without changing its size",
		Altered:       "the content changed while size and time did not",
		CutShort:      "it was cut short while its time did not change",
		Grown:         "it grew while its time did not change",
		Rounded:       "it changed at the same size, and its time was only rounded",
		Copied:        "it changed at the same size, and got its new time along with files that did not change, as in a copy",
		CameBack:      "it is back after its removal was signed, with other content",
		Relocated:     "it changed at the same size as it was moved",
		Resized:       "its size changed as it was moved, while its time did not",
		CopiedShort:   "it is binary and shorter, and got its new time along with files that did not change, as in a copy that broke off",
		Conflicting:   "it is a partner's version, which was made without an edit that was signed here",
		Untimed:       "it changed, and the time that it had is no longer known",
		ChangedFrozen: "it changed while its folder was frozen",
		AddedFrozen:   "it is new in a frozen folder",
	}[r]
}

// A ReasonSet holds the reasons from which a file is exempt.
type ReasonSet uint8

// With adds a reason if it can be a file's normal way of changing, as a log is
// emptied or a database changes in place.
func (s ReasonSet) With(r Reason) ReasonSet {
	if r == Emptied || r == TurnedBinary || r == BinaryAltered {
		return s | 1<<r
	}
	return s
}

// Has reports whether r is in the set.
func (s ReasonSet) Has(r Reason) bool { return s&(1<<r) != 0 }
