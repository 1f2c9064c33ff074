package scan

import (
	"sync"
	"sync/atomic"
)

// Progress says how far a call has come. Its callback is called often, from any
// goroutine but never from two at once.
type Progress struct {
	Files, TotalFiles int
	Bytes             int64 // read so far
}

// A meter counts what the readers of a pool have done.
type meter struct {
	total        int
	files, bytes atomic.Int64
	reporting    sync.Mutex
	callback     func(Progress)
}

func (m *meter) report() {
	if m.callback != nil && m.reporting.TryLock() {
		defer m.reporting.Unlock()
		m.callback(Progress{int(m.files.Load()), m.total, m.bytes.Load()})
	}
}
