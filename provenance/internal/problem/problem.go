// Package problem names what can stand between a path and a pass.
package problem

import (
	"errors"
	"io/fs"
)

// A Kind says what is wrong with a path.
type Kind string

// The kinds of problem.
const (
	Changed       Kind = "changed"        // edited since its last version
	Corrupt       Kind = "corrupt"        // altered or cut short under its old time
	Suspect       Kind = "suspect"        // changed in a way that damage explains as well as an edit
	Conflict      Kind = "conflict"       // a partner's version leaves out an edit that was signed here
	Missing       Kind = "missing"        // recorded, and not there
	New           Kind = "new"            // there, and never recorded
	Moved         Kind = "moved"          // a missing file's content under a new name
	Behind        Kind = "behind"         // in a copy, an earlier version
	Shared        Kind = "shared"         // in a copy, the tracked file itself or another copy's
	Unmounted     Kind = "unmounted"      // a tracked folder or a copy is gone, or holds none of its files
	Unreadable    Kind = "unreadable"     // the system refused it, or it kept changing
	Forged        Kind = "forged"         // a record or head is not what was signed
	UnknownSigner Kind = "unknown-signer" // no trusted key vouches for it
	RolledBack    Kind = "rolled-back"    // the log lacks records that were once signed
)

// A Problem is something that stands between a path and a pass.
type Problem struct {
	Path   string `json:"path"`
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail"`
	From   string `json:"from,omitempty"` // where a moved file was recorded
	// GoodCopy names a copy that had a lost or damaged file intact when it was last checked.
	GoodCopy string `json:"good_copy,omitempty"`
	// Reason is why a corrupt or suspect file is held: its Detail without the advice.
	Reason string `json:"-"`
	// EmptyFolder says that what is new is a folder with nothing in it.
	EmptyFolder bool `json:"-"`
	// InLedger says that the fault is in one of the ledger's own files.
	InLedger bool `json:"-"`
}

// A BrokenError says that the ledger itself cannot be believed, so nothing is
// read from it or added to it. Path is set if one object's record is to blame.
type BrokenError struct{ Problem }

func (e *BrokenError) Error() string {
	if e.Path == "" {
		return e.Detail
	}
	return e.Path + ": " + e.Detail
}

// Broken returns a fault of the ledger that no one object is to blame for.
func Broken(kind Kind, detail string) *BrokenError {
	return &BrokenError{Problem{Kind: kind, Detail: detail, InLedger: true}}
}

// Refused reports a path that could not be read, without repeating the path in the detail.
func Refused(path string, err error) Problem {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return Problem{Path: path, Kind: Unreadable, Detail: err.Error()}
}
