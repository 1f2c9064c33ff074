package provenance

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

func (s *fixture) wantOlderThan(age time.Duration, intact, recent int, problems ...string) {
	s.Helper()
	v, err := s.Verify(s.Context(), []string{"."}, VerifyOptions{OlderThan: age})
	s.must(err)
	s.wantProblems(v.Problems, problems...)
	if v.Intact != intact || v.Recent != recent || v.OK() != (len(problems) == 0) {
		s.Fatalf("got %+v, want %d intact and %d recent", v, intact, recent)
	}
}

func TestOlderThanReadsWhatIsDueOrInDoubt(t *testing.T) {
	s := newFixture(t)
	now := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	s.config.Now = func() time.Time { return now }
	s.write("a", "one", "b", "two", "c", "three")
	s.recordAll()
	s.wantOlderThan(time.Hour, 3, 0)
	now = now.Add(59 * time.Minute)
	s.wantOlderThan(time.Hour, 0, 3)
	now = now.Add(time.Minute) // being passed over was no check
	s.wantOlderThan(time.Hour, 3, 0)
	now = now.Add(-time.Second) // nor is one from the future
	s.wantOlderThan(time.Hour, 3, 0)

	s.write("a", "ONE")
	s.wantOlderThan(time.Hour, 0, 2, "a changed")
	s.recordAll()
	s.wantOlderThan(time.Hour, 1, 2)

	s.rot("b", "twO")
	s.wantOlderThan(0, 2, 0, "b corrupt")
	s.remove("c")
	s.wantOlderThan(time.Hour, 0, 1, "b corrupt", "c missing")
}

func TestAnInterruptedPassResumes(t *testing.T) {
	readers := min(runtime.GOMAXPROCS(0)+1, scan.MaxReaders)
	total := (readers + 1) * batchSize
	s := newFixture(t)
	for i := range total {
		s.write(fmt.Sprint("f", i), "")
	}
	s.recordAll()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// Each reader holds at most one batch that it has not handed in.
	interrupt := func(p Progress) {
		if p.Files > readers*batchSize {
			cancel()
		}
	}
	if _, err := s.Verify(ctx, []string{"."}, VerifyOptions{Progress: interrupt}); !errors.Is(err, context.Canceled) {
		t.Fatalf("the pass ended with %v", err)
	}
	v, err := s.open().Verify(t.Context(), []string{"."}, VerifyOptions{OlderThan: time.Hour})
	if err != nil || v.Recent < batchSize || v.Intact == 0 || v.Recent+v.Intact != total {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestNotesThatWereZeroedFailTheCheck(t *testing.T) {
	const slot = 54 // bytes
	for name, zeroed := range map[string]func(run []byte) []byte{
		"all":      func(run []byte) []byte { return run },
		"one note": func(run []byte) []byte { return run[2*slot : 3*slot] },
	} {
		t.Run(name, func(t *testing.T) {
			s := newFixture(t)
			s.write("a", "one\n", "b", "two\n")
			s.recordAll()
			s.must(errors.Join(s.Check(t.Context()).Faults...))
			s.must(s.config.DB.Update(func(tx *bolt.Tx) error {
				run := slices.Clone(bucket.Get(tx, notes.FilesBucket, 0))
				clear(zeroed(run))
				return bucket.Put(tx, notes.FilesBucket, 0, run)
			}))
			wantBroken(t, errors.Join(s.Check(t.Context()).Faults...), Corrupt)
		})
	}
}
