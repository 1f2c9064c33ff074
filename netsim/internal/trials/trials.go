// Package trials holds many elections at once, within a bound on memory. Start at [Hold].
package trials

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Bulk is what the time and memory of an election on g grow with.
func Bulk(g *topology.Graph) int { return max(1, g.Len()+2*g.Links()) }

// bulkAtOnce bounds the elections that are held together, to about 500 MB.
const bulkAtOnce = 1_300_000

// Hold calls trial with each number below count, as many at a time as the processors and the bulk
// of each allow. It stops at the first error. progress is called from several goroutines.
func Hold(
	ctx context.Context, count, bulk int, progress func(done, total int64), trial func(context.Context, int) error,
) error {
	if progress == nil {
		progress = func(_, _ int64) {}
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(max(1, min(runtime.GOMAXPROCS(0), bulkAtOnce/bulk)))
	var done atomic.Int64
	progress(0, int64(count))
	for i := 0; i < count && running.Err() == nil; i++ {
		group.Go(func() error {
			defer func() { progress(done.Add(1), int64(count)) }()
			return trial(running, i)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
