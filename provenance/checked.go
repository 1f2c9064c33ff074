package provenance

import (
	"bytes"
	"encoding/binary"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	// checksBucket holds a check for each position in the log, in runs of
	// checksPerRun, so that noting 20,000 files takes some eighty writes.
	checksBucket = "dna.checks"
	checksPerRun = 250
	checkSize    = 16

	// noteEvery bounds the work that a killed pass has to do again.
	noteEvery = 5 * time.Second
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

// A checkNotes gathers the checks of one pass, and stores them now and then.
type checkNotes struct {
	ledger  *Ledger
	now     time.Time // when the batch being taken was handed in
	stored  time.Time
	pending []notedCheck
}

type notedCheck struct {
	position int64
	check
}

func (n *checkNotes) passed(found reading) {
	n.pending = append(n.pending, notedCheck{found.base.position, check{n.now.UnixNano(), found.modified}})
}

// failed forgets a version's last check, so that no later pass skips it.
func (n *checkNotes) failed(v *Version) {
	n.pending = append(n.pending, notedCheck{position: v.position})
}

func (n *checkNotes) storeIfDue() {
	if n.now.Sub(n.stored) >= noteEvery {
		n.store()
	}
}

func (n *checkNotes) store() {
	if len(n.pending) > 0 {
		// A workspace that cannot be written must not cost the user the verdict.
		_ = n.ledger.config.DB.Update(n.put)
	}
	n.pending, n.stored = n.pending[:0], n.now
}

func (n *checkNotes) put(tx *bolt.Tx) error {
	runs := checkRuns{}
	for _, c := range n.pending {
		run, offset := checkPlace(c.position)
		if runs[run] == nil {
			runs[run] = loadRun(tx, run)
		}
		binary.BigEndian.PutUint64(runs[run][offset:], uint64(c.at))
		binary.BigEndian.PutUint64(runs[run][offset+8:], uint64(c.modified))
	}
	bucket, err := tx.CreateBucketIfNotExists([]byte(checksBucket))
	if err != nil {
		return err
	}
	for run, checks := range runs {
		if err := bucket.Put(numberKey(run), checks); err != nil {
			return err
		}
	}
	return nil
}

// recent reports whether a tracked file was found intact within OlderThan, and
// has kept its size and time since.
func (v *verifier) recent(files *reader, e *entry) bool {
	if v.checks == nil || e.kind != File || e.base.Paper != nil {
		return false
	}
	last := v.checks.of(e.base)
	if age := v.began.Sub(time.Unix(0, last.at)); last.at == 0 || age < 0 || age >= v.options.OlderThan {
		return false
	}
	info, err := files.lstat(e.path)
	return err == nil && info.Size() == e.base.Size && info.ModTime().UnixNano() == last.modified
}
