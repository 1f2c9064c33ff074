package trace

import (
	"bytes"
	"cmp"
	"container/heap"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A record is all that is kept of a request.
type record struct {
	at     time.Duration // since 1970
	micros float32       // of service: exact up to 16 s, and to seven digits beyond
	class  int32
	tenant scheduling.Tenant
}

// untimed is the micros of a record that has no service time. A service time of
// 0 is kept as the least float above it, so that this packs into one byte.
const untimed = 0

// exactService is the time below which a record has it to the microsecond.
const exactService = 16 * time.Second

func toMicros(service time.Duration) float32 {
	return max(float32(float64(service)/float64(time.Microsecond)), math.SmallestNonzeroFloat32)
}

func fromMicros(micros float32) time.Duration {
	return time.Duration(float64(micros)*float64(time.Microsecond) + 0.5)
}

// compareRecords is a total order, so that the order of the lines leaves no mark.
func compareRecords(a, b record) int {
	switch {
	case a.at != b.at:
		return cmp.Compare(a.at, b.at)
	case a.class != b.class:
		return cmp.Compare(a.class, b.class)
	case a.micros != b.micros:
		return cmp.Compare(a.micros, b.micros)
	}
	return cmp.Compare(a.tenant, b.tenant)
}

// runLength is how many records are sorted at a time.
const runLength = 1 << 16

// A sorter takes records in any order. The last line of a file may be its first
// request, so something of each must be kept: a sorter sorts them in runs, in
// which a time is a short step from the one before and packs into a few bytes.
type sorter struct {
	runs   []run
	loose  []record // in no run yet
	packed []byte   // room to pack them in
}

// A run is records in order: its first, and the rest packed as varints.
type run struct {
	first  record
	rest   []byte
	recent recentTenants
}

// recentTenants lets a tenant that was seen a moment ago be packed as one byte,
// its slot. Any other is the byte newTenant, and then its number.
type recentTenants [newTenant]scheduling.Tenant

const newTenant = 255

func slotOf(tenant scheduling.Tenant) byte { return byte(tenant % newTenant) }

func (s *sorter) add(r record) {
	if s.loose = append(s.loose, r); len(s.loose) == runLength {
		s.pack()
	}
}

// pack makes a run of the loose records, and returns all runs.
func (s *sorter) pack() []run {
	if len(s.loose) == 0 {
		return s.runs
	}
	slices.SortFunc(s.loose, compareRecords)
	var recent recentTenants
	packed := s.packed[:0]
	for i, r := range s.loose[1:] {
		packed = binary.AppendUvarint(packed, uint64(r.at-s.loose[i].at))
		packed = binary.AppendUvarint(packed, uint64(r.class))
		packed = binary.AppendUvarint(packed, uint64(math.Float32bits(r.micros)))
		if slot := slotOf(r.tenant); recent[slot] == r.tenant {
			packed = append(packed, slot)
		} else {
			recent[slot] = r.tenant
			packed = binary.AppendUvarint(append(packed, newTenant), uint64(r.tenant))
		}
	}
	s.runs = append(s.runs, run{first: s.loose[0], rest: bytes.Clone(packed)})
	s.loose, s.packed = s.loose[:0], packed
	return s.runs
}

// shift drops the first record, and reports whether there was another.
func (r *run) shift() bool {
	if len(r.rest) == 0 {
		return false
	}
	r.first.at += time.Duration(r.number())
	r.first.class = int32(r.number())
	r.first.micros = math.Float32frombits(uint32(r.number()))
	slot := r.rest[0]
	if r.rest = r.rest[1:]; slot == newTenant {
		tenant := scheduling.Tenant(r.number())
		slot = slotOf(tenant)
		r.recent[slot] = tenant
	}
	r.first.tenant = r.recent[slot]
	return true
}

func (r *run) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	r.rest = r.rest[size:]
	return n
}

// A merge gives the records of many runs in order. It is a [heap.Interface].
type merge []*run

func newMerge(runs []run) *merge {
	m := make(merge, len(runs))
	for i, r := range runs {
		m[i] = &r // a copy, so that the runs can be merged again
	}
	heap.Init(&m)
	return &m
}

// peek returns the earliest record. The merge must not be empty.
func (m merge) peek() record { return m[0].first }

// take removes and returns the earliest record.
func (m *merge) take() record {
	earliest := m.peek()
	if (*m)[0].shift() {
		heap.Fix(m, 0)
	} else {
		heap.Pop(m)
	}
	return earliest
}

func (m merge) Len() int           { return len(m) }
func (m merge) Less(i, j int) bool { return compareRecords(m[i].first, m[j].first) < 0 }
func (m merge) Swap(i, j int)      { m[i], m[j] = m[j], m[i] }
func (m *merge) Push(r any)        { *m = append(*m, r.(*run)) }

func (m *merge) Pop() any {
	last := (*m)[len(*m)-1]
	*m = (*m)[:len(*m)-1]
	return last
}
