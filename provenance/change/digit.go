// Package change works out the version digit of a step: what kind of edit
// turned one version of a data object into the next.
//
// Feed a text to a [Fingerprinter] and keep its [Lines]; [Between] compares
// them with those of the next version, so no copy of the text is needed.
// [Fields] does the same for metadata and for a folder's children.
package change

import "strconv"

// A Digit is one step of a version number.
type Digit uint8

// The ten digits. A mixed edit is the sum of Insert, Delete and Replace.
const (
	Create Digit = iota
	Insert
	Duplicate
	Delete
	InsertDelete
	Replace
	InsertReplace
	Merge
	DeleteReplace
	InsertDeleteReplace

	// Unchanged is the digit of a side, content or metadata, that a step left alone.
	Unchanged = Duplicate
)

// String names the digit in words.
func (d Digit) String() string {
	names := [...]string{
		"create", "insert", "unchanged", "delete", "insert and delete", "replace",
		"insert and replace", "merge", "delete and replace", "insert, delete and replace",
	}
	if int(d) >= len(names) {
		return "digit " + strconv.Itoa(int(d))
	}
	return names[d]
}

// edits is the set of kinds of hunk found in a diff.
type edits struct{ insert, delete, replace bool }

// hunk notes one place where some items were removed and some added.
func (e *edits) hunk(removed, added int) {
	switch {
	case removed > 0 && added > 0:
		e.replace = true
	case removed > 0:
		e.delete = true
	case added > 0:
		e.insert = true
	}
}

// complete reports whether no further hunk could alter the digit.
func (e *edits) complete() bool { return e.insert && e.delete && e.replace }

func (e *edits) digit() Digit {
	var sum Digit
	if e.insert {
		sum += Insert
	}
	if e.delete {
		sum += Delete
	}
	if e.replace {
		sum += Replace
	}
	if sum == 0 {
		return Unchanged
	}
	return sum
}
