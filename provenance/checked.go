package provenance

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	// checksBucket holds a check for each position in the log, in runs of
	// checksPerRun, so that noting 20,000 files takes some eighty writes.
	checksBucket = "dna.checks"
	checksPerRun = 250
	checkSize    = 16
)

// A check says when a version was last found intact, and which modification
// time its file then had, in Unix nanoseconds. The zero check is none. Being
// unsigned, a check may put off a reading but never counts as one.
type check struct{ at, modified int64 }

// checkRuns maps the number of a run to its checks.
type checkRuns map[int64][]byte

func checkPlace(position int64) (run, offset int64) {
	return position / checksPerRun, position % checksPerRun * checkSize
}

func loadRun(tx *bolt.Tx, run int64) []byte {
	if stored := get(tx, checksBucket, run); len(stored) == checksPerRun*checkSize {
		return bytes.Clone(stored)
	}
	return make([]byte, checksPerRun*checkSize)
}

// loadChecks returns the runs that hold the checks of the entries.
func (l *Ledger) loadChecks(entries []entry) (checkRuns, error) {
	runs := checkRuns{}
	return runs, l.config.DB.View(func(tx *bolt.Tx) error {
		for _, e := range entries {
			if e.base == nil {
				continue
			}
			if run, _ := checkPlace(e.base.position); runs[run] == nil {
				runs[run] = loadRun(tx, run)
			}
		}
		return nil
	})
}

func (r checkRuns) of(v *Version) check {
	run, offset := checkPlace(v.position)
	value := r[run][offset:]
	return check{int64(binary.BigEndian.Uint64(value)), int64(binary.BigEndian.Uint64(value[8:]))}
}

// checkNotes are the checks of a pass that have yet to be stored.
type checkNotes []notedCheck

type notedCheck struct {
	position int64
	check
}

func (n *checkNotes) passed(found reading) {
	*n = append(*n, notedCheck{found.base.position, check{found.at, found.modified}})
}

// failed forgets a version's last check, so that no later pass skips it.
func (n *checkNotes) failed(v *Version) { *n = append(*n, notedCheck{position: v.position}) }

func (n checkNotes) put(w *writer) error {
	runs := checkRuns{}
	for _, c := range n {
		run, offset := checkPlace(c.position)
		if runs[run] == nil {
			runs[run] = loadRun(w.tx, run)
		}
		binary.BigEndian.PutUint64(runs[run][offset:], uint64(c.at))
		binary.BigEndian.PutUint64(runs[run][offset+8:], uint64(c.modified))
	}
	for _, run := range slices.Sorted(maps.Keys(runs)) {
		if err := w.put(checksBucket, run, runs[run]); err != nil {
			return err
		}
	}
	return nil
}

// recent reports whether a tracked file was found intact within OlderThan, and
// has not been written to since.
func (v *verifier) recent(files *reader, e *entry) bool {
	if v.checks == nil || e.kind != File || e.base.Paper != nil || e.hold != noReason {
		return false
	}
	last := v.checks.of(e.base)
	if age := v.began.Sub(time.Unix(0, last.at)); last.at == 0 || age < 0 || age >= v.options.OlderThan {
		return false
	}
	info, err := files.lstat(e.path)
	if err != nil || !e.hasRecordedSize(info) || info.ModTime().UnixNano() != last.modified {
		return false
	}
	// A pass that was stopped may have stored the check and not yet the inode.
	now := inodeOf(info)
	return now == e.notes.inode || now.changed < last.at
}
