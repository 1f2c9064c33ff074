package provenance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

func TestPaperChainEqualsVectors(t *testing.T) {
	type vector struct{ Name, Content, CVersion, MVersion, DNA string }
	var vectors struct{ Steps []vector }
	s := newFixture(t)
	data, err := os.ReadFile("paper/testdata/dna.json")
	s.must(err)
	s.must(json.Unmarshal(data, &vectors))
	options := map[string]RecordOptions{
		"v3":     {Metadata: Metadata{Why: "a reason"}},
		"v6":     {Metadata: Metadata{Why: "another"}},
		"copy":   {From: []string{"main"}},
		"merged": {From: []string{"main", "copy", "other"}},
	}
	// The copy is of v2, so it has to be made while that is the latest.
	for _, name := range strings.Fields("v1 v2 copy v3 v4 v5 v6 v7 v8 v9 other merged") {
		step := vectors.Steps[slices.IndexFunc(vectors.Steps, func(v vector) bool { return v.Name == name })]
		path, option := name, options[name]
		if name[0] == 'v' {
			path = "main"
		}
		option.Scheme = Paper
		s.write(path, step.Content)
		s.record(option, path)
		got := s.log(path).Latest()
		s.wantLines([]string{name, got.CVersion, got.MVersion, got.DNA()}, []string{name, step.CVersion, step.MVersion, step.DNA})
	}
	if chain := s.log("merged"); len(chain.Versions) != 10 || len(chain.Merged) != 2 || chain.Merged[0].CVersion != "012" {
		t.Errorf("ancestry of the merge: %+v", chain)
	}
	s.wantProblems(s.verify("merged").Problems, "merged unknown-signer")
	v, err := s.Verify(t.Context(), []string{"."}, VerifyOptions{Scheme: Paper})
	if s.must(err); !v.OK() || v.Consistent != 4 {
		t.Errorf("with the paper's scheme: %+v", v)
	}
}

func TestFoldersFollowTheirChildren(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n", "sub/b", "two\n", "other/c", "three\n")
	r := s.recordAll()
	s.wantVersions(r.Files, "a 0/0 create", "other/c 0/0 create", "sub/b 0/0 create")
	s.wantVersions(r.Folders, ". 0/0 create", "other 0/0 create", "sub 0/0 create")
	if r = s.recordAll(); len(r.Files)+len(r.Folders) != 0 || r.Unchanged != 3 {
		t.Fatalf("second record: %+v", r)
	}

	s.write("sub/b", "TWO\n", "sub/d", "four\n")
	s.Ledger = s.open()
	r = s.recordAll()
	s.wantVersions(r.Files, "sub/b 05/02 edit", "sub/d 0/0 create")
	s.wantVersions(r.Folders, ". 05/02 edit", "sub 06/02 edit")

	s.write("deep/er/e", "five\n")
	r = s.record(RecordOptions{Metadata: Metadata{Who: "us"}}, "deep/er/e")
	s.wantVersions(r.Folders, ". 051/022 edit", "deep 0/0 create", "deep/er 0/0 create")
	if v := r.Files[0]; v.Name != "deep/er/e" || v.TrackedFolder != r.Folders[0].TrackedFolder {
		t.Errorf("the file did not join the tracked folder: %+v", v)
	}
	s.wantIntact(5)
}

func TestMetadataIsDiffedByField(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n")
	s.record(RecordOptions{Metadata: Metadata{Why: "first", Who: "us"}}, "a")
	s.wantVersions(s.record(RecordOptions{Metadata: Metadata{Who: "us"}}, "a").Files)
	r := s.record(RecordOptions{Metadata: Metadata{Copyright: "© 100%\nours", Why: "second"}, Clear: []string{"who"}}, "a")
	s.wantVersions(r.Files, "a 02/09 edit")
	if got := s.log("a").Latest().Metadata; got != (Metadata{Copyright: "© 100%\nours", Why: "second"}) {
		t.Errorf("metadata = %+v", got)
	}
}

func TestContentThatIsNotTextIsJudgedWhole(t *testing.T) {
	for _, size := range []int{3, scan.ChunkSize, scan.ReadAheadFrom + 1} {
		s := newFixture(t)
		old := strings.Repeat("\x00", size)
		for _, content := range []string{old, old + "more", "x" + old + "more"} {
			s.write("blob", content)
			s.recordAll()
		}
		if v := s.log("blob").Latest(); v.CVersion != "015" || !v.JudgedWhole || v.Hash != scan.ContentIn([]byte("x"+old+"more")).Hash {
			t.Errorf("size %d: %s %+v", size, v.CVersion, v.Version)
		}
	}
}

func TestAppendingToAnUnfinishedLineIsAnInsert(t *testing.T) {
	s := newFixture(t)
	for _, content := range []string{"", "one", "one more", "one more\ntwo\n", ""} {
		s.write("a", content)
		s.record(RecordOptions{Accept: true}, "a") // an emptied file is suspect
	}
	if v := s.log("a").Latest(); v.CVersion != "01113" || v.JudgedWhole {
		t.Errorf("%s %+v", v.CVersion, v.Version)
	}
}

