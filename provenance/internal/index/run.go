package index

import (
	"encoding/binary"
)

// A run is its rows in order. Each starts with a byte that holds its class and says which parts follow.
// Numbers are varints, and a link is the distance back to its position.
const (
	hasPlace  = 1 << 7 // the tracked folder's id, and the name with its length; if not, the place of the row before
	hasLinks  = 1 << 6 // the count of Replaces and each of them, and then the same for Parents
	classBits = hasLinks - 1
)

func (t *Table) encodeRun(run int64) (b []byte) {
	var place Place
	for position := run * rowsPerRun; position < min(t.Len(), (run+1)*rowsPerRun); position++ {
		r, start := t.Row(position), len(b)
		b = append(b, byte(r.Class))
		if r.Place != place {
			b[start] |= hasPlace
			b = append(b, r.Place.Folder[:]...)
			b = append(binary.AppendUvarint(b, uint64(len(r.Place.Name))), r.Place.Name...)
			place = r.Place
		}
		if len(r.Replaces)+len(r.Parents) > 0 {
			b[start] |= hasLinks
			b = appendLinks(appendLinks(b, position, r.Replaces), position, r.Parents)
		}
		b = binary.AppendUvarint(b, uint64(r.Key))
	}
	return b
}

func appendLinks(b []byte, from int64, links []int64) []byte {
	b = binary.AppendUvarint(b, uint64(len(links)))
	for _, link := range links {
		b = binary.AppendUvarint(b, uint64(from-link))
	}
	return b
}

// decodeRun appends the rows of a run that the table lacks, and reports whether the run is well formed.
func (t *Table) decodeRun(run int64, b []byte) bool {
	d, r := decoder{rest: b}, Row{}
	for position := run * rowsPerRun; len(d.rest) > 0; position++ {
		parts := d.bytes(1)[0]
		r.Class, r.Replaces, r.Parents = Class(parts&classBits), r.Replaces[:0], r.Parents[:0]
		if parts&hasPlace != 0 {
			copy(r.Place.Folder[:], d.bytes(uint64(len(r.Place.Folder))))
			r.Place.Name = string(d.bytes(d.number()))
		}
		if parts&hasLinks != 0 {
			r.Replaces = d.links(r.Replaces, position)
			r.Parents = d.links(r.Parents, position)
		}
		r.Key = int64(d.number())
		needsParent := r.Class == Audit || r.Class == Hold
		if d.failed || r.Class >= classes || len(r.Replaces) > 2 || needsParent && len(r.Parents) != 1 {
			return false
		}
		if position == t.Len() {
			t.Append(r)
		}
	}
	return true
}

// A decoder gives zeros once it has failed.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) fail() { d.rest, d.failed = nil, true }

func (d *decoder) bytes(count uint64) (b []byte) {
	if count > uint64(len(d.rest)) {
		d.fail()
		return nil
	}
	b, d.rest = d.rest[:count], d.rest[count:]
	return b
}

func (d *decoder) number() uint64 {
	n, length := binary.Uvarint(d.rest)
	if length <= 0 {
		d.fail()
		return 0
	}
	d.rest = d.rest[length:]
	return n
}

func (d *decoder) links(links []int64, from int64) []int64 {
	for count := d.number(); count > 0 && !d.failed; count-- {
		back := d.number()
		if back < 1 || back > uint64(from) {
			d.fail()
		}
		links = append(links, from-int64(back))
	}
	return links
}
