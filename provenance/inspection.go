package provenance

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// saveEvery bounds the work that a killed pass has to do again.
const saveEvery = 5 * time.Second

// An inspection tells edits from damage among the files that one call reads, and keeps
// the notes on them up to date. Every call that reads a tracked file goes through one:
// [inspection.judge] for each reading, then [inspection.conclude], then [inspection.save].
//
// A file that has a new time and its old content shows that the time of its neighbours
// may come from a copy. Storing that time destroys the evidence, so it is stored only
// after conclude, in one transaction with all that follows from it.
type inspection struct {
	ledger  *Ledger
	history *history
	entries []entry
	holds   map[*Version]hold
	refused map[Hash]hold // by the content that was found

	retimed   []noteUpdate // intact under a new time
	undecided []reading    // other content of no greater size under a new time

	updates  []noteUpdate
	newHolds []hold
	checks   checkNotes
	saved    time.Time
}

// A noteUpdate replaces the notes that were loaded with an entry.
type noteUpdate struct {
	*entry
	next fileNotes
}

// inspect loads the notes on the entries.
func (l *Ledger) inspect(h *history, entries []entry) (*inspection, error) {
	in := &inspection{ledger: l, history: h, entries: entries, saved: l.config.Now()}
	return in, in.load(func(yield func(*entry) bool) {
		for i := range entries {
			if !yield(&entries[i]) {
				return
			}
		}
	})
}

func (in *inspection) load(entries iter.Seq[*entry]) error {
	return in.ledger.config.DB.View(func(tx *bolt.Tx) (err error) {
		store := notesIn(tx)
		if in.holds, err = store.holds(in.history); err != nil {
			return err
		}
		in.refused = make(map[Hash]hold, len(in.holds))
		for _, h := range in.holds {
			in.refused[h.found] = h
		}
		for e := range entries {
			if e.base == nil {
				e.removed = e.node.removed()
			}
			if e.last() == nil {
				continue
			}
			e.notes, _ = store.load(e.last())
			if h := in.holds[e.last()]; !h.lifted {
				e.hold = h.reason
			}
		}
		return nil
	})
}

// judge gives a reading that must not be signed its verdict. It reports false if that
// depends on other files, and then conclude returns the reading.
func (in *inspection) judge(found *reading) (decided bool) {
	last := found.last()
	switch {
	case !found.read:
		found.passedOver = found.passedOver || found.err != nil
		return true
	case found.holds(last):
		in.foundIntact(*found)
		return true
	}
	damaged, isRefused := in.refused[found.hash]
	isRefused = isRefused && found.size > 0 // all empty files are alike
	if damaged.reason == conflicting {      // that content is sound, and wrong only in our file's place
		if damaged.version == last {
			found.verdict = damaged
			return true
		}
		isRefused = false
	}
	if last == nil || last.Kind != File {
		if isRefused {
			found.verdict = damaged
		}
		return true
	}
	restored := found.wasSigned() && damaged.version != last
	switch why := found.reasonToHold(restored); {
	case why != noReason:
		in.hold(found, why)
	case isRefused && damaged.version == last:
		in.hold(found, damaged.reason)
	case restored:
	case isRefused:
		found.verdict = damaged
	case found.kind == File && found.mayBeDamagedCopy():
		in.undecided = append(in.undecided, *found)
		return false
	}
	return true
}

func (in *inspection) hold(found *reading, why reason) {
	found.verdict = hold{version: found.last(), found: found.hash, reason: why}
	in.addHold(found.verdict)
}

func (in *inspection) addHold(h hold) {
	if in.holds[h.version] != h {
		in.newHolds = append(in.newHolds, h)
	}
}

func (in *inspection) foundIntact(found reading) {
	if found.base == nil || found.kind != File {
		return
	}
	if found.hold != noReason {
		lifted := in.holds[found.base]
		lifted.lifted = true
		in.addHold(lifted)
	}
	switch update := (noteUpdate{found.entry, found.freshNotes()}); {
	case found.hasNewTime(found.modified):
		in.retimed = append(in.retimed, update)
	case update.next.adds(found.notes):
		in.updates = append(in.updates, update)
	}
}

