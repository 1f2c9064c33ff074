package notes

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
)

// settledBucket holds a Settled under a number that follows from the folder's path.
const settledBucket = "dna.settled"

// Settled says that a record left nothing to do in a folder. The zero value says nothing.
type Settled struct {
	Census   [4]uint64 // of the names and attributes that it held
	Position int64     // the size of the log then
	Files    int64
}

// numberOf may be two folders', whose censuses then tell them apart.
func numberOf(folder string) int64 {
	sum := sha256.Sum256([]byte(folder))
	return number(sum[:], 0)
}

// Settled returns what was last noted of a folder.
func (s *Store) Settled(folder string) (noted Settled) {
	n := numberOf(folder)
	if value, sound := bucket.Unseal(n, bucket.Get(s.tx, settledBucket, n)); sound {
		_, _ = binary.Decode(value, binary.BigEndian, &noted) // it fills all or nothing
	}
	return noted
}

// PutSettled replaces the note on a folder.
func (s *Store) PutSettled(folder string, noted Settled) error {
	if s.discard || s.Settled(folder) == noted {
		return nil
	}
	s.settled = true
	value, _ := binary.Append(nil, binary.BigEndian, noted) // it has a fixed size
	return bucket.Put(s.tx, settledBucket, numberOf(folder), bucket.Seal(numberOf(folder), value))
}

func (s *Store) damagedSettled() (count int) {
	if stored := s.tx.Bucket([]byte(settledBucket)); stored != nil {
		_ = stored.ForEach(func(key, value []byte) error {
			if len(key) != 8 {
				count++
			} else if _, sound := bucket.Unseal(number(key, 0), value); !sound {
				count++
			}
			return nil
		})
	}
	return count
}
