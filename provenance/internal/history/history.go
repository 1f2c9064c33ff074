// Package history replays the signed log into a tree of paths and the versions that have been at each.
// Start at [Load], which reads only the leaves that a [Scope] needs. [History.Commit] adds to the log.
//
// A leaf is lines of "name value" in a fixed order, under a tag that gives its type. A reader refuses a
// tag, line or word that it does not know, so adding one never changes the meaning of a signed leaf.
package history

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// A Database runs bbolt transactions; a *bolt.DB is one. The ledger keeps them
// short, and reads no tracked file during one.
type Database interface {
	View(func(*bolt.Tx) error) error
	Update(func(*bolt.Tx) error) error
}

// A Store is where a ledger is kept.
type Store struct {
	DB      Database
	Keys    signedlog.Keyring
	Journal signedlog.Journal
	Now     func() time.Time
	// DryRun keeps all that is committed in memory. The store is only read, and no key is made.
	DryRun bool
}

// A History is what the log says of a scope. Of other paths it may know a part or nothing. It is not safe
// for concurrent use. Once a call has failed, it may hold leaves that no head covers, and all later calls fail.
type History struct {
	store     Store
	log       *signedlog.Log
	index     *index.Table
	selection selection
	next      int64 // the first position that has been neither replayed nor passed over
	horizon   int64 // the size of the log when it was first read
	failure   error
	scratch   canon.Text // for a leaf that is being written or compared

	tops     map[string]*Node    // "/", a volume, or a sandbox's "."
	folders  map[record.ID]*Node // where each tracked folder is
	replicas []*Replica          // with those that were forgotten, which checks still name
	freezes  map[*Node]bool      // whether a folder is frozen, for those that a leaf speaks of

	versions      map[record.Hash]*record.Version
	at            []*record.Version        // by position
	ancestors     map[*record.Version]bool // the versions that are known only as parents, and are at no node
	foreign       map[*record.Version]signedlog.Proof
	unread        unreadForeign
	audits        map[record.ID]*record.Audit // the latest of each object
	holds         map[*record.Version]record.Hold
	replacedHolds map[*record.Version][]record.Hold // see [History.holdsOn]
	trust         []signedlog.Signer                // in the order of their leaves; one without a name was withdrawn
}

func newHistory(store Store, scope Scope) *History {
	return &History{
		store: store, log: signedlog.New(store.Keys, store.Journal), index: new(index.Table),
		selection: selection{area: newArea(scope)},
		tops:      map[string]*Node{}, folders: map[record.ID]*Node{},
		versions: map[record.Hash]*record.Version{}, ancestors: map[*record.Version]bool{},
		foreign: map[*record.Version]signedlog.Proof{}, audits: map[record.ID]*record.Audit{},
		holds: map[*record.Version]record.Hold{}, freezes: map[*Node]bool{},
		replacedHolds: map[*record.Version][]record.Hold{}, unread: unreadForeign{byKey: map[int64][]int64{}},
	}
}

// Empty returns a history of no ledger, to which nothing can be added.
func Empty() *History { return newHistory(Store{}, Scope{All: true}) }

// leavesPerView bounds a transaction of Load. Between two, writers get
// their turn and the pages that were read are unmapped.
const leavesPerView = 10_000

// Load reads the leaves that a scope needs, and checks each against a signed head. Without an
// index, as in format 1, that is all of them. With [Scope.All] it also checks the index.
func Load(ctx context.Context, store Store, scope Scope) (h *History, err error) {
	h = newHistory(store, scope)
	for more := true; more && err == nil; more = h.next < h.log.Size() {
		if err = ctx.Err(); err == nil {
			err = store.DB.View(func(tx *bolt.Tx) error { return h.catchUp(tx, leavesPerView) })
		}
	}
	return h, err
}

// View calls look in a transaction, once the history has taken in what others have added.
func (h *History) View(look func(*bolt.Tx) error) error {
	if h.failure != nil {
		return h.failure
	}
	return h.store.DB.View(func(tx *bolt.Tx) error {
		if h.failure = h.catchUp(tx, math.MaxInt); h.failure != nil {
			return h.failure
		}
		return look(tx)
	})
}

