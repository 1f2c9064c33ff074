package homework

import (
	"context"
	"io/fs"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
)

// Limits bound one attempt at a task. The lesson's own steps before it are not counted.
type Limits struct {
	Time   time.Duration // by the clock
	Memory int64         // bytes, of the whole child process
	Disk   int64         // bytes that it may add to the lesson's files
}

// DefaultLimits returns limits that are many times what a built-in task needs.
func DefaultLimits() Limits { return Limits{Time: 20 * time.Second, Memory: 1 << 30, Disk: 256 << 20} }

// String says the limits in words.
func (l Limits) String() string {
	return view.Span(l.Time) + ", " + size(l.Memory) + " of memory and " + size(l.Disk) + " of disk"
}

func size(bytes int64) string { return humanize.IBytes(uint64(bytes)) } //nolint:gosec // a limit is positive

func (l Limits) tooSlow() Verdict { return stopped("it ran for more than " + view.Span(l.Time)) }
func (l Limits) tooHungry() Verdict {
	return stopped("it needed more than " + size(l.Memory) + " of memory")
}
func (l Limits) tooLarge() Verdict { return stopped("it wrote more than " + size(l.Disk)) }

// watchMemory calls exceeded once this process holds more than limit. It asks Go's runtime, which knows on every
// system, and which counts a block when it is handed out, before its pages are touched.
func watchMemory(ctx context.Context, limit int64, exceeded func()) {
	debug.SetMemoryLimit(limit / 4 * 3) // so that garbage is not what reaches the limit
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	watch(ctx, 5*time.Millisecond, exceeded, func() bool {
		metrics.Read(samples)
		return samples[0].Value.Uint64()-samples[1].Value.Uint64() > uint64(limit) //nolint:gosec // it is positive
	})
}

// watchDisk calls exceeded once a folder holds more than limit. The scratch folder's own quota stops a
// command's files sooner, but does not see a ledger or a bank grow while the command runs.
func watchDisk(ctx context.Context, dir string, limit int64, exceeded func()) {
	watch(ctx, 250*time.Millisecond, exceeded, func() bool { return bytesIn(dir) > limit })
}

func watch(ctx context.Context, every time.Duration, exceeded func(), over func() bool) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if over() {
				exceeded()
				return
			}
		}
	}
}

// bytesIn passes over what cannot be read, since files come and go while it counts.
func bytesIn(dir string) (bytes int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}
