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
// named parents. It reports false if one is corrupt, since a copy of it would be
// signed as an edit of the recorded content.
func (r *recorder) guardAgainstCorruption(ctx context.Context, s *survey) (sound bool, err error) {
	r.lookalikes = &lookalikes{vanished: map[look][]*Version{}, lost: map[Hash]bool{}, rotten: map[*Version]bool{}}
	parents, err := r.parentsToCheck(s)
	if err != nil || len(s.gone)+len(parents) == 0 {
		return true, err
	}
	err = r.ledger.config.DB.View(func(tx *bolt.Tx) error {
		for _, at := range s.gone {
			r.lookalikes.vanish(at.base, loadStamp(tx, at.base))
		}
		for i := range parents {
			parents[i].stamp = loadStamp(tx, parents[i].base)
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	sound = true
	err = r.ledger.readAll(ctx, parents, nil, examineParent, func(readings []reading) error {
		for _, found := range readings {
			if absent(found.err) {
				r.lookalikes.vanish(found.base, found.stamp)
			} else if found.corrupt() {
				r.result.Problems, sound = append(r.result.Problems, corrupt(found.path)), false
			}
		}
		return nil
	})
	return sound, err
}

// parentsToCheck returns the named parents that the pass would not read anyway.
func (r *recorder) parentsToCheck(s *survey) (parents []entry, err error) {
	if r.options.Accept { // the children are all named, so the user vouches for them
		return nil, nil
	}
	for _, path := range r.options.From {
		n, onDisk, err := r.ledger.locate(r.history, path)
		if err != nil {
			return nil, err
		}
		if !s.named[n] {
			parents = append(parents, entry{spot: spot{node: n, base: n.current()}, path: onDisk, kind: File})
		}
	}
	return parents, nil
}

// examineParent reads a file only if it looks unchanged, as a corrupt one does.
func examineParent(ctx context.Context, files *reader, e *entry) reading {
	found := reading{entry: e}
	info, err := files.lstat(e.path)
	if found.err = err; err == nil && e.looksUnchanged(info.Size(), info.ModTime().UnixNano()) {
		found.content, found.err = files.read(ctx, e, want{expect: &e.base.Hash})
		found.read = found.err == nil
	}
	return found
}

// holdLookalike keeps a file that may be a vanished one gone bad, and reports
// whether it did. A file that was renamed over a tracked one is among them.
func (r *recorder) holdLookalike(found reading) bool {
	l := r.lookalikes
	if !found.read || found.kind != File || found.base != nil && found.hash == found.base.Hash {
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
		r.result.Problems = append(r.result.Problems, corruptAs(found.path, sources[0]))
	}
	return innocent
}
