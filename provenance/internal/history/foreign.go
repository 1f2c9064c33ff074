package history

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// foreignStart is what a foreign leaf has before another signer's record: the proof that it came with.
// So our log covers both, and can hand them on.
func foreignStart(empty canon.Text, p signedlog.Proof) canon.Text {
	return p.AppendPath(p.Head.AppendTo(append(empty, foreignTag...)))
}

// foreignKey is how the index finds a foreign version.
func foreignKey(v *record.Version) int64 { return int64(binary.BigEndian.Uint32(v.Sum[:])) }

// addForeign takes in a version that belongs to no path here. Its proof was checked before we signed the leaf.
func (h *History) addForeign(leaf signedlog.Leaf, position int64) (index.Row, error) {
	r := &canon.Reader{Rest: strings.TrimPrefix(string(leaf.Text), foreignTag)}
	p := signedlog.ReadProof(r, signedlog.ReadHead(r))
	start := len(leaf.Text) - len(r.Rest)
	v, err := record.ParseVersion(leaf.Text[start:], leaf.Metadata, h.versions)
	if err != nil {
		return index.Row{}, err
	}
	if h.scratch = foreignStart(h.scratch[:0], p); !slices.Equal(h.scratch, leaf.Text[:start]) {
		return index.Row{}, record.ErrMalformed
	}
	return h.knowForeign(v, p, position), nil
}

func (h *History) knowForeign(v *record.Version, p signedlog.Proof, position int64) index.Row {
	v.Path, v.Position, v.Origin = v.Name, position, position
	h.versions[v.Sum], h.at[position], h.foreign[v] = v, v, p
	return index.Row{Class: index.Foreign, Key: foreignKey(v), Parents: positionsOf(v.Parents)}
}

// AddForeign signs another signer's version with its proof, unless the log has it. Either way the history then
// knows it. The version must have been parsed from its record and checked, and its parents added before it.
func (b *Batch) AddForeign(theirs *record.Version, p signedlog.Proof) error {
	h := b.history
	if err := h.recall(b.tx, theirs, p); err != nil || h.versions[theirs.Sum] != nil {
		return err
	}
	v := *theirs
	v.Parents = slices.Clone(theirs.Parents)
	for i, parent := range v.Parents {
		if v.Parents[i] = h.versions[parent.Sum]; v.Parents[i] == nil {
			return errors.New("a new record names a parent that does not come before it")
		}
	}
	if err := b.Begin(); err != nil {
		return err
	}
	metadata := v.MetadataText()
	h.scratch = v.AppendRecord(foreignStart(h.scratch[:0], p), sha256.Sum256(metadata))
	return b.store(h.knowForeign(&v, p, b.nextPosition()), h.scratch, metadata)
}

// recall makes a partner's version known if the log has it, in whatever scope. One that was signed here
// and has come back is where its proof says. One that an earlier delivery brought is found by its key.
func (h *History) recall(tx *bolt.Tx, v *record.Version, p signedlog.Proof) error {
	if h.selection.all || h.versions[v.Sum] != nil {
		return nil
	}
	for ; h.unread.listed < h.index.Len(); h.unread.listed++ {
		if at := h.unread.listed; h.index.Class(at) == index.Foreign && h.at[at] == nil {
			key := h.index.Row(at).Key
			h.unread.byKey[key] = append(h.unread.byKey[key], at)
		}
	}
	candidates := slices.Concat(h.unread.byKey[foreignKey(v)], h.unread.byKey[index.NoKey])
	delete(h.unread.byKey, index.NoKey) // they are all read at once
	if at, own := h.log.PositionOf(p); own && h.index.Class(at).IsVersion() {
		candidates = append(candidates, at)
	}
	if len(candidates) == 0 {
		return nil
	}
	return h.fetchAll(h.log.Reader(tx), candidates)
}

// unreadForeign are the positions of the foreign versions that a scope has passed over.
type unreadForeign struct {
	byKey  map[int64][]int64
	listed int64 // how many rows of the index were looked at
}
