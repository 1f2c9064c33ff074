package provenance

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/notes"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// describe says all that a history knows of a path.
func describe(h *history.History, path string) (lines []string) {
	n := h.Node(path)
	for _, v := range []*Version{n.Current(), n.Last(), n.Removed()} {
		if lines = append(lines, "-"); v == nil {
			continue
		}
		for _, a := range v.ParentsFirst() {
			lines = append(lines, fmt.Sprint(a.Path, a.Sum, a.Position, a.Origin))
		}
	}
	for _, hold := range h.Holds() {
		lines = append(lines, fmt.Sprint(hold.Version.Path, hold.Found, hold.Reason, hold.Lifted))
	}
	return append(lines, fmt.Sprint(n.Parent.Listing(math.MaxInt64)))
}

// Each command here reads only a part of the log. Loading all of it checks the rows that they gave the index.
func TestAPartOfTheLogSaysWhatAllOfItSays(t *testing.T) {
	names := []string{"a", "b", "d/a", "d/b", "d/e/a", "f/a"}
	rapid.Check(t, func(rt *rapid.T) {
		s, top := newFixture(t), "top"
		s.write("top/anchor", "always there", "other/a", "x\n")
		s.record(RecordOptions{}, "other", rapid.SampledFrom([]string{"top", "top/anchor"}).Draw(rt, "first"))
		pick := func() string { return top + "/" + rapid.SampledFrom(names).Draw(rt, "name") }
		for step := range 10 {
			name, other := pick(), pick()
			options, paths := RecordOptions{Accept: rapid.Bool().Draw(rt, "accept")}, []string{name}
			switch rapid.IntRange(0, 7).Draw(rt, "act") {
			case 0:
				s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
				_, paths = os.Rename(s.path(other), s.path(name)), append(paths, other)
			case 1:
				s.remove(name)
			case 2:
				s.write(name, "merged\n")
				options.From = []string{other, "other/a"}
			case 3:
				moved := fmt.Sprint("top", step)
				s.move(top, moved)
				_, err := s.Attach(t.Context(), top, moved, AttachOptions{Force: true})
				s.must(err)
				top = moved
				continue
			case 4:
				paths = []string{top}
			default:
				s.write(name, rapid.SampledFrom([]string{"", "x\n", "x\ny\n", "\x00"}).Draw(rt, "content"))
			}
			_, err := s.Record(t.Context(), paths, options) // a path may be neither there nor recorded
			if _, broken := errors.AsType[*BrokenError](err); broken {
				rt.Fatal(err)
			}
		}
		whole, err := s.load(t.Context(), history.Scope{All: true})
		if err != nil {
			rt.Fatal(err)
		}
		for _, name := range append(names, "d", "d/e", ".") {
			path := filepath.Join(top, name)
			part, err := s.load(t.Context(), s.at(path))
			if got, want := describe(part, path), describe(whole, path); err != nil || !slices.Equal(got, want) {
				rt.Fatalf("%s: a part says\n%q, %v\nand all of it\n%q", path, got, err, want)
			}
		}
	})
}

// largeLedger has signed a file in "near" and, under two keys, several tiles of files in "far".
func largeLedger(t *testing.T) *fixture {
	s := newFixture(t)
	for round := range 2 {
		s.write("near/a", fmt.Sprint("round ", strings.Repeat("+", round)))
		s.record(RecordOptions{}, "near")
		s.must(s.change(t.Context(), s.beneath("far"), func(h *history.History, b *history.Batch) error {
			for i := range 5_100 { // together, more than one transaction reads
				at := h.Node(filepath.Join("far", fmt.Sprint(round, "-", i)))
				s.must(b.Add(RecordOptions{}.draft(File, scan.Content{Size: 1000 + int64(i)}), at, at.Parent))
			}
			return nil
		}))
		_, err := s.NewKey(t.Context())
		s.must(err)
	}
	return s
}

func (s *fixture) flipBit(name string, number int64, offset int) {
	s.must(s.config.DB.Update(func(tx *bolt.Tx) error {
		value := bytes.Clone(bucket.Get(tx, name, number))
		value[offset%len(value)] ^= 4
		return bucket.Put(tx, name, number, value)
	}))
}

func TestADamagedRecordFailsOnlyThoseThatNeedIt(t *testing.T) {
	s := largeLedger(t)
	all, err := s.Latest(t.Context(), "far")
	if s.must(err); len(all) != 10_200 {
		t.Fatalf("%d versions", len(all))
	}
	victim := s.log("far/0-2000").Latest()
	s.flipBit(signedlog.LeavesBucket, victim.Position, 100)

	s.wantProblems(s.checkWith(s.sidecarOf("near/a"), "near/a").Problems)
	s.write("near/a", "another", "near/b", "new")
	s.wantVersions(s.record(RecordOptions{}, "near").Files, "near/a 015/022 edit", "near/b 0/0 create")
	_, err = s.Ledger.Log(t.Context(), victim.Path)
	wantBroken(t, err, Forged)
	wantBroken(t, errors.Join(s.Check(t.Context()).Faults...), Forged)
}

func TestADamagedOrStaleIndexHidesNothing(t *testing.T) {
	s := threeVersions(t)
	var stale []byte
	s.must(s.config.DB.View(func(tx *bolt.Tx) error {
		stale = bytes.Clone(bucket.Get(tx, index.Bucket, 0))
		return nil
	}))
	s.write("a", "a fourth\n")
	s.record(RecordOptions{}, "a")
	for offset := range len(stale) {
		s.flipBit(index.Bucket, 0, offset)
		_, err := s.Ledger.Log(t.Context(), "a")
		wantBroken(t, err, Forged, offset)
		s.flipBit(index.Bucket, 0, offset)
	}
	s.must(s.config.DB.Update(func(tx *bolt.Tx) error { return bucket.Put(tx, index.Bucket, 0, stale) }))
	_, err := s.Ledger.Log(t.Context(), "a")
	wantBroken(t, err, Forged)

	s.must(s.config.DB.Update(func(tx *bolt.Tx) error { return bucket.Drop(tx, index.Bucket) }))
	if versions := s.log("a").Versions; len(versions) != 4 {
		t.Errorf("without an index there are %d versions", len(versions))
	}
}

func TestRotIsNotSignedWhateverBitOfItsNotesIsWrong(t *testing.T) {
	const slot = 54
	for offset := range slot {
		s := newFixture(t)
		s.write("a", "one\ntwo\n")
		v := s.record(RecordOptions{}, "a").Files[0]
		s.rot("a", "one\ntwp\n")
		s.flipBit(notes.FilesBucket, 0, int(v.Origin)*slot+offset)
		s.wantHeld("a", record.Untimed)
	}
}

func TestDamagedFingerprintsGiveNoDigit(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\ntwo\nthree\n")
	v := s.record(RecordOptions{}, "a").Files[0]
	s.flipBit("dna.lines", v.Origin, 12)
	s.write("a", "one\nthree\n")
	if next := s.record(RecordOptions{}, "a").Files[0]; !next.JudgedWhole {
		t.Errorf("it got the digit %d by its lines", next.ContentDigit)
	}
}
