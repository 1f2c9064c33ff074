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

type Meter struct {
	Total        int
	Files, bytes atomic.Int64
	reporting    sync.Mutex
	Callback     func(Progress)
}

func (m *Meter) Report() {
	if m.Callback != nil && m.reporting.TryLock() {
		defer m.reporting.Unlock()
		m.Callback(Progress{int(m.Files.Load()), m.Total, m.bytes.Load()})
	}
}
