package provenance

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/scan"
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
			readings = slices.DeleteFunc(readings, func(found reading) bool {
				return (!found.frozen || r.accepts(found.entry)) && r.moves.hold(found)
			})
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
func (r *recorder) examine(ctx context.Context, files *scan.Reader, e *entry) reading {
	if e.base != nil && len(r.from) == 0 && !r.accepts(e) && !r.describes(e.base) && e.unwritten(files) {
		return reading{entry: e}
	}
	w := scan.Want{Lines: true, MD5: r.options.Scheme == Paper || e.removed != nil && e.removed.Paper != nil}
	if parents := r.parents(e.base); len(parents) > 0 {
		w.Extends, w.MD5 = parents[0], parents[0].Paper != nil
	}
	return r.ledger.readEntry(ctx, files, e, w)
}

// accepts reports whether the user vouches for this very file.
func (r *recorder) accepts(e *entry) bool { return r.options.Accept && e.named }

// describes reports whether the user's metadata would give a version a successor,
// which must not be signed for content that nobody has looked at.
func (r *recorder) describes(v *Version) bool {
	return v.Metadata.Edited(r.options.Metadata, r.options.Clear) != v.Metadata
}

// A step is a version to store, and the reading that it was drafted from.
type step struct {
	reading
	version *Version
}

// difference reports a step that is left unsigned.
func (s step) difference() Problem {
	switch {
	case s.version.Event == Renamed:
		return moved(s.path, s.version.Parents[0].Path)
	case s.base == nil:
		return neverRecorded(s.path)
	}
	return changed(s.entry, fmt.Sprintf("%d bytes then, %d now", s.base.Size, s.Size))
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
		switch v := r.draftFile(found); {
		case v != nil && r.options.approves(found.node.Path, v.Hash):
			steps = append(scan.RoomFor(steps, 1), step{found, v})
		case v != nil && (found.base == nil || found.read && !found.holds(found.base)):
			r.result.Left = append(r.result.Left, step{found, v}.difference())
		case !r.signed[found.node]:
			r.result.Unchanged++
		}
	}
	if len(steps) == 0 {
		return nil
	}
	if err := r.diff(steps); err != nil {
		return err
	}
	return r.commit(ctx, func(b *history.Batch) (added []*Version, err error) {
		for _, s := range steps {
			if r.isStale(s) {
				r.overtaken = true
				continue
			}
			if err := s.store(b); err != nil {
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
	case scan.Absent(found.err) && found.base == nil:
		r.result.Skipped++
	case scan.Absent(found.err):
		*problems = append(*problems, missing(found.path))
	case found.err != nil:
		*problems = append(*problems, unreadable(found.path, found.err))
	case !found.isHeld() || r.accepts(found.entry) || found.confirmed:
		return false
	case r.options.Accept && r.options.Confirm != nil && kindOfHold(found.verdict.Reason) == Suspect:
		r.suspects = append(r.suspects, found)
	default:
		*problems = append(*problems, found.heldProblem())
	}
	return true
}

// isStale reports whether another recorder has signed what a step builds on.
func (r *recorder) isStale(s step) bool {
	if s.version.Event == Renamed {
		if source := s.version.Parents[0]; r.history.Node(source.Path).Current() != source {
			return true
		}
	}
	return s.node.Current() != s.base || s.base == nil && s.node.Removed() != s.removed
}

// diff gives each edit its content digit. It holds the database only to fetch
// the parents' fingerprints, a bounded amount at a time.
func (r *recorder) diff(steps []step) error {
	var edits []step
	for _, s := range steps {
		if s.version.JudgedWhole && s.Lines != nil {
			edits = append(edits, s)
		}
	}
	for len(edits) > 0 {
		var before []change.Lines
		err := r.history.View(func(tx *bolt.Tx) error {
			stored := notes.In(tx)
			for size := 0; len(before) < len(edits) && size < batchBytes; {
				lines := stored.Lines(edits[len(before)].version.Parents[0])
				before, size = append(before, lines), size+len(lines)
			}
			return nil
		})
		if err != nil {
			return err
		}
		for i, lines := range before {
			if lines != nil {
				judgeByLines(edits[i].version, lines, edits[i].Content)
			}
		}
		edits = edits[len(before):]
	}
	return nil
}

// store adds a version with the notes on its file. Where the content is the same,
// its notes are left to the inspection, which knows when a new time may be stored.
func (s step) store(b *history.Batch) error {
	v := s.version
	if err := b.Add(v, s.node, s.home); err != nil || !s.read {
		return err
	}
	if v.Event == Renamed {
		if err := b.CarryHolds(v, true); err != nil {
			return err
		}
	}
	if s.base == nil || s.base.Origin != v.Origin || !s.holds(s.base) {
		fresh := s.freshNotes()
		if v.Previous() == nil {
			fresh.Exempt = 0
		} else if v.Event == Renamed {
			moved, _ := b.Notes.File(v.Previous())
			fresh.Exempt = moved.Exempt
		}
		if s.named && s.verdict.Version == s.base {
			fresh.Exempt = fresh.Exempt.With(s.verdict.Reason)
		}
		b.Notes.PutFile(v, fresh)
	}
	return b.Notes.PutLines(v, s.Lines)
}

func (r *recorder) reportMissing(gone []spot) {
	for _, at := range gone {
		r.result.Problems = append(r.result.Problems, missing(at.node.Path))
	}
}

// recordGone reports what is missing, or signs its removal if that is accepted.
func (r *recorder) recordGone(ctx context.Context, gone []spot) error {
	if !r.options.Accept {
		r.reportMissing(gone)
		return nil
	}
	gone = slices.DeleteFunc(gone, func(at spot) bool {
		left := !r.options.approves(at.node.Path, Hash{})
		if left {
			r.result.Left = append(r.result.Left, missing(at.node.Path))
		}
		return left
	})
	for spots := range slices.Chunk(gone, batchSize) {
		err := r.commit(ctx, func(b *history.Batch) (added []*Version, err error) {
			for _, at := range spots {
				if at.node.Current() != at.base {
					continue // another recorder has seen it since
				}
				v := r.draftRemoval(at.base)
				if err := b.Add(v, at.node, at.home); err != nil {
					return nil, err
				}
				if err := b.Notes.PutLines(v, nil); err != nil {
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
