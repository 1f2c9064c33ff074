package provenance

import "github.com/trustbench/trustbench/provenance/internal/scan"

// A tally counts the files that passed.
type tally struct {
	intact, recent int
	bytes          int64
}

func (t *tally) add(other tally) {
	t.intact, t.recent, t.bytes = t.intact+other.intact, t.recent+other.recent, t.bytes+other.bytes
}

func (t *tally) count(found scan.Content) { t.add(tally{intact: 1, bytes: found.Size}) }

// A tallies counts by tracked folder.
type tallies map[ID]*tally

func (t tallies) of(v *Version) *tally {
	if t[v.TrackedFolder] == nil {
		t[v.TrackedFolder] = new(tally)
	}
	return t[v.TrackedFolder]
}
