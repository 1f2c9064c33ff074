package provenance

import (
	"cmp"
	"context"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/change"
)

// readFiles signs each file as soon as it is clear what has happened to it. Those that
// may be renames, or damage that only other files give away, wait until all are read.
func (r *recorder) readFiles(ctx context.Context, entries []entry) error {
	err := r.ledger.readAll(ctx, entries, r.options.Progress, r.examine, func(readings []reading) error {
		if err := r.seekVanished(readings); err != nil {
			return err
		}
		readings = slices.DeleteFunc(readings, r.keepLookalike)
		if len(r.from) == 0 {
			readings = slices.DeleteFunc(readings, r.moves.hold)
		}
		return cmp.Or(r.recordFiles(ctx, r.judge(readings)), r.inspection.saveIfDue())
	})
	if err != nil {
		return err
	}
	// The first have the content of a vanished file, so they are not damaged.
	waiting := append(r.moves.held(), r.judgeLookalikes()...)
	decided, err := r.inspection.conclude(ctx)
	if err != nil {
		return err
	}
	return r.recordInBatches(ctx, append(waiting, decided...))
}

// judge returns the readings that have their verdict.
func (r *recorder) judge(readings []reading) []reading {
	decided := readings[:0]
	for _, found := range readings {
		if r.inspection.judge(&found) {
			decided = append(decided, found)
		}
	}
	return decided
}

// confirmSuspects signs the suspect files of an accepted folder if the user agrees, and else reports them.
func (r *recorder) confirmSuspects(ctx context.Context) error {
	problems := make([]Problem, len(r.suspects))
	for i, found := range r.suspects {
		problems[i] = found.heldProblem()
		r.suspects[i].confirmed = true
	}
	sortProblems(problems)
	// A pass that was overtaken is followed by another, which asks.
	if len(problems) == 0 || r.overtaken || !r.options.Confirm(problems) {
		r.result.Problems = append(r.result.Problems, problems...)
		return nil
	}
	return r.recordInBatches(ctx, r.suspects)
}

// examine reads a file unless its attributes vouch for it. It runs on many
// goroutines, and so touches neither the history nor the result.
func (r *recorder) examine(ctx context.Context, files *reader, e *entry) reading {
	if e.base != nil && len(r.from) == 0 && !r.accepts(e) && !r.describes(e.base) && e.unwritten(files) {
		return reading{entry: e}
	}
	w := want{lines: true, md5: r.options.Scheme == Paper || e.removed != nil && e.removed.Paper != nil}
	if parents := r.parents(e.base); len(parents) > 0 {
		w.extends, w.md5 = parents[0], parents[0].Paper != nil
	}
	return r.ledger.readEntry(ctx, files, e, w)
}

// accepts reports whether the user vouches for this very file.
func (r *recorder) accepts(e *entry) bool { return r.options.Accept && e.named }

// describes reports whether the user's metadata would give a version a successor,
// which must not be signed for content that nobody has looked at.
func (r *recorder) describes(v *Version) bool {
	return v.Metadata.edited(r.options.Metadata, r.options.Clear) != v.Metadata
}

// A step is a version to store, and the reading that it was drafted from.
type step struct {
	reading
	version *Version
}

func (r *recorder) recordInBatches(ctx context.Context, readings []reading) error {
	for batch := range slices.Chunk(readings, batchSize) {
		if err := r.recordFiles(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// recordFiles stores one batch of readings.
func (r *recorder) recordFiles(ctx context.Context, readings []reading) error {
	var steps []step
	for _, found := range readings {
		if r.holdBack(found) {
			continue
		}
		if v := r.draftFile(found); v != nil {
			steps = append(roomFor(steps, 1), step{found, v})
		} else if !r.signed[found.node] {
			r.result.Unchanged++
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
			added, r.signed[s.node] = append(added, s.version), true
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
	case !found.isHeld() || r.accepts(found.entry) || found.confirmed:
		return false
	case r.options.Accept && r.options.Confirm != nil && found.verdict.reason.kind() == Suspect:
		r.suspects = append(r.suspects, found)
	default:
		*problems = append(*problems, found.heldProblem())
	}
	return true
}

// isStale reports whether another recorder has signed what a step builds on.
func (r *recorder) isStale(s step) bool {
	if s.version.Event == Renamed {
		if source := s.version.Parents[0]; r.history.node(source.Path).current() != source {
			return true
		}
	}
	return s.node.current() != s.base || s.base == nil && s.node.removed() != s.removed
}

// diff gives each edit its content digit. It holds the database only to fetch
// the parents' fingerprints, a bounded amount at a time.
func (r *recorder) diff(steps []step) error {
	var edits []step
	for _, s := range steps {
		if s.version.JudgedWhole && s.lines != nil {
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

// store adds a version with the notes on its file. Where the content is the same,
// its notes are left to the inspection, which knows when a new time may be stored.
func (b *batch) store(s step) error {
	v := s.version
	if err := b.add(v, s.spot); err != nil || !s.read {
		return err
	}
	if s.base == nil || s.base.origin != v.origin || !s.holds(s.base) {
		notes := s.freshNotes()
		if v.previous() == nil {
			notes.exempt = 0
		} else if v.Event == Renamed {
			moved, _ := notesIn(b.tx).load(v.previous())
			notes.exempt = moved.exempt
		}
		if s.named && s.verdict.version == s.base {
			notes.exempt = notes.exempt.with(s.verdict.reason)
		}
		if err := b.putNotes(v, notes, fileNotes{}); err != nil {
			return err
		}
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
