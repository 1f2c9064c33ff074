package provenance

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

// send exports s's folder d as a bag, and moves that to a partner who trusts s.
func (s *fixture) send(to *fixture) {
	s.Helper()
	s.remove("bag")
	bag, err := s.ExportBag(s.Context(), "d", "bag", nil)
	s.must(err)
	s.wantProblems(bag.Problems)
	to.remove("bag")
	s.must(os.Rename(s.path("bag"), to.path("bag")))
	signers, err := s.Trusted()
	s.must(err)
	s.must(to.Trust(signers[0].Key, "partner"))
}

func (s *fixture) unpack(problems ...string) *BagImport {
	s.Helper()
	got, err := s.ImportBag(s.Context(), "bag", "d", ImportOptions{})
	s.must(err)
	s.wantProblems(got.Problems, problems...)
	return got
}

func (s *fixture) wantNames(folder string, want ...string) {
	s.Helper()
	entries, err := os.ReadDir(s.path(folder))
	s.must(err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	s.wantLines(got, want)
}

func TestABagWithAnyNamesSatisfiesBagitAndComesBackWhole(t *testing.T) {
	testenv.AnyNames(t)
	a, b := newFixture(t), newFixture(t)
	names := []string{
		"plain", "sub/50%", "a%25b", "a%b", "x%0Ay", "l\nf\n\n", "c\rr", "bad\xff/x",
		"end ", " start", "\u00e9", "e\u0301", `back\slash`, `..\..\up`, "*star", "line\u2028break", ".DS_Store",
	}
	for _, name := range names {
		a.write("d/"+name, name)
	}
	a.must(os.Mkdir(a.path("d/empty"), 0o777))
	a.must(os.Symlink("../plain", a.path("d/sub/link")))
	a.record(RecordOptions{Metadata: Metadata{Who: "the lab"}}, "d", "d/.DS_Store")
	a.send(b)
	validate := exec.Command(testenv.Python(t, "bagit"), "-m", "bagit", "--validate", b.path("bag"))
	if out, err := validate.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if got := b.unpack(); got.Copied != len(names)+1 || len(got.Received) != got.Copied {
		t.Errorf("%+v", got)
	}
	diff := exec.Command("diff", "-r", "--no-dereference", a.path("d"), b.path("d"))
	if out, err := diff.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if info, err := os.Stat(b.path("d/.DS_Store")); err != nil || !info.ModTime().Equal(a.clock) {
		t.Errorf("the time was not kept: %v", err)
	}
	for _, path := range []string{"d", "d/empty", "d/bad\xff/x"} {
		if v := b.log(path).Latest(); v.Metadata.Who != "the lab" || v.Parents[0].Sum != a.log(path).Latest().Sum {
			t.Errorf("%q: %+v", path, v.Version)
		}
	}
	if r := b.record(RecordOptions{}, "d"); len(r.Files)+len(r.Folders)+len(r.Problems) > 0 {
		t.Errorf("%+v", r)
	}
	if again := b.unpack(); again.Copied+len(again.Received) > 0 {
		t.Errorf("%+v", again)
	}
}

func TestNoBagIsWrittenOfWhatWasNotSigned(t *testing.T) {
	s := newFixture(t)
	s.write("d/rotten", "one\n", "d/sound", "two\n")
	s.record(RecordOptions{}, "d")
	s.rot("d/rotten", "onE\n")
	bag, err := s.ExportBag(t.Context(), "d", "bag", nil)
	s.must(err)
	s.wantProblems(bag.Problems, "d/rotten changed")
	s.wantNames(".", "d")
}

func TestAnAlteredBagLeavesNothingBehind(t *testing.T) {
	for want, alter := range map[string]func(*fixture){
		"bag/data/b changed": func(s *fixture) { s.write("bag/data/b", "TWO\n") },
		"bag/data/b missing": func(s *fixture) { s.remove("bag/data/b") },
		"bag/data/c new":     func(s *fixture) { s.write("bag/data/c", "three\n") },
		"bag unknown-signer": func(s *fixture) { s.remove("bag/dna-signatures.txt") },
		"bag forged":         func(s *fixture) { s.write("bag/dna-signatures.txt", "") },
		"bag/data/b unreadable": func(s *fixture) {
			s.move("bag/data/b", "bag/b")
			s.must(os.Symlink("../../../b", s.path("bag/data/b")))
		},
	} {
		t.Run(want, func(t *testing.T) {
			testenv.Unix(t, "links")
			a, b := newFixture(t), newFixture(t)
			a.write("d/a", "one\n", "d/b", "two\n")
			a.record(RecordOptions{}, "d")
			a.send(b)
			alter(b)
			if !b.unpack(want).Refused {
				t.Error("it was not refused")
			}
			b.wantNames(".", "bag")
		})
	}
}

func TestAFolderGoesBackAndForthBetweenPartners(t *testing.T) {
	a, b := newFixture(t), newFixture(t)
	a.write("d/both", "1\n", "d/ours", "2\n", "d/same", "3\n", "d/theirs", "4\n")
	a.record(RecordOptions{}, "d")
	a.send(b)
	b.unpack()
	a.write("d/both", "1\na\n", "d/ours", "2\na\n")
	b.clock = a.clock
	b.write("d/both", "1\nb\n", "d/theirs", "4\nb\n", "d/sub/new", "5\n")
	a.record(RecordOptions{}, "d")
	b.record(RecordOptions{}, "d")
	b.send(a)
	first := a.unpack("d/both conflict", "d/ours conflict", "d/theirs conflict")
	a.wantVersions(first.Received, "d/sub/new 02/02 receive")
	if v := a.verify("d"); !v.OK() || v.Intact != 5 {
		t.Fatalf("something was overwritten: %+v", v)
	}
	a.remove("d/theirs")
	a.remove("d/both")
	a.remove("d/same")
	a.wantVersions(a.unpack("d/both conflict", "d/ours conflict").Received, "d/theirs 0212/0222 receive")
	a.wantProblems(a.verify("d").Problems, "d/both missing")
	got, err := a.ImportBag(t.Context(), "bag", "d", ImportOptions{Accept: true})
	a.must(err)
	a.wantVersions(got.Received, "d/both 0217/0227 receive")

	third := newFixture(t) // which must trust both
	a.send(third)
	third.unpack("bag unknown-signer")
	b.send(third)
	a.send(third)
	if got := third.unpack(); got.Copied != 5 {
		t.Errorf("%+v", got)
	}
}

func TestAnImportWritesThroughNoLink(t *testing.T) {
	a, b := newFixture(t), newFixture(t)
	a.write("d/sub/a", "one\n", "d/b", "two\n")
	a.record(RecordOptions{}, "d")
	a.send(b)
	b.write("d/mine", "", "elsewhere/kept", "")
	testenv.Symlink(t, "../elsewhere", b.path("d/sub"))
	b.wantVersions(b.unpack("d/sub conflict").Received, "d/b 02/02 receive")
	b.wantNames("elsewhere", "kept")
}

func TestAnImportThatWasCutShortIsCompleted(t *testing.T) {
	const count = 100
	a := newFixture(t)
	for i := range count {
		a.write(fmt.Sprintf("d/%d/%d", i%7, i), strings.Repeat("x", i))
	}
	a.record(RecordOptions{}, "d")
	for stop := 1; stop <= 10; stop++ {
		b := newFixture(t)
		a.send(b)
		b.write(".trustbench-KILLED.tmp/tree/half", "", ".trustbench-KILLED.tmp/mark", "")
		ctx, cancel := context.WithCancel(t.Context())
		left := stop
		_, err := b.ImportBag(ctx, "bag", "d", ImportOptions{Progress: func(Progress) {
			if left--; left == 0 {
				cancel()
			}
		}})
		cancel()
		if !errors.Is(err, context.Canceled) {
			b.must(err)
		}
		got := b.unpack()
		if v := b.verify("d"); got.Unchanged+len(got.Received) != count || !v.OK() || v.Intact != count {
			t.Errorf("stopped at %d: %+v, %+v", stop, got, v)
		}
		b.wantNames(".", "bag", "d")
	}
}

func TestABagChangesNeitherAFrozenFolderNorACopy(t *testing.T) {
	a, b := newFixture(t), newFixture(t)
	a.write("d/a", "one\n", "d/old/b", "two\n")
	a.record(RecordOptions{}, "d")
	a.send(b)
	b.unpack()
	b.record(RecordOptions{Freeze: true}, "d")
	a.move("d/old", "d/new")
	a.record(RecordOptions{}, "d")
	a.send(b)
	b.unpack("d/new conflict")
	b.must(os.Mkdir(b.path("copy"), 0o777))
	_, err := b.AddReplica(t.Context(), "d", "copy", "")
	b.must(err)
	if _, err := b.ImportBag(t.Context(), "bag", "copy", ImportOptions{}); !errors.Is(err, ErrCopy) {
		t.Errorf("got %v", err)
	}
}

func TestAnImportElsewhereStoresNoRecordTwice(t *testing.T) {
	a, b := newFixture(t), newFixture(t)
	a.write("d/a", "one\n")
	a.record(RecordOptions{}, "d")
	takeIn := func(s *fixture, folder string, from *fixture) (added int64) {
		key, err := from.PublicKey()
		s.must(err)
		before := s.Check(t.Context()).Records
		done, err := s.ImportBag(t.Context(), "bag", folder, ImportOptions{Trust: []PublicKey{key}})
		s.must(err)
		s.wantProblems(done.Problems)
		after := s.Check(t.Context())
		s.must(errors.Join(after.Faults...))
		return after.Records - before
	}
	a.send(b)
	takeIn(b, "d", a)
	// A tracked folder, and a version each of it and its file.
	if added := takeIn(b, "again", a); added != 3 {
		t.Errorf("a second import of a bag added %d records, want 3", added)
	}
	b.send(a)
	// The same, and the partner's two steps, whose parents were signed here.
	if added := takeIn(a, "back", b); added != 5 {
		t.Errorf("a bag that came back added %d records, want 5", added)
	}
}

func TestAnImportKeepsLinesForTheNextEdit(t *testing.T) {
	a, b := newFixture(t), newFixture(t)
	a.write("d/a", "one\ntwo\n")
	a.record(RecordOptions{}, "d")
	a.send(b)
	b.unpack()
	b.clock = a.clock
	b.write("d/a", "two\n")
	b.wantVersions(b.record(RecordOptions{}, "d").Files, "d/a 023/022 edit")
}
