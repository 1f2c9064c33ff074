package provenance

import (
	"context"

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
	batchSize  = scan.BatchSize // about how many versions share a transaction and a signature
	batchBytes = scan.BatchBytes
)

// readAll examines the entries in a [scan.Pool].
func (l *Ledger) readAll(ctx context.Context, entries []entry, progress func(Progress),
	examine func(context.Context, *scan.Reader, *entry) reading, take func([]reading) error,
) error {
	return scan.Pool[reading]{
		Files: l.config.Files, Progress: progress, Take: take,
		Examine: func(ctx context.Context, r *scan.Reader, i int) reading { return examine(ctx, r, &entries[i]) },
	}.Run(ctx, len(entries))
}