func TestRenamesAndDuplicatesAreInferred(t *testing.T) {
	s := newFixture(t)
	s.write("old/a", "one\ntwo\n", "b", "three\n", "twin1", "same\n", "twin2", "same\n", "empty", "")
	s.recordAll()
	s.must(os.Mkdir(s.path("new"), 0o755))
	s.move("old/a", "new/z")
	s.remove("old")
	s.wantProblems(s.verify(".").Problems, "new/z moved")

	s.write("b copy", "three\n", "twin3", "same\n", "empty2", "")
	r := s.recordAll()
	s.wantVersions(r.Files, "b copy 02/02 duplicate", "empty2 0/0 create", "new/z 02/05 rename", "twin3 0/0 create")
	s.wantVersions(r.Folders, ". 04/02 edit", "new 0/0 create", "old 03/02 remove")
	if s.wantProblems(r.Problems); !r.Files[0].Inferred || !r.Files[2].Inferred {
		t.Error("the links are not marked as inferred")
	}
	s.write("new/z", "two\n")
	s.wantVersions(s.recordAll().Files, "new/z 023/052 edit")

	s.move("new/z", "x")
	s.write("y", "two\n")
	r = s.recordAll()
	s.wantVersions(r.Files, "x 0232/0522 duplicate", "y 0232/0522 duplicate")
	s.wantProblems(r.Problems, "new/z missing")
}

func TestNamedParents(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\ntwo\n", "b", "three\n")
	s.recordAll()
	s.write("part", "two\n")
	fromA := RecordOptions{From: []string{"a", "./a"}}
	s.wantVersions(s.record(fromA, "part").Files, "part 03/02 derive")
	s.wantVersions(s.record(fromA, "part").Files)

	s.write("b", "one\nthree\n")
	s.wantVersions(s.record(fromA, "b").Files, "b 07/07 merge")
	if chain := s.log("b"); chain.Versions[0].Path != "b" || chain.Merged[0].Path != "a" {
		t.Errorf("a merge into a tracked file lost its past: %+v", chain)
	}
}

func TestBadRequestsStoreNothing(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n", "dir/b", "two\n")
	s.record(RecordOptions{}, "a", "dir")
	s.write("c", "three\n", "bad/"+IgnoreFile, strings.Repeat("x\n", 1<<19+1))
	for _, c := range []struct {
		path    string
		options RecordOptions
		want    string
	}{
		{"nowhere", RecordOptions{}, "nowhere: no such file"},
		{"", RecordOptions{}, "empty"},
		{"../c", RecordOptions{}, "leaves"},
		{"bad", RecordOptions{}, "limit"},
		{"c", RecordOptions{Scheme: "md5"}, "not a scheme"},
		{"c", RecordOptions{Clear: []string{"whence"}}, "not a metadata field"},
		{"c", RecordOptions{From: []string{"c"}}, "never recorded"},
		{"c", RecordOptions{From: []string{"dir"}}, "a folder cannot"},
		{"dir", RecordOptions{From: []string{"a"}}, "only a file"},
		{"c", RecordOptions{From: []string{"a"}, Scheme: Paper}, "has the signed scheme"},
	} {
		if _, err := s.Record(t.Context(), []string{"c", c.path}, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q %+v: error %v, want %q", c.path, c.options, err, c.want)
		}
	}
	if _, err := s.Ledger.Log(t.Context(), "c"); !errors.Is(err, ErrNotRecorded) {
		t.Errorf("c was recorded: %v", err)
	}
}

func TestCorruptionIsHeldBackUntilThatFileIsAccepted(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n")
	s.recordAll()
	s.rot("a", "onf\n")
	s.wantProblems(s.verify(".").Problems, "a corrupt")
	for _, r := range []*Recording{s.record(RecordOptions{}, "a"), s.record(RecordOptions{Accept: true}, ".")} {
		if s.wantProblems(r.Problems, "a corrupt"); len(r.Files) > 0 {
			t.Fatalf("%+v", r)
		}
	}
	s.wantVersions(s.record(RecordOptions{Accept: true}, ".", "a").Files, "a 05/02 edit")
	s.wantIntact(1)
}

func TestAFreshFileIsReadAgainUntilItsTimeSettles(t *testing.T) {
	s := newFixture(t)
	s.clock = time.Now() // as its change time is
	s.write("a", "one\n")
	var read int64
	options := RecordOptions{Progress: func(p Progress) { read = p.Bytes }}
	for i, want := range []int64{4, 4, 4, 4, 0} { // the reading at 3 s is the first to settle it
		s.config.Now = func() time.Time { return s.clock.Add(time.Duration(i) * time.Second) }
		if s.record(options, "a"); read != want {
			t.Errorf("%d s after the write: read %d bytes, want %d", i, read, want)
		}
	}
}