// catchUp replays up to limit of the leaves that the history needs and has not seen.
func (h *History) catchUp(tx *bolt.Tx, limit int) error {
	if h.log.Diverged() {
		return nil
	}
	if err := h.log.Refresh(tx); err != nil {
		return err
	}
	indexed := bucket.Exists(tx, index.Bucket)
	if indexed {
		if err := h.index.Refresh(tx, h.log.Size()); err != nil {
			return err
		}
	}
	leaves := h.log.Reader(tx)
	if h.next == 0 {
		h.horizon = h.log.Size()
		h.selection.all = h.selection.all || !indexed && h.horizon > 0 || bucket.Exists(tx, holdsBucket1)
		if err := h.foreseeMoves(leaves); err != nil {
			return err
		}
	}
	h.at = append(h.at, make([]*record.Version, h.log.Size()-int64(len(h.at)))...)
	for ; h.next < h.log.Size() && limit > 0; h.next++ {
		if h.next < h.index.Len() && !h.wants(h.next) {
			continue
		}
		if err := h.take(leaves, h.next); err != nil {
			return err
		}
		limit--
	}
	if h.next == h.log.Size() {
		h.readFormat1Holds(tx)
	}
	return nil
}

// take replays a leaf after its parents. A history of everything derives its row, and so checks the index.
func (h *History) take(leaves *signedlog.Reader, position int64) error {
	indexed := position < h.index.Len()
	if indexed {
		if err := h.fetchAll(leaves, h.index.Row(position).Parents); err != nil {
			return err
		}
	}
	row, err := h.replay(leaves, position)
	switch {
	case err != nil:
		return err
	case !indexed:
		h.index.Append(row)
	case h.selection.all && !h.index.Row(position).Describes(row):
		return wrongRow(position)
	}
	return nil
}

func wrongRow(position int64) error {
	return problem.Broken(problem.Forged, fmt.Sprintf("the index is wrong about record %d", position))
}

// Widen returns a history that knows all beneath some folders: this one if it does, and otherwise another.
func (h *History) Widen(ctx context.Context, folders []string) (*History, error) {
	if !slices.ContainsFunc(folders, func(folder string) bool { return !h.selection.holdsTree(folder) }) {
		return h, nil
	}
	return Load(ctx, h.store, Scope{Trees: folders})
}

// Log returns the signed log as far as it has been read.
func (h *History) Log() *signedlog.Log { return h.log }

// Version returns the version with this sum if it is known, and otherwise nil.
func (h *History) Version(sum record.Hash) *record.Version { return h.versions[sum] }

// Folder returns where a tracked folder is.
func (h *History) Folder(id record.ID) *Node { return h.folders[id] }

// Folders yields every tracked folder, in no fixed order.
func (h *History) Folders() iter.Seq2[record.ID, *Node] { return maps.All(h.folders) }

// Audit returns the latest audit of an object in the scope, or nil.
func (h *History) Audit(object record.ID) *record.Audit { return h.audits[object] }

// Prove returns the proof of a known version, from the log of its own signer.
func (h *History) Prove(v *record.Version) signedlog.Proof {
	if p, foreign := h.foreign[v]; foreign {
		return p
	}
	return h.log.Prove(v.Position)
}

// Locate is [History.Prove] without the path, which takes most of the work.
func (h *History) Locate(v *record.Version) (head signedlog.Head, index int64) {
	if p, foreign := h.foreign[v]; foreign {
		return p.Head, p.Index()
	}
	return h.log.Locate(v.Position)
}

// TracksFiles reports whether a file was ever recorded, in the scope or beyond it.
func (h *History) TracksFiles() bool {
	for position := range h.index.Len() {
		if h.index.Class(position) == index.File {
			return true
		}
	}
	return false
}

// FilesOfSize returns the latest version of every tracked file that has one of the sizes, in the scope or beyond it.
func (h *History) FilesOfSize(ctx context.Context, sizes map[int64]bool) (files []*record.Version, err error) {
	err = h.View(func(tx *bolt.Tx) error {
		leaves := h.log.Reader(tx)
		for position := range h.index.Len() {
			latest := h.index.Class(position) == index.File && h.index.Successor(position) == 0
			if !latest || !sizes[h.index.Row(position).Key] {
				continue
			}
			if err := cmp.Or(ctx.Err(), h.fetch(leaves, position)); err != nil {
				return err
			}
			files = append(files, h.at[position])
		}
		return nil
	})
	return files, err
}
