package trace

import (
	"bytes"
	"cmp"
	"container/heap"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A record is all that is kept of a request.
type record struct {
	at     time.Duration // since 1970
	micros float32       // of service: exact up to 16 s, and to seven digits beyond
	class  int32         // rules allow far fewer than 65,536
	tenant scheduling.Tenant
}

// untimed is the micros of a record that has no service time. A service time of
// 0 is kept as the least float above it, so that this needs no room.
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
	sealed int      // how many of the runs have their grain
}

// A run is records in order: its first, and the rest packed. Each of those is a tag, which says
// how many bytes its fields take, and then the step in time, the service time, the class and the tenant.
type run struct {
	first  record
	rest   []byte // and then padding
	recent recentTenants
	totals *totals       // of all that it began with
	grain  time.Duration // of its file's stamps
}

// The parts of a tag.
const (
	stepSize  = 0b1111 // the bytes of the step, from 0 to 8
	hasMicros = 1 << 4
	hasClass  = 1 << 5 // one that is not 0
	newTenant = 1 << 6 // its size and its number follow, and not its slot
)

// padding lets a number of any size be read as eight bytes, with no loop.
const padding = 8

// recentTenants lets a tenant that was seen a moment ago be packed as one byte, its slot.
type recentTenants [256]scheduling.Tenant

func slotOf(tenant scheduling.Tenant) byte { return byte(tenant) }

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
		packed = recent.pack(packed, r, r.at-s.loose[i].at)
	}
	packed = append(packed, make([]byte, padding)...)
	s.runs = append(s.runs, run{first: s.loose[0], rest: bytes.Clone(packed), totals: totalsOf(s.loose)})
	s.loose, s.packed = s.loose[:0], packed
	return s.runs
}

// seal gives a grain to all that was added since the last call.
func (s *sorter) seal(grain time.Duration) {
	for s.pack(); s.sealed < len(s.runs); s.sealed++ {
		s.runs[s.sealed].grain = grain
	}
}

// records yields the run's records in order.
func (r run) records(yield func(record) bool) {
	for yield(r.first) {
		if !r.shift() {
			return
		}
	}
}

// pack appends a record that comes a step after the one before.
func (recent *recentTenants) pack(packed []byte, r record, step time.Duration) []byte {
	tag := len(packed)
	packed = appendNumber(packed, uint64(step))
	if r.micros != untimed {
		packed[tag] |= hasMicros
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(r.micros))
	}
	if r.class != 0 {
		packed[tag] |= hasClass
		packed = binary.LittleEndian.AppendUint16(packed, uint16(r.class))
	}
	slot := slotOf(r.tenant)
	if recent[slot] == r.tenant {
		return append(packed, slot)
	}
	packed[tag] |= newTenant
	recent[slot] = r.tenant
	return appendNumber(packed, uint64(r.tenant))
}

// appendNumber appends how many bytes a number needs, and then those.
func appendNumber(packed []byte, n uint64) []byte {
	size := (bits.Len64(n) + 7) / 8
	return binary.LittleEndian.AppendUint64(append(packed, byte(size)), n)[:len(packed)+1+size]
}

func cutNumber(packed []byte) (n uint64, rest []byte) {
	size := packed[0] & stepSize
	return binary.LittleEndian.Uint64(packed[1:]) & (1<<(8*size) - 1), packed[1+size:]
}

// shift drops the first record, and reports whether there was another.
func (r *run) shift() bool {
	if len(r.rest) == padding {
		return false
	}
	tag := r.rest[0]
	step, rest := cutNumber(r.rest)
	r.first = record{at: r.first.at + time.Duration(step)}
	if tag&hasMicros != 0 {
		r.first.micros, rest = math.Float32frombits(binary.LittleEndian.Uint32(rest)), rest[4:]
	}
	if tag&hasClass != 0 {
		r.first.class, rest = int32(binary.LittleEndian.Uint16(rest)), rest[2:]
	}
	if tag&newTenant == 0 {
		r.first.tenant, r.rest = r.recent[rest[0]], rest[1:]
		return true
	}
	tenant, rest := cutNumber(rest)
	r.first.tenant, r.rest = scheduling.Tenant(tenant), rest
	r.recent[slotOf(r.first.tenant)] = r.first.tenant
	return true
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

// grain returns that of the earliest record.
func (m merge) grain() time.Duration { return m[0].grain }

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

func (m merge) Len() int      { return len(m) }
func (m merge) Swap(i, j int) { m[i], m[j] = m[j], m[i] }
func (m *merge) Push(r any)   { *m = append(*m, r.(*run)) }

func (m merge) Less(i, j int) bool {
	order := compareRecords(m[i].first, m[j].first)
	return order < 0 || order == 0 && m[i].grain < m[j].grain
}

func (m *merge) Pop() any {
	last := (*m)[len(*m)-1]
	*m = (*m)[:len(*m)-1]
	return last
}
