package history

import (
	"cmp"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// stands reports whether a version is the latest of its object, or is followed only by its removal.
func (h *History) stands(position int64) bool {
	next := h.index.Successor(position)
	return next == 0 || h.index.Class(next) == index.Removal && h.index.Successor(next) == 0
}

// Holds returns those that have not lapsed, in the scope or beyond it, oldest version first.
func (h *History) Holds() (holds []record.Hold) {
	for v := range h.holds {
		if h.stands(v.Position) {
			holds = append(holds, h.holdsOn(v)...)
		}
	}
	slices.SortStableFunc(holds, func(a, b record.Hold) int {
		return cmp.Compare(a.Version.Position, b.Version.Position)
	})
	return holds
}

// IsHeld reports whether a current version has a hold that is not lifted.
func (h *History) IsHeld(v *record.Version) bool {
	hold, held := h.holds[v]
	return held && !hold.Lifted
}

// holdsOn returns a hold for each content that was found in a version's place. All but the last are lifted.
func (h *History) holdsOn(v *record.Version) []record.Hold {
	last, held := h.holds[v]
	if !held {
		return nil
	}
	return append(slices.Clone(h.replacedHolds[v]), last)
}

// FirstDamage returns the first content that was found in a version's place and held, or the zero hash.
func (h *History) FirstDamage(v *record.Version) record.Hash {
	for _, hold := range h.holdsOn(v) {
		if hold.Reason != record.Conflicting && hold.Found != (record.Hash{}) {
			return hold.Found
		}
	}
	return record.Hash{}
}

// HeldFor returns why a content was held in a version's place, if it ever was taken for damage.
func (h *History) HeldFor(v *record.Version, content record.Hash) record.Reason {
	for _, hold := range h.holdsOn(v) {
		if hold.Reason != record.Conflicting && hold.Found == content {
			return hold.Reason
		}
	}
	return record.NoReason
}

func (h *History) addHold(text string) (index.Row, error) {
	hold, err := record.ParseHold(text, h.versions)
	if err != nil {
		return index.Row{}, err
	}
	// What was found before stays refused, or a second damaged file would set the first one free.
	earlier := slices.DeleteFunc(h.holdsOn(hold.Version), func(old record.Hold) bool { return old.Found == hold.Found })
	for i := range earlier {
		earlier[i].Lifted = true
	}
	h.holds[hold.Version], h.replacedHolds[hold.Version] = hold, earlier
	return index.Row{Class: index.Hold, Parents: []int64{hold.Version.Position}}, nil
}

// Hold signs a hold, unless it is in force already or has lapsed. Its version may be another history's.
func (b *Batch) Hold(hold record.Hold) error {
	h, position := b.history, hold.Version.Position
	if !h.stands(position) {
		return nil
	}
	if err := h.fetch(h.log.Reader(b.tx), position); err != nil {
		return err
	}
	if hold.Version = h.at[position]; h.holds[hold.Version] == hold {
		return nil
	}
	return b.Append(hold.Record())
}

// CarryHolds signs again the holds that lapsed as a version renamed its object. If
// the file was found intact under its new name, they are lifted.
func (b *Batch) CarryHolds(renamed *record.Version, intact bool) error {
	for _, hold := range b.history.holdsOn(renamed.Previous()) {
		hold.Version, hold.Lifted = renamed, hold.Lifted || intact
		if err := b.Append(hold.Record()); err != nil {
			return err
		}
	}
	return nil
}

// holdsBucket1 is where format 1 kept its holds, unsigned: the sum of the version
// and the hash of what was found, and perhaps the reason and whether it is lifted.
const holdsBucket1 = "dna.rot"

// readFormat1Holds needs a history of everything, since those holds are in no index.
func (h *History) readFormat1Holds(tx *bolt.Tx) {
	stored := tx.Bucket([]byte(holdsBucket1))
	if stored == nil {
		return
	}
	_ = stored.ForEach(func(_, value []byte) error {
		var sum record.Hash
		hold := record.Hold{Reason: record.Altered}
		value = value[copy(sum[:], value):]
		value = value[copy(hold.Found[:], value):]
		if len(value) == 2 && record.Reason(value[0]).Known() {
			hold.Reason, hold.Lifted = record.Reason(value[0]), value[1] == 1
		}
		hold.Version = h.versions[sum]
		if _, foreign := h.foreign[hold.Version]; hold.Version != nil && !foreign {
			h.holds[hold.Version] = hold
		}
		return nil
	})
}

// signFormat1Holds makes leaves of them.
func (b *Batch) signFormat1Holds() error {
	if !bucket.Exists(b.tx, holdsBucket1) {
		return nil
	}
	for _, hold := range b.history.Holds() {
		if err := b.append(hold.Record()); err != nil {
			return err
		}
	}
	return bucket.Drop(b.tx, holdsBucket1)
}
