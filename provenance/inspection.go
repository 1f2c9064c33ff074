package provenance

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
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
	history *history.History
	entries []entry
	holds   map[int64]record.Hold // by the position of the version, which is the same in any history
	refused map[Hash]record.Hold  // by the content that was found

	retimed   []noteUpdate // intact under a new time
	undecided []reading    // other content of no greater size under a new time

	updates  []noteUpdate
	newHolds []record.Hold
	checks   []versionCheck
	saved    time.Time
}

// A noteUpdate replaces the notes that were loaded with an entry.
type noteUpdate struct {
	*entry
	next notes.File
}

// A versionCheck replaces a version's last check. The zero check forgets it, so that no later pass skips the file.
type versionCheck struct {
	version *Version
	notes.Check
}

// inspect loads the notes on the entries.
func (l *Ledger) inspect(h *history.History, entries []entry) (*inspection, error) {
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
	return in.history.View(func(tx *bolt.Tx) error {
		store := notes.In(tx)
		in.holds, in.refused = map[int64]record.Hold{}, map[Hash]record.Hold{}
		for _, h := range in.history.Holds() {
			in.holds[h.Version.Position], in.refused[h.Found] = h, h
		}
		for e := range entries {
			e.frozen = in.history.Frozen(e.node)
			if e.base == nil {
				e.removed = e.node.Removed()
			}
			if e.last() == nil {
				continue
			}
			e.notes, _ = store.File(e.last())
			if h := in.holds[e.last().Position]; !h.Lifted {
				e.hold = h.Reason
			}
		}
		return nil
	})
}

// judge gives a reading that must not be signed its verdict. It reports false if that
// depends on other files, and then conclude returns the reading.
func (in *inspection) judge(found *reading) (decided bool) {
	defer found.suspectIfFrozen()
	last := found.last()
	switch {
	case !found.read:
		found.passedOver = found.passedOver || found.err != nil
		return true
	case found.holds(last):
		in.foundIntact(*found)
		return true
	}
	damaged, isRefused := in.refused[found.Hash]
	isRefused = isRefused && found.Size > 0   // all empty files are alike
	if damaged.Reason == record.Conflicting { // that content is sound, and wrong only in our file's place
		if damaged.Version == last {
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
	restored := found.wasSigned() && damaged.Version != last
	switch why := found.reasonToHold(restored); {
	case why != record.NoReason:
		in.hold(found, why)
	case isRefused && damaged.Version == last:
		in.hold(found, damaged.Reason)
	case found.frozen && found.base != nil:
		in.hold(found, record.ChangedFrozen)
	case restored:
	case isRefused:
		found.verdict = damaged
	case found.kind == File && found.mayBeDamagedCopy():
		in.undecided = append(in.undecided, *found)
		return false
	}
	return true
}

func (in *inspection) hold(found *reading, why record.Reason) {
	found.verdict = record.Hold{Version: found.last(), Found: found.Hash, Reason: why}
	in.addHold(found.verdict)
}

func (in *inspection) addHold(h record.Hold) {
	if in.holds[h.Version.Position] != h {
		in.newHolds = append(in.newHolds, h)
	}
}

func (in *inspection) foundIntact(found reading) {
	if found.base == nil || found.kind != File {
		return
	}
	if found.hold != record.NoReason {
		lifted := in.holds[found.base.Position]
		lifted.Lifted = true
		in.addHold(lifted)
	}
	switch update := (noteUpdate{found.entry, found.freshNotes()}); {
	case found.hasNewTime(found.Modified):
		in.retimed = append(in.retimed, update)
	case update.next.Adds(found.notes):
		in.updates = append(in.updates, update)
	}
}

func (e *entry) hasNewTime(modified int64) bool {
	return e.notes.Stamp != notes.Stamp{} && !e.notes.SameTime(modified)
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
	before := in.history.Log().Size()
	if err := in.history.Commit(in.put); err != nil {
		return err
	}
	in.updates, in.newHolds, in.checks = in.updates[:0], in.newHolds[:0], in.checks[:0]
	if in.history.Log().Size() > before {
		return in.history.KeepHead()
	}
	return nil
}

func (in *inspection) put(b *history.Batch) error {
	slices.SortStableFunc(in.newHolds, func(a, b record.Hold) int {
		return cmp.Compare(a.Version.Origin, b.Version.Origin)
	})
	for _, h := range in.newHolds {
		if err := b.Hold(h); err != nil {
			return err
		}
	}
	for _, u := range in.updates {
		stored, superseded := b.Notes.File(u.base)
		// Otherwise another command has seen the file since.
		if !superseded && (stored.Read <= u.notes.Read || stored.Read <= u.next.Read) {
			b.Notes.PutFile(u.base, u.next)
		}
	}
	for _, c := range in.checks {
		b.Notes.PutCheck(c.version, c.Check)
	}
	return nil
}

// inspectFiles reads tracked files that a call relies on but does not sign, and returns
// the readings with their verdicts. The caller saves the inspection.
func (l *Ledger) inspectFiles(ctx context.Context, h *history.History, entries []entry, progress func(Progress),
	examine func(context.Context, *scan.Reader, *entry) reading,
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

// noteIntact stores the present time of each file that a call has found to be its last version.
func (l *Ledger) noteIntact(ctx context.Context, h *history.History, entries ...entry) error {
	in, _, err := l.inspectFiles(ctx, h, entries, nil, l.readIfWritten)
	if err != nil {
		return err
	}
	return in.save()
}

// readTracked reads a file that is expected to have its recorded content.
func (l *Ledger) readTracked(ctx context.Context, files *scan.Reader, e *entry) reading {
	return l.readEntry(ctx, files, e, scan.Want{Expect: &e.base.Hash})
}

// readIfWritten is readTracked for a file whose content the caller has checked itself.
func (l *Ledger) readIfWritten(ctx context.Context, files *scan.Reader, e *entry) reading {
	if e.unwritten(files) {
		return reading{entry: e}
	}
	return l.readTracked(ctx, files, e)
}
