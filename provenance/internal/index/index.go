// Package index says what each leaf of the log is about, so that a command need read only the leaves
// that concern it. Start at [Table.Refresh].
//
// A Merkle proof cannot show that a leaf is absent. But the index has exactly one row for each leaf, in
// runs with a checksum, and the signed head says how many there are. So damage is an error, and hides nothing.
package index

import (
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// Bucket holds the runs by their numbers.
const Bucket = "dna.index"

const rowsPerRun = 256

// A Class is a kind of leaf. The numbers are stored.
type Class uint8

// The classes.
const (
	Opening    Class = iota // starts a key's tree
	Setting                 // one of the few that every command reads
	Attachment              // a setting that moves tracked folders
	File                    // a version of a file
	Other                   // a version of a link or a folder
	Removal                 // the version that ends an object
	Foreign                 // a version that came from a partner
	Audit                   // a verdict on its one parent
	Hold                    // holds back other content in the place of its one parent
	Check                   // tells of a pass over the files, or of a repair
	classes
)

// IsVersion reports whether the leaf is a version of the log's own.
func (c Class) IsVersion() bool { return c == File || c == Other || c == Removal }

// A Place is a folder within a tracked folder. It stays the same when that is attached elsewhere.
type Place struct {
	Folder record.ID
	Name   string // with forward slashes; ".." holds the tracked folder itself
}

// A Row is what the index knows of one leaf.
type Row struct {
	Class Class
	Place Place // the folder that holds a version
	Key   int64 // finds a version without reading it: a file's size, or the start of a foreign version's sum
	// Parents are the positions of the versions that the leaf names, and
	// Replaces those of the versions that it takes from their paths.
	Parents, Replaces []int64
}

// NoKey is the key of a foreign version that was stored without one, and so may be any.
const NoKey = 0

// Describes reports whether a stored row says what the leaf's own does.
func (r Row) Describes(other Row) bool {
	sameKey := r.Key == other.Key || r.Class == Foreign && r.Key == NoKey
	return r.Class == other.Class && r.Place == other.Place && sameKey &&
		slices.Equal(r.Parents, other.Parents) && slices.Equal(r.Replaces, other.Replaces)
}

// A Table is the rows, by position. The zero value is empty. After an error it must be thrown away.
type Table struct {
	rows   []packedRow
	places []Place // a new one wherever a row's differs from the last
	links  []int64 // each row's Replaces, and then its Parents
	stored int64   // how many of the rows are in the database
}

// packedRow holds no pointer, and so costs the collector nothing.
type packedRow struct {
	key, successor int64
	place, links   int32 // its links end where the next row's begin
	class          Class
	replaces       uint8
}

// Len is the number of rows.
func (t *Table) Len() int64 { return int64(len(t.rows)) }

// Class returns the class of the leaf at a position.
func (t *Table) Class(position int64) Class { return t.rows[position].class }

// Successor returns the position of the version that replaced one, or 0 if none has.
func (t *Table) Successor(position int64) int64 { return t.rows[position].successor }

// Row returns the row at a position, whose slices must not be modified.
func (t *Table) Row(position int64) Row {
	p := &t.rows[position]
	links := t.links[p.links:]
	if position+1 < t.Len() {
		links = t.links[p.links:t.rows[position+1].links]
	}
	return Row{p.class, t.places[p.place], p.key, links[p.replaces:], links[:p.replaces]}
}

// Append adds the row of the next leaf.
func (t *Table) Append(r Row) {
	if len(t.places) == 0 || t.places[len(t.places)-1] != r.Place {
		t.places = append(t.places, r.Place)
	}
	for _, replaced := range r.Replaces {
		t.rows[replaced].successor = t.Len()
	}
	t.rows = append(t.rows, packedRow{
		key: r.Key, place: int32(len(t.places) - 1), links: int32(len(t.links)),
		class: r.Class, replaces: uint8(len(r.Replaces)),
	})
	t.links = append(append(t.links, r.Replaces...), r.Parents...)
}

// Refresh reads the stored rows that the table lacks, of a log with so many leaves.
func (t *Table) Refresh(tx *bolt.Tx, leaves int64) error {
	t.rows = slices.Grow(t.rows, int(leaves-t.Len()))
	for t.Len() < leaves {
		run := t.Len() / rowsPerRun
		value, sound := bucket.Unseal(run, bucket.Get(tx, Bucket, run))
		if !sound || !t.decodeRun(run, value) || t.Len() != min(leaves, (run+1)*rowsPerRun) {
			return problem.Broken(problem.Forged,
				fmt.Sprintf("the index is damaged or out of date from record %d", run*rowsPerRun))
		}
	}
	t.stored = t.Len()
	return nil
}

// Flush stores the rows that have been appended.
func (t *Table) Flush(tx *bolt.Tx) error {
	for t.stored < t.Len() {
		run := t.stored / rowsPerRun
		t.stored = min(t.Len(), (run+1)*rowsPerRun)
		if err := bucket.Put(tx, Bucket, run, bucket.Seal(run, t.encodeRun(run))); err != nil {
			return err
		}
	}
	return nil
}
