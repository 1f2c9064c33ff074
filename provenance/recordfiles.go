package provenance

import (
	"context"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/change"
)

// examine reads a file unless its size and time vouch for it. It runs on many
// goroutines, and so touches neither the history nor the result.
func (r *recorder) examine(ctx context.Context, files *reader, e *entry) reading {
	found := reading{entry: e, at: r.ledger.config.Now().UnixNano()}
	if e.stamp.settled() && len(r.from) == 0 && !r.accepts(e) && !r.describes(e.base) {
		info, err := files.lstat(e.path)
		if err == nil && e.looksUnchanged(info.Size(), info.ModTime().UnixNano()) {
			return found
		}
	}
	w := want{lines: true, md5: r.options.Scheme == Paper}
	if parents := r.parents(e.base); len(parents) > 0 {
		w.extends, w.md5 = parents[0], parents[0].Paper != nil
	}
	found.content, found.err = files.read(ctx, e, w)
	found.read = found.err == nil
	return found
}

// accepts reports whether the user vouches for this very file.
func (r *recorder) accepts(e *entry) bool { return r.options.Accept && e.named }

// describes reports whether the user's metadata would give a version a successor,
// which must not be signed for content that nobody has looked at.
func (r *recorder) describes(v *Version) bool {
	return v.Metadata.edited(r.options.Metadata, r.options.Clear) != v.Metadata
}

// looksUnchanged reports whether a file has the size and time it was recorded with.
func (e *entry) looksUnchanged(size, modified int64) bool {
	return e.stamp != stamp{} && e.kind == File && e.base.Kind == File &&
		size == e.base.Size && modified == e.stamp.modified
}

// corrupt reports whether the content changed behind the file system's back.
func (r reading) corrupt() bool {
	return r.read && r.looksUnchanged(r.size, r.modified) && r.hash != r.base.Hash
}

// A step is what is to be stored for one file.
type step struct {
	reading
	version *Version // nil if only the stamp is new
}

// recordFiles stores one batch of readings.
func (r *recorder) recordFiles(ctx context.Context, readings []reading) error {
	steps := make([]step, 0, len(readings))
	for _, found := range readings {
		if r.holdBack(found) {
			continue
		}
		s := step{found, r.draftFile(found)}
		if s.version == nil && !r.signed[found.node] {
			r.result.Unchanged++
		}
		if s.version != nil || found.read && found.kind == File {
			steps = append(steps, s)
		}
	}
	if len(steps) == 0 {
		return nil
	}
	if err := r.diff(steps); err != nil {
		return err
	}
	return r.commit(ctx, func(b *batch) (added []*Version, err error) {
		for _, s := range steps {
			if r.isStale(s) {
				r.overtaken = true
				continue
			}
			if err := b.store(s); err != nil {
				return nil, err
			}
			if s.version != nil {
				added, r.signed[s.node] = append(added, s.version), true
			}
		}
		return added, nil
	})
}

// holdBack reports a reading that must not be signed.
func (r *recorder) holdBack(found reading) bool {
	switch problems := &r.result.Problems; {
	case absent(found.err) && found.base == nil:
		r.result.Skipped++
	case absent(found.err):
		*problems = append(*problems, missing(found.path))
	case found.err != nil:
		*problems = append(*problems, unreadable(found.path, found.err))
	case found.corrupt() && !r.accepts(found.entry):
		*problems = append(*problems, corrupt(found.path))
		r.rot.found = append(r.rot.found, found)
	case r.rot.matches(found) && !r.accepts(found.entry):
		*problems = append(*problems, corruptAs(found.path, r.rot.noted[found.hash]))
	default:
		return false
	}
	return true
}

// isStale reports whether another recorder has signed what a step builds on.
func (r *recorder) isStale(s step) bool {
	if s.version != nil && s.version.Event == Renamed {
		if source := s.version.Parents[0]; r.history.node(source.Path).current() != source {
			return true
		}
	}
	return s.node.current() != s.base
}

// diff gives each edit its content digit. It holds the database only to fetch
// the parents' fingerprints, a bounded amount at a time.
func (r *recorder) diff(steps []step) error {
	var edits []step
	for _, s := range steps {
		if s.version != nil && s.version.JudgedWhole && s.lines != nil {
			edits = append(edits, s)
		}
	}
	for len(edits) > 0 {
		var before []change.Lines
		err := r.ledger.config.DB.View(func(tx *bolt.Tx) error {
			for size := 0; len(before) < len(edits) && size < batchBytes; {
				lines := loadLines(tx, edits[len(before)].version.Parents[0])
				before, size = append(before, lines), size+len(lines)
			}
			return nil
		})
		if err != nil {
			return err
		}
		for i, lines := range before {
			if lines != nil {
				judgeByLines(edits[i].version, lines, edits[i].content)
			}
		}
		edits = edits[len(before):]
	}
	return nil
}

func (b *batch) store(s step) error {
	v := s.base
	if s.version != nil {
		v = s.version
		if err := b.add(v, s.spot); err != nil {
			return err
		}
	}
	if !s.read {
		return nil
	}
	if err := b.put(stampsBucket, v.origin, stamp{s.modified, s.at}.encode(v)); err != nil || s.version == nil {
		return err
	}
	return b.putLines(v, s.lines)
}

// recordGone reports what is missing, or signs its removal if that is accepted.
func (r *recorder) recordGone(ctx context.Context, gone []spot) error {
	if !r.options.Accept {
		for _, at := range gone {
			r.result.Problems = append(r.result.Problems, missing(at.node.path))
		}
		return nil
	}
	for spots := range slices.Chunk(gone, batchSize) {
		err := r.commit(ctx, func(b *batch) (added []*Version, err error) {
			for _, at := range spots {
				if at.node.current() != at.base {
					continue // another recorder has seen it since
				}
				v := r.draftRemoval(at.base)
				if err := b.add(v, at); err != nil {
					return nil, err
				}
				if err := b.putLines(v, nil); err != nil {
					return nil, err
				}
				added, r.signed[at.node] = append(added, v), true
			}
			return added, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
