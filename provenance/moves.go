package provenance

import (
	"slices"
	"strings"
)

// moves knows which contents have vanished, to find them under new names.
type moves struct {
	sizes    map[int64]bool
	gone     map[Hash][]spot
	arrivals map[Hash][]reading
}

func newMoves(gone []spot) *moves {
	m := &moves{map[int64]bool{}, map[Hash][]spot{}, map[Hash][]reading{}}
	for _, at := range gone {
		if at.base.Kind == File && at.base.Size > 0 {
			m.sizes[at.base.Size] = true
			m.gone[at.base.Hash] = append(m.gone[at.base.Hash], at)
		}
	}
	return m
}

// hold keeps a new file that may be a vanished one, and reports whether it did.
func (m *moves) hold(r reading) bool {
	if r.base != nil || r.kind != File || !r.read || len(m.gone[r.Hash]) != 1 {
		return false
	}
	m.arrivals[r.Hash] = append(m.arrivals[r.Hash], r)
	return true
}

// held returns, once every file has been read, the ones that were kept.
func (m *moves) held() []reading {
	var all []reading
	for _, arrivals := range m.arrivals {
		all = append(all, arrivals...)
	}
	slices.SortFunc(all, func(a, b reading) int { return strings.Compare(a.path, b.path) })
	return all
}

// source returns the last version of the file that r was moved from, or nil. It
// takes exactly one vanished and one new file with the same content.
func (m *moves) source(r reading) *Version {
	if arrivals := m.arrivals[r.Hash]; len(arrivals) == 1 && arrivals[0].entry == r.entry {
		return m.gone[r.Hash][0].base
	}
	return nil
}

// moved reports whether a vanished file was found under a new name.
func (m *moves) moved(at spot) bool {
	return len(m.arrivals[at.base.Hash]) == 1 && m.gone[at.base.Hash][0] == at
}
