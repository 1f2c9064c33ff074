package provenance

import (
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// lastChecks returns when each tracked file was last found intact.
func lastChecks(h *history.History, entries []entry) (map[*Version]notes.Check, error) {
	checks := make(map[*Version]notes.Check, len(entries))
	return checks, h.View(func(tx *bolt.Tx) error {
		store := notes.In(tx)
		for i := range entries {
			if v := entries[i].base; v != nil {
				checks[v] = store.Check(v)
			}
		}
		return nil
	})
}

// recent reports whether a tracked file was found intact within OlderThan, and
// has not been written to since.
func (v *verifier) recent(files *scan.Reader, e *entry) bool {
	if v.checks == nil || e.kind != File || e.base.Paper != nil || e.hold != record.NoReason {
		return false
	}
	last := v.checks[e.base]
	if age := v.began.Sub(time.Unix(0, last.At)); last.At == 0 || age < 0 || age >= v.options.OlderThan {
		return false
	}
	info, err := files.Lstat(e.path)
	if err != nil || !e.hasRecordedSize(info) || info.ModTime().UnixNano() != last.Modified {
		return false
	}
	// A pass that was stopped may have stored the check and not yet the inode.
	now := scan.InodeOf(info)
	return now == e.notes.Inode || now.Changed < last.At
}