func (e *entry) hasNewTime(modified int64) bool {
	return e.notes.stamp != stamp{} && !e.notes.sameTime(modified)
}

// conclude returns, once every file has been judged, the readings that were left
// undecided, each with its verdict.
func (in *inspection) conclude(ctx context.Context) ([]reading, error) {
	if len(in.retimed)+len(in.undecided) == 0 {
		return nil, nil
	}
	if err := in.findCopies(ctx); err != nil {
		return nil, err
	}
	decided := in.undecided
	in.updates, in.retimed, in.undecided = append(in.updates, in.retimed...), nil, nil
	return decided, nil
}

func (in *inspection) saveIfDue() error {
	if in.ledger.config.Now().Sub(in.saved) < saveEvery {
		return nil
	}
	return in.save()
}

// save stores what has been decided so far. If it fails, it keeps all of that for the next try.
func (in *inspection) save() error {
	in.saved = in.ledger.config.Now()
	if len(in.updates)+len(in.newHolds)+len(in.checks) == 0 {
		return nil
	}
	err := in.ledger.config.DB.Update(in.put)
	if err == nil {
		in.updates, in.newHolds, in.checks = in.updates[:0], in.newHolds[:0], in.checks[:0]
	}
	return err
}

func (in *inspection) put(tx *bolt.Tx) error {
	w, store := newWriter(tx), notesIn(tx)
	slices.SortFunc(in.newHolds, func(a, b hold) int { return cmp.Compare(a.version.origin, b.version.origin) })
	for _, h := range in.newHolds {
		if _, superseded := store.load(h.version); superseded {
			continue
		}
		if err := w.putHold(h); err != nil {
			return err
		}
	}
	slices.SortFunc(in.updates, func(a, b noteUpdate) int { return cmp.Compare(a.base.origin, b.base.origin) })
	for _, u := range in.updates {
		stored, superseded := store.load(u.base)
		if superseded || stored.read > u.notes.read && stored.read > u.next.read {
			continue // another command has seen the file since
		}
		if err := w.putNotes(u.base, u.next, stored); err != nil {
			return err
		}
	}
	return in.checks.put(w)
}

// inspectFiles reads tracked files that a call relies on but does not sign, and returns
// the readings with their verdicts. The caller saves the inspection.
func (l *Ledger) inspectFiles(ctx context.Context, h *history, entries []entry, progress func(Progress),
	examine func(context.Context, *reader, *entry) reading,
) (in *inspection, all []reading, err error) {
	if in, err = l.inspect(h, entries); err != nil {
		return nil, nil, err
	}
	err = l.readAll(ctx, entries, progress, examine, func(readings []reading) error {
		for _, found := range readings {
			if in.judge(&found) {
				all = append(all, found)
			}
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	decided, err := in.conclude(ctx)
	return in, append(all, decided...), err
}

// noteIntact stores the present time of a file that a call has found to be its last version.
func (l *Ledger) noteIntact(ctx context.Context, h *history, e entry) error {
	in, _, err := l.inspectFiles(ctx, h, []entry{e}, nil, l.readIfWritten)
	if err != nil {
		return err
	}
	return in.save()
}

// readTracked reads a file that is expected to have its recorded content.
func (l *Ledger) readTracked(ctx context.Context, files *reader, e *entry) reading {
	return l.readEntry(ctx, files, e, want{expect: &e.base.Hash})
}

// readIfWritten is readTracked for a file whose content the caller has checked itself.
func (l *Ledger) readIfWritten(ctx context.Context, files *reader, e *entry) reading {
	if e.unwritten(files) {
		return reading{entry: e}
	}
	return l.readTracked(ctx, files, e)
}
