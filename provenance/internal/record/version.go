// Package record is what the ledger signs, as values and as canonical text: a [Version], an [Audit] and a [Hold].
// It knows no log and no disk.
//
// A version names its tracked folder by an id and its parents by the SHA-256 of their records. A record
// therefore holds no absolute path and no position in a log, and means the same on any machine.
package record

import (
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/trustbench/trustbench/provenance/change"
)

// A Hash is a SHA-256 sum.
type Hash [sha256.Size]byte

// String returns the hash in lower-case hex.
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// An ID names an object or a tracked folder, for which it is random, or a
// signer, for which it is the fingerprint of the public key.
type ID [16]byte

// String returns the id in lower-case hex.
func (id ID) String() string { return hex.EncodeToString(id[:]) }

// A Scheme is a way to compute DNA. A chain keeps the one it began with.
type Scheme string

// The two schemes.
const (
	Signed Scheme = "signed" // the SHA-256 of a record in a signed log
	Paper  Scheme = "paper"  // the paper's, which anyone can forge
)

// A Kind says what an object's content is.
type Kind string

// The kinds of object.
const (
	File   Kind = "file"   // its bytes
	Link   Kind = "link"   // the target of a symbolic link, which is not followed
	Folder Kind = "folder" // a line "kind hash name" for each child, sorted by name
)

// An Event says how a version came from its parents.
type Event string

// The events.
const (
	Created    Event = "create"    // no parent
	Edited     Event = "edit"      // the same object, with other content or metadata
	Renamed    Event = "rename"    // the same object at another path
	Received   Event = "receive"   // a new object here, whose parent came in a sidecar
	Removed    Event = "remove"    // the object's last version, which has no content
	Duplicated Event = "duplicate" // a new object with its parent's content
	Derived    Event = "derive"    // a new object whose content differs from its parent's
	Extracted  Event = "extract"   // a new object that is a range of its parent's lines
	Merged     Event = "merge"     // several parents
)

// A Version is one step in the life of an object. Versions are shared, and
// must not be modified.
type Version struct {
	// Sum is the SHA-256 of [Version.Record]. Under the signed scheme it is the DNA.
	Sum Hash
	// Path is where the object was, as the file system resolves it. Of a partner's version it is only Name.
	Path string

	Object        ID
	TrackedFolder ID
	Kind          Kind
	Event         Event
	ContentDigit  change.Digit
	MetadataDigit change.Digit
	Inferred      bool // the parent was found by its equal content, not named by the user
	JudgedWhole   bool // the content digit comes from no diff of lines
	Size          int64
	Hash          Hash // of the content
	// Name is the path within the tracked folder, with forward slashes. The
	// metadata hash covers it and Metadata.
	Name     string
	Metadata Metadata
	Parents  []*Version
	Time     time.Time // the signer's claim
	Signer   ID
	Paper    *PaperDNA // nil under the signed scheme

	// Position is the version's place among all records of its ledger, and Origin that of the object's first version.
	Position, Origin int64
}

// PaperDNA is what a version carries under the paper's scheme.
type PaperDNA struct{ MD5, DNA [md5.Size]byte }

// Scheme returns the scheme of the version's chain.
func (v *Version) Scheme() Scheme {
	if v.Paper != nil {
		return Paper
	}
	return Signed
}

// DNA returns the version's DNA under its scheme, in lower-case hex.
func (v *Version) DNA() string {
	if v.Paper != nil {
		return hex.EncodeToString(v.Paper.DNA[:])
	}
	return v.Sum.String()
}

// Numbers returns CVersion and MVersion: a digit for each step along the first
// parents. It takes time in the chain's length; [Version.Chain] numbers a whole
// chain at once.
func (v *Version) Numbers() (cversion, mversion string) {
	steps := 0
	for at := v; at != nil; at = at.FirstParent() {
		steps++
	}
	content, metadata := make([]byte, steps), make([]byte, steps)
	for at := v; at != nil; at = at.FirstParent() {
		steps--
		content[steps], metadata[steps] = '0'+byte(at.ContentDigit), '0'+byte(at.MetadataDigit)
	}
	return string(content), string(metadata)
}

// Returns reports whether v is the step with which an object came back after its removal.
func (v *Version) Returns() bool { return len(v.Parents) == 1 && v.Parents[0].Event == Removed }

// FirstParent returns the parent whose numbers v extends, or nil.
func (v *Version) FirstParent() *Version {
	if len(v.Parents) == 0 {
		return nil
	}
	return v.Parents[0]
}

// Previous returns the version of the same object that v supersedes, if any.
func (v *Version) Previous() *Version {
	for _, parent := range v.Parents {
		if parent.Object == v.Object {
			return parent
		}
	}
	return nil
}

// ParentsFirst returns v's ancestors and then v, in an order that depends on
// their records alone.
func (v *Version) ParentsFirst() (order []*Version) {
	seen := map[*Version]bool{}
	var visit func(*Version)
	visit = func(v *Version) {
		if !seen[v] {
			seen[v] = true
			for _, parent := range v.Parents {
				visit(parent)
			}
			order = append(order, v)
		}
	}
	visit(v)
	return order
}
