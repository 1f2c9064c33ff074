package notes

import "github.com/trustbench/trustbench/provenance/internal/record"

// copiesBucket holds a Copy for each copy and object, and under object 0, which there never is, a Blank.
const (
	copiesBucket = "dna.copies"
	copySize     = 3*8 + 2
)

// A Copy is what is noted about a file in a copy of its folder. The zero value is none.
type Copy struct {
	Stamp
	Version int64 // the position of the version whose content the file had then
	// Failed says that the latest check did not find that content, and Held why that looks like damage.
	Failed bool
	Held   record.Reason
}

// Intact reports whether the latest check found the file to be v.
func (c Copy) Intact(v *record.Version) bool { return !c.Failed && c.Version == v.Position }

func copySlot(replica, object int64) int64 { return replica<<32 | object }

// Copy returns the note on v's object in the copy with a number.
func (s *Store) Copy(replica int64, v *record.Version) Copy {
	value := s.copies.get(copySlot(replica, v.Origin))
	if value == nil {
		return Copy{}
	}
	stamp := Stamp{number(value, 0), number(value, 1)}
	return Copy{stamp, number(value, 2), value[3*8] == 1, record.Reason(value[3*8+1])}
}

// PutCopy replaces the note on v's object in a copy.
func (s *Store) PutCopy(replica int64, v *record.Version, c Copy) {
	var failed byte
	if c.Failed {
		failed = 1
	}
	value := appendNumbers(make([]byte, 0, copySize), c.Modified, c.Read, c.Version)
	s.copies.set(copySlot(replica, v.Origin), append(value, failed, byte(c.Held)))
}

// A Blank says that a copy was made known while it was empty, and has not been seen with a file since.
// The folder's inode tells it from the empty one that its disk is mounted on. The zero value is none.
type Blank struct {
	Empty bool
	Inode uint64
}

// Blank returns the note on an empty copy.
func (s *Store) Blank(replica int64) Blank {
	value := s.copies.get(copySlot(replica, 0))
	if value == nil {
		return Blank{}
	}
	return Blank{value[8] == 1, uint64(number(value, 0))}
}

// PutBlank replaces the note on an empty copy.
func (s *Store) PutBlank(replica int64, b Blank) {
	value := appendNumbers(make([]byte, 0, copySize), int64(b.Inode))[:copySize]
	if b.Empty {
		value[8] = 1
	}
	s.copies.set(copySlot(replica, 0), value)
}