func TestAMissingFileWaitsForAccept(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n", "dir/b", "two\n")
	s.must(os.Mkdir(s.path("hollow"), 0o755))
	s.recordAll()
	s.remove("dir")
	s.remove("hollow")
	r := s.recordAll()
	if s.wantProblems(r.Problems, "dir/b missing", "hollow missing"); len(r.Folders) > 0 {
		t.Fatalf("%+v", r)
	}
	r = s.record(RecordOptions{Accept: true}, ".")
	s.wantVersions(r.Files, "dir/b 03/02 remove")
	s.wantVersions(r.Folders, ". 03/02 edit", "dir 03/02 remove", "hollow 03/02 remove")
	if s.wantIntact(1); s.log("dir/b").Latest().Event != Removed {
		t.Error("the log does not end with the removal")
	}
	s.write("dir/b", "two\n")
	s.wantVersions(s.recordAll().Files, "dir/b 031/022 edit")
}

func (s *fixture) writeMany(count int) {
	for i := range count {
		s.write(fmt.Sprintf("d%d/f%d", i%7, i), fmt.Sprintf("file %d\n", i))
	}
}

func TestCancelKeepsWhatWasReportedAndResumes(t *testing.T) {
	const count = 2*batchSize + 200
	s := newFixture(t)
	s.writeMany(count)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.config.DB = afterUpdate{s.config.DB, cancel}
	first, err := s.Record(ctx, []string{"."}, RecordOptions{})
	if !errors.Is(err, context.Canceled) || len(first.Files) == 0 || len(first.Files) > batchSize {
		t.Fatalf("%d files, error %v", len(first.Files), err)
	}
	s.Ledger = s.open()
	if v := s.verify("."); v.Intact != len(first.Files) {
		t.Errorf("%d reported, %d intact", len(first.Files), v.Intact)
	}
	if rest := s.recordAll(); len(rest.Files) != count-len(first.Files) || rest.Files[0].TrackedFolder != first.Files[0].TrackedFolder {
		t.Errorf("resumed with %d files", len(rest.Files))
	}
	s.wantIntact(count)
}

// afterUpdate calls a function once each writing transaction has ended.
type afterUpdate struct {
	Database
	then func()
}

func (d afterUpdate) Update(fn func(*bolt.Tx) error) error {
	defer d.then()
	return d.Database.Update(fn)
}

// fullDisk lets a transaction do its work, then fails to commit it.
type fullDisk struct{ Database }

func (d fullDisk) Update(fn func(*bolt.Tx) error) error {
	return d.Database.Update(func(tx *bolt.Tx) error { return cmp.Or(fn(tx), error(syscall.ENOSPC)) })
}

func TestAFailedCommitLeavesNoTrace(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n")
	s.recordAll()
	s.write("a", "one\ntwo\n")
	db := s.config.DB
	s.config.DB = fullDisk{db}
	if r, err := s.Record(t.Context(), []string{"."}, RecordOptions{}); !errors.Is(err, syscall.ENOSPC) || len(r.Files) > 0 {
		t.Fatalf("%+v, error %v", r, err)
	}
	s.config.DB = db
	s.wantVersions(s.recordAll().Files, "a 01/02 edit")
	s.wantIntact(1)
}

func TestConcurrentRecordersSignEachChangeOnce(t *testing.T) {
	const count = 150
	s := newFixture(t)
	for round := range 2 {
		for i := range count {
			s.write(fmt.Sprintf("d%d/f%d", i%7, i), fmt.Sprintf("file %d of round %d\n", i, round))
		}
		var wg sync.WaitGroup
		var signed atomic.Int64
		for _, ledger := range []*Ledger{s.Ledger, s.Ledger, s.open(), s.open()} {
			wg.Go(func() {
				r, err := ledger.Record(t.Context(), []string{"."}, RecordOptions{})
				if err != nil || len(r.Problems) > 0 || len(r.Files)+r.Unchanged != count {
					t.Errorf("%d signed, %d unchanged, %v, error %v", len(r.Files), r.Unchanged, r.Problems, err)
				}
				signed.Add(int64(len(r.Files) + len(r.Folders)))
			})
		}
		if wg.Wait(); signed.Load() != count+8 {
			t.Errorf("round %d: %d versions, want %d", round, signed.Load(), count+8)
		}
	}
	s.wantIntact(count)
}

func TestFoldersAndLatestSurviveARestart(t *testing.T) {
	s := newFixture(t)
	s.write("top/inner/a", "one\n", "top/b", "two\n", "loose/c", "three\n", "loose/d", "four\n")
	s.record(RecordOptions{}, "top/inner")
	s.record(RecordOptions{}, "top", "loose/c")
	folders, err := s.open().Folders(t.Context())
	if s.must(err); !slices.Equal(folders, []TrackedFolder{{"loose", 1, false}, {"top", 2, true}}) {
		t.Errorf("folders = %v", folders)
	}
	latest, err := s.open().Latest(t.Context(), "top")
	s.must(err)
	s.wantVersions(latest, "top 0/0 create", "top/b 0/0 create", "top/inner 0/0 create", "top/inner/a 0/0 create")
}
