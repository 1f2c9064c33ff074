package provenance

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// wantSameCopies checks that the journal is nothing but sound frames, and has every leaf and last head of the database.
func (s *fixture) wantSameCopies() {
	s.Helper()
	journal, size := s.stored("journal"), 0
	copies := map[string]map[int64][]byte{signedlog.LeavesBucket: {}, signedlog.HeadsBucket: {}}
	for frame := range signedlog.Frames(journal) {
		name := signedlog.LeavesBucket
		if frame.IsHead {
			name = signedlog.HeadsBucket
		}
		copies[name][frame.Number], size = frame.Value, size+frame.Size()
	}
	if size != len(journal) {
		s.Errorf("%d of the journal's %d bytes are frames", size, len(journal))
	}
	s.must(s.config.DB.View(func(tx *bolt.Tx) error {
		for name, values := range copies {
			for n := range int64(len(values) + 1) {
				if !bytes.Equal(values[n], bucket.Get(tx, name, n)) {
					s.Errorf("%s differs at %d", name, n)
				}
			}
		}
		return nil
	}))
}

// rollingBack is a database whose commit fails after all else has been done.
type rollingBack struct{ Database }

func (d rollingBack) Update(fn func(*bolt.Tx) error) error {
	return d.Database.Update(func(tx *bolt.Tx) error { return cmp.Or(fn(tx), errors.New("the disk is full")) })
}

func TestABatchThatOnlyReachedTheJournalIsWrittenOver(t *testing.T) {
	s := threeVersions(t)
	db, before := s.config.DB, len(s.stored("journal"))
	s.config.DB = rollingBack{db}
	s.write("a", "never reported\n", "b", "nor this\n")
	if _, err := s.Record(t.Context(), []string{"a", "b"}, RecordOptions{}); err == nil || len(s.stored("journal")) == before {
		t.Fatalf("the journal did not get the batch, or the record gave %v", err)
	}
	s.config.DB = db
	s.write("a", "two\nthree\n")
	s.wantVersions(s.record(RecordOptions{}, "a").Files, "a 0131/0222 edit")
	s.wantSameCopies()
}

func TestTheJournalShowsARollbackWithoutTheKeptHead(t *testing.T) {
	s := threeVersions(t)
	older := s.stored("db")
	for _, content := range []string{"four\n", "and five\n"} {
		s.write("a", content)
		s.record(RecordOptions{}, "a")
	}
	s.restore("db", older)
	s.must(os.Remove(filepath.Join(s.workspace, signedlog.HeadFile)))
	_, err := s.Record(t.Context(), []string{"a"}, RecordOptions{})
	wantBroken(t, err, RolledBack)
}

func TestTheJournalCatchesUpWithALibraryThatHadNone(t *testing.T) {
	s := threeVersions(t)
	without := s.open()
	without.config.Journal = ""
	_, err := without.NewKey(t.Context())
	s.must(err)
	s.write("a", "four\n")
	s.record(RecordOptions{}, "a")
	s.wantSameCopies()
}

func TestMigrationJournalsAllOfTheFirstFormat(t *testing.T) {
	s := newFixture(t)
	s.must(os.CopyFS(s.workspace, os.DirFS("testdata/format1")))
	before := s.log("merged").Latest().Sum
	if _, err := os.Stat(s.config.Journal); err == nil {
		t.Fatal("reading wrote a journal")
	}
	_, err := s.NewKey(t.Context())
	s.must(err)
	s.wantSameCopies()
	if s.must(errors.Join(s.Check(t.Context()).Faults...)); s.log("merged").Latest().Sum != before {
		t.Error("the chain has changed")
	}
}
