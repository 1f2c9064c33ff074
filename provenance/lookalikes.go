package provenance

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// A look is something that a file keeps when it is moved. The fields that play no part are zero.
type look struct {
	name           string
	size, modified int64
	inode          uint64
}

// A resemblance is the vanished file that has a look, and why another that has it too is held.
type resemblance struct {
	to  *Version
	why record.Reason
}

// lookalikes finds damage that has changed its name: a file with a look of a
// vanished one, whose content has turned up nowhere.
type lookalikes struct {
	vanished map[look][]resemblance
	lost     map[Hash]bool
	waiting  []reading
	standIns map[*Version]*entry // the held files, by the vanished ones that they may be
}

func newLookalikes() *lookalikes {
	return &lookalikes{vanished: map[look][]resemblance{}, lost: map[Hash]bool{}, standIns: map[*Version]*entry{}}
}

// vanish notes the looks of a tracked file that is gone.
func (l *lookalikes) vanish(e *entry) {
	v, name := e.base, filepath.Base(e.base.Path)
	if v.Kind != File || v.Size == 0 {
		return
	}
	l.lost[v.Hash] = true
	add := func(key look, why record.Reason) { l.vanished[key] = append(l.vanished[key], resemblance{v, why}) }
	add(look{name: name, size: v.Size}, record.Relocated)
	if e.hold != record.NoReason {
		add(look{name: name}, e.hold)
		add(look{size: v.Size}, e.hold)
	}
	if e.notes.Stamp == (notes.Stamp{}) {
		return
	}
	for _, modified := range roundings(e.notes.Modified) {
		add(look{size: v.Size, modified: modified}, record.Altered)
		add(look{name: name, modified: modified}, record.Resized)
	}
	if number := e.notes.Inode.Number; number != 0 {
		add(look{inode: number, modified: e.notes.Modified}, record.Resized)
	}
}

// roundings returns a time, and what tar, zip or a FAT disk may make of it.
func roundings(exact int64) []int64 {
	times := []int64{exact}
	for _, tick := range []int64{int64(time.Second), notes.CoarseTick} {
		if past := exact % tick; past != 0 {
			times = append(times, exact-past, exact-past+tick)
		}
	}
	return times
}

// looksOf lists the surest first. A tracked file has its own name, so only its time can
// show that a vanished one was renamed over it.
func looksOf(found reading) []look {
	looks := []look{{size: found.Size, modified: found.Modified}, {inode: found.Inode.Number, modified: found.Modified}}
	if found.base != nil {
		return looks
	}
	name := filepath.Base(found.path)
	return append(looks, look{name: name, modified: found.Modified},
		look{size: found.Size}, look{name: name}, look{name: name, size: found.Size})
}

// found notes content that has turned up, and reports whether a vanished file had it.
func (l *lookalikes) found(content Hash) bool {
	_, known := l.lost[content]
	if known {
		l.lost[content] = false
	}
	return known
}

// keep sets a file aside for [lookalikes.judge] if it has a look of a vanished one.
func (l *lookalikes) keep(found reading) bool {
	known := func(key look) bool { return l.vanished[key] != nil }
	if len(l.vanished) == 0 || !slices.ContainsFunc(looksOf(found), known) {
		return false
	}
	l.waiting = append(l.waiting, found)
	return true
}

// judge sorts the files that were kept, once every file has been read. It goes by their
// paths, so that the order of reading has no say.
func (l *lookalikes) judge() (held, innocent []reading) {
	for key, all := range l.vanished {
		l.vanished[key] = slices.DeleteFunc(all, func(r resemblance) bool { return !l.lost[r.to.Hash] })
		slices.SortStableFunc(l.vanished[key], func(a, b resemblance) int { return byPath(a.to, b.to) })
	}
	slices.SortFunc(l.waiting, func(a, b reading) int { return strings.Compare(a.path, b.path) })
	for _, found := range l.waiting {
		looks := looksOf(found)
		i := slices.IndexFunc(looks, func(key look) bool { return len(l.vanished[key]) > 0 })
		if i < 0 {
			innocent = append(innocent, found)
			continue
		}
		alike := l.vanished[looks[i]]
		if l.standIns[alike[0].to] == nil {
			for _, r := range alike {
				l.standIns[r.to] = found.entry
			}
		}
		found.verdict = record.Hold{Version: alike[0].to, Found: found.Hash, Reason: alike[0].why}
		held = append(held, found)
	}
	return held, innocent
}

// mayBeHeld reports whether a vanished file may be one that is held under another name.
func (l *lookalikes) mayBeHeld(v *Version) bool {
	standIn := l.standIns[v]
	return standIn != nil && !standIn.confirmed
}
