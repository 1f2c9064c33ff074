package provenance

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A reading is an entry with what was found in it.
type reading struct {
	*entry
	scan.Content
	read bool  // false if there was no need to
	at   int64 // when the reading began, in Unix nanoseconds
	err  error
	// verdict is why the content must not be signed. Without a reason it may be.
	verdict record.Hold
}

func (r reading) isHeld() bool { return r.verdict.Reason != record.NoReason }

func (r reading) heldProblem() Problem {
	return heldProblem(r.entry, r.verdict.Reason, r.verdict.Version)
}

func (l *Ledger) readEntry(ctx context.Context, files *scan.Reader, e *entry, w scan.Want) reading {
	found := reading{entry: e, at: l.config.Now().UnixNano()}
	found.Content, found.err = files.Read(ctx, e.path, e.kind, w)
	found.read = found.err == nil
	return found
}

const (
	// batchSize is about how many versions share a transaction and a signature.
	batchSize = 1000
	// batchBytes ends a batch of large files early. That bounds both the
	// fingerprints held in memory and the work that an interruption loses.
	batchBytes = 64 << 20
	maxReaders = 8
)

// readAll examines the entries on all cores. It hands the readings to take a
// batch at a time, and never two batches at once; the other readers go on
// meanwhile. take must not keep the slice.
func (l *Ledger) readAll(ctx context.Context, entries []entry, progress func(Progress),
	examine func(context.Context, *scan.Reader, *entry) reading, take func([]reading) error,
) error {
	m := &scan.Meter{Total: len(entries), Callback: progress}
	defer m.Report()
	var next atomic.Int64
	var taking sync.Mutex
	var failed error // take is not called again once it has failed
	group, ctx := errgroup.WithContext(ctx)
	fill := func(r *scan.Reader, batch []reading) []reading {
		for size := int64(0); len(batch) < batchSize && size < batchBytes && ctx.Err() == nil; {
			i := int(next.Add(1)) - 1
			if i >= len(entries) {
				break
			}
			found := examine(ctx, r, &entries[i])
			batch, size = append(batch, found), size+found.Size
			if m.Files.Add(1)%32 == 1 {
				m.Report()
			}
		}
		return batch
	}
	hand := func(batch []reading) error {
		taking.Lock()
		defer taking.Unlock()
		if failed == nil {
			failed = take(batch)
		}
		return failed
	}
	// One reader more than cores covers for the one that waits on a commit.
	for range min(runtime.GOMAXPROCS(0)+1, maxReaders, len(entries)) {
		group.Go(func() error {
			r := scan.NewReader(l.config.Files, m)
			defer r.Close()
			var batch []reading
			for {
				batch = fill(r, batch[:0])
				if len(batch) == 0 || ctx.Err() != nil {
					return ctx.Err()
				}
				if err := hand(batch); err != nil {
					return err
				}
				clear(batch) // lets go of the fingerprints
			}
		})
	}
	return group.Wait()
}
