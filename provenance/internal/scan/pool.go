package scan

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const (
	// BatchSize is the most results that a [Pool] hands over at once.
	BatchSize = 1000
	// BatchBytes ends a batch of large files early. That bounds both the
	// fingerprints held in memory and the work that an interruption loses.
	BatchBytes = 64 << 20
	// MaxReaders bounds the goroutines of a [Pool].
	MaxReaders = 8
)

// A Pool examines many files on all cores, with a [Reader] for each core. R is what it finds out about one file.
type Pool[R any] struct {
	Files    FileSystem
	Progress func(Progress) // may be nil
	// Apart starts each reader in a stretch of its own. That is for work that makes files,
	// since a folder takes one new file at a time. Otherwise the readers stay close, which suits a disk.
	Apart bool
	// Examine looks at the file with a number. It is called from many goroutines.
	Examine func(ctx context.Context, r *Reader, number int) R
	// Take gets the results a batch at a time, and never two batches at once; the other
	// readers go on meanwhile. It must not keep the slice. Its error stops the pool.
	Take func([]R) error
}

// Run examines the files with the numbers from 0 to count-1.
func (p Pool[R]) Run(ctx context.Context, count int) error {
	m := &meter{total: count, callback: p.Progress}
	defer m.report()
	readers := min(runtime.GOMAXPROCS(0)+1, MaxReaders, count) // one more than cores, for the one that waits in Take
	todo := newStretches(count, 1)
	if p.Apart {
		todo = newStretches(count, readers)
	}
	var taking sync.Mutex
	var failed error // Take is not called again once it has failed
	group, ctx := errgroup.WithContext(ctx)
	fill := func(r *Reader, own int, batch []R) []R {
		for start := r.bytes; len(batch) < BatchSize && r.bytes-start < BatchBytes && ctx.Err() == nil; {
			i, ok := todo.take(own)
			if !ok {
				break
			}
			batch = append(batch, p.Examine(ctx, r, i))
			if m.files.Add(1)%32 == 1 {
				m.report()
			}
		}
		return batch
	}
	hand := func(batch []R) error {
		taking.Lock()
		defer taking.Unlock()
		if failed == nil {
			failed = p.Take(batch)
		}
		return failed
	}
	for own := range readers {
		group.Go(func() error {
			r := NewReader(p.Files)
			r.meter = m
			defer r.Close()
			var batch []R
			for {
				batch = fill(r, own, batch[:0])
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

// stretches are numbers that several goroutines hand out among themselves, each number once.
type stretches []struct {
	next atomic.Int64
	end  int64
}

func newStretches(count, parts int) stretches {
	s := make(stretches, parts)
	for i := range s {
		s[i].next.Store(int64(i * count / parts))
		s[i].end = int64((i + 1) * count / parts)
	}
	return s
}

// take returns the next number of one's own stretch, and after that helps with the others.
func (s stretches) take(own int) (number int, ok bool) {
	for i := range s {
		from := &s[(own+i)%len(s)]
		if n := from.next.Add(1) - 1; n < from.end {
			return int(n), true
		}
	}
	return 0, false
}
