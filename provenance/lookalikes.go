package provenance

import (
	"context"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// A look is what the file system says of a file unread. A rename keeps it.
type look struct{ size, modified int64 }

// lookalikes finds corruption that has changed its name: a new file with the
// look of a vanished one, whose content has turned up nowhere.
type lookalikes struct {
	vanished map[look][]*Version
	lost     map[Hash]bool
	held     []reading
	rotten   map[*Version]bool // the vanished files that a held one stands for
}

func (l *lookalikes) vanish(v *Version, s stamp) {
	if v.Kind == File && v.Size > 0 && s != (stamp{}) {
		key := look{v.Size, s.modified}
		l.vanished[key], l.lost[v.Hash] = append(l.vanished[key], v), true
	}
}

// guardAgainstCorruption notes the looks of what has vanished, and reads the
// named parents. It reports false if one is held, since a copy of it would be
// signed as an edit of the recorded content.
func (r *recorder) guardAgainstCorruption(ctx context.Context, s *survey) (sound bool, err error) {
	r.lookalikes = &lookalikes{vanished: map[look][]*Version{}, lost: map[Hash]bool{}, rotten: map[*Version]bool{}}
	if sound, err = r.checkParents(ctx); err != nil || len(s.gone) == 0 {
		return sound, err
	}
	return sound, r.ledger.config.DB.View(func(tx *bolt.Tx) error {
		store := notesIn(tx)
		for _, at := range s.gone {
			notes, _ := store.load(at.base)
			r.lookalikes.vanish(at.base, notes.stamp)
		}
		return nil
	})
}

func (r *recorder) checkParents(ctx context.Context) (sound bool, err error) {
	if r.options.Accept || len(r.from) == 0 { // the children are all named, so Accept vouches for them
		return true, nil
	}
	parents := make([]entry, len(r.from))
	for i, v := range r.from {
		n, onDisk := r.ledger.match(r.history, v.Path)
		parents[i] = entry{spot: spot{node: n, base: v}, path: onDisk, kind: v.Kind}
	}
	in, readings, err := r.ledger.inspectFiles(ctx, r.history, parents, nil, r.ledger.readTracked)
	if err != nil {
		return false, err
	}
	sound = true
	for _, found := range readings {
		if absent(found.err) {
			r.lookalikes.vanish(found.base, found.notes.stamp)
		} else if found.isHeld() {
			r.result.Problems, sound = append(r.result.Problems, found.heldProblem()), false
		}
	}
	return sound, in.save()
}

// holdLookalike keeps a file that may be a vanished one gone bad, and reports
// whether it did. A file that was renamed over a tracked one is among them.
func (r *recorder) holdLookalike(found reading) bool {
	l := r.lookalikes
	if !found.read || found.kind != File || found.holds(found.last()) {
		return false
	}
	if _, known := l.lost[found.hash]; known {
		l.lost[found.hash] = false
		return false
	}
	if r.accepts(found.entry) || l.vanished[look{found.size, found.modified}] == nil {
		return false
	}
	l.held = append(l.held, found)
	return true
}

// judgeLookalikes reports the corrupt ones, once every file has been read, and
// returns the others.
func (r *recorder) judgeLookalikes() (innocent []reading) {
	l := r.lookalikes
	for key, versions := range l.vanished {
		l.vanished[key] = slices.DeleteFunc(versions, func(v *Version) bool { return !l.lost[v.Hash] })
	}
	for _, found := range l.held {
		key := look{found.size, found.modified}
		sources := l.vanished[key]
		if len(sources) == 0 {
			innocent = append(innocent, found)
			continue
		}
		if !l.rotten[sources[0]] {
			for _, v := range sources {
				l.rotten[v] = true
			}
		}
		found.verdict = hold{version: sources[0], found: found.hash, reason: altered}
		r.inspection.addHold(found.verdict)
		r.result.Problems = append(r.result.Problems, found.heldProblem())
	}
	return innocent
}
