package provenance

import (
	"bytes"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// rot is the content that was found corrupt. Only its time gave it away, which
// a touch or a copy replaces, so its hash is noted until the file is signed anew.
type rot struct {
	noted map[Hash]*Version // what each such content should have been
	found []reading         // in this pass, and not yet noted
}

func rotNote(found reading) []byte { return slices.Concat(found.base.Sum[:], found.hash[:]) }

func isNotedRot(tx *bolt.Tx, found reading) bool {
	return bytes.Equal(get(tx, rotBucket, found.base.origin), rotNote(found))
}

func noteRot(tx *bolt.Tx, found reading) error {
	bucket, err := tx.CreateBucketIfNotExists([]byte(rotBucket))
	if err != nil {
		return err
	}
	return bucket.Put(numberKey(found.base.origin), rotNote(found))
}

// matches reports whether signing a reading would bring corrupt content into the log.
func (r *rot) matches(found reading) bool {
	return found.read && r.noted[found.hash] != nil && (found.base == nil || found.base.Hash != found.hash)
}

func (r *recorder) loadRot() error {
	r.rot = rot{noted: map[Hash]*Version{}}
	return r.ledger.config.DB.View(func(tx *bolt.Tx) error {
		bucket := tx.Bucket([]byte(rotBucket))
		if bucket == nil {
			return nil
		}
		return bucket.ForEach(func(_, note []byte) error {
			var sum, hash Hash
			copy(hash[:], note[copy(sum[:], note):])
			if v := r.history.versions[sum]; v != nil && r.history.node(v.Path).current() == v {
				r.rot.noted[hash] = v
			}
			return nil
		})
	})
}

func (r *recorder) saveRot() error {
	if len(r.rot.found) == 0 {
		return nil
	}
	return r.ledger.config.DB.Update(func(tx *bolt.Tx) error {
		for _, found := range r.rot.found {
			if err := noteRot(tx, found); err != nil {
				return err
			}
		}
		return nil
	})
}

// corruptAs reports a file that is the corrupt form of a version.
func corruptAs(path string, of *Version) Problem {
	problem := corrupt(path)
	if path != of.Path {
		problem.Detail = fmt.Sprintf("it looks like %s, whose content changed while size and time did not; restore it, or accept this file by name", of.Path)
	}
	return problem
}

// explainDifferences tells edits from corruption. It unsettles the stamp of a
// corrupt file, so that Record reads it and does not call it unchanged.
func (v *verifier) explainDifferences() error {
	if len(v.differ) == 0 {
		return nil
	}
	var suspects []reading
	err := v.ledger.config.DB.View(func(tx *bolt.Tx) error {
		for _, found := range v.differ {
			if found.stamp = loadStamp(tx, found.base); !found.corrupt() && !isNotedRot(tx, found) {
				v.report(changed(found.entry, fmt.Sprintf("%d bytes then, %d now", found.base.Size, found.size)))
				continue
			}
			if v.report(corrupt(found.path)); !isNotedRot(tx, found) || found.corrupt() && found.stamp.settled() {
				suspects = append(suspects, found)
			}
		}
		return nil
	})
	if err == nil && len(suspects) > 0 {
		// A workspace that cannot be written must not cost the user the verdict.
		_ = v.ledger.config.DB.Update(func(tx *bolt.Tx) error { return unsettle(tx, suspects) })
	}
	return err
}

func unsettle(tx *bolt.Tx, suspects []reading) error {
	for _, found := range suspects {
		if loadStamp(tx, found.base) != found.stamp {
			continue // recorded meanwhile
		}
		if err := noteRot(tx, found); err != nil {
			return err
		}
		unsettled := stamp{found.modified, found.modified + 1}
		if err := tx.Bucket([]byte(stampsBucket)).Put(numberKey(found.base.origin), unsettled.encode(found.base)); err != nil {
			return err
		}
	}
	return nil
}
