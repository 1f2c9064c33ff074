package provenance

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/provenance/internal/sidecar"
)

// deliver records the folder "data", and writes the sidecars of a folder in it to "side".
func deliver(t testing.TB, folder string, listed bool) *fixture {
	s := newFixture(t)
	s.write("data/a", "one\n", "data/b é%", "two\n", "data/sub/c", "three\n", "data/sub/d", "four\n")
	s.must(os.Mkdir(s.path("data/hollow"), 0o755))
	for _, v := range s.record(RecordOptions{}, "data").Files {
		if name, within := strings.CutPrefix(filepath.ToSlash(v.Path), folder+"/"); within {
			s.write("side/"+name+SidecarSuffix, string(s.sidecarOf(v.Path)))
		}
	}
	if listed {
		s.writeListing(folder)
	}
	return s
}

func (s *fixture) writeListing(folder string) {
	text, err := s.Listing(s.Context(), folder)
	s.must(err)
	s.write("side/"+ListingName, string(text))
}

func (s *fixture) checkDelivery(folder string) *Verification {
	s.Helper()
	v, err := s.VerifySidecars(s.Context(), "side", folder, VerifyOptions{})
	s.must(err)
	return v
}

func (s *fixture) swap(a, b string) {
	s.move(a, "swapping")
	s.move(b, a)
	s.move("swapping", b)
}

func TestADeliveryIsCheckedAgainstItsListing(t *testing.T) {
	for name, c := range map[string]struct {
		spoil            func(*fixture)
		listed, unlisted []string
	}{
		"whole":                  {func(*fixture) {}, nil, nil},
		"in another normal form": {func(s *fixture) { s.move("data/b é%", "data/b e\u0301%") }, nil, nil},
		"without a subfolder": {
			func(s *fixture) { s.remove("data/sub"); s.remove("side/sub") },
			[]string{"data/sub/c missing", "data/sub/d missing"}, nil,
		},
		"without an empty folder": {func(s *fixture) { s.remove("data/hollow") }, []string{"data/hollow missing"}, nil},
		"names swapped with their sidecars": {
			func(s *fixture) { s.swap("data/a", "data/sub/c"); s.swap("side/a.dna.xml", "side/sub/c.dna.xml") },
			[]string{"data/a moved", "data/sub/c moved"}, []string{"data/a moved", "data/sub/c moved"},
		},
		"names swapped": {
			func(s *fixture) { s.swap("data/a", "data/sub/c") },
			[]string{"data/a moved", "data/sub/c moved"}, []string{"data/a changed", "data/sub/c changed"},
		},
		"renamed":           {func(s *fixture) { s.move("data/a", "data/z") }, []string{"data/z moved"}, []string{"data/a missing", "data/z new"}},
		"without a sidecar": {func(s *fixture) { s.remove("side/a.dna.xml") }, []string{"data/a new"}, []string{"data/a new"}},
		"with another version and one more file": {
			func(s *fixture) {
				s.write("data/a", "one\nmore\n", "data/e", "five\n")
				s.record(RecordOptions{}, "data")
				s.write("side/a.dna.xml", string(s.sidecarOf("data/a")), "side/e.dna.xml", string(s.sidecarOf("data/e")))
			},
			[]string{"data/a changed", "data/e new"}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := deliver(t, "data", true)
			c.spoil(s)
			with := s.checkDelivery("data")
			s.wantProblems(with.Problems, c.listed...)
			s.remove("side/" + ListingName)
			without := s.checkDelivery("data")
			s.wantProblems(without.Problems, c.unlisted...)
			if with.Unlisted || !without.Unlisted {
				t.Errorf("unlisted: %v with a listing, %v without", with.Unlisted, without.Unlisted)
			}
		})
	}
}

func TestASubfolderIsDeliveredByItself(t *testing.T) {
	s := deliver(t, "data/sub", true)
	if v := s.checkDelivery("data/sub"); !v.OK() || v.Intact != 2 || v.Unlisted {
		t.Errorf("%+v", v)
	}
}

func TestAListingWithAnyLineDroppedOrSwappedIsForged(t *testing.T) {
	s := deliver(t, "data", false)
	text, err := s.Listing(t.Context(), "data")
	s.must(err)
	lines := slices.Collect(strings.Lines(string(text)))
	first, end := slices.Index(lines, "  <entries>\n")+1, slices.Index(lines, "  </entries>\n")
	if end-first != 6 {
		t.Fatalf("the listing is:\n%s", text)
	}
	for i := first; i < end; i++ {
		s.write("side/"+ListingName, strings.Join(slices.Delete(slices.Clone(lines), i, i+1), ""))
		s.wantProblems(s.checkDelivery("data").Problems, "data forged")
	}
	s.write("side/"+ListingName, strings.NewReplacer("sub/c<", "sub/d<", "sub/d<", "sub/c<").Replace(string(text)))
	s.wantProblems(s.checkDelivery("data").Problems, "data forged")

	strangers, err := deliver(t, "data", false).Listing(t.Context(), "data")
	s.must(err)
	s.write("side/"+ListingName, string(strangers))
	s.wantProblems(s.checkDelivery("data").Problems, "data unknown-signer")
}

func TestOnlyAFolderRecordedWholeHasAListing(t *testing.T) {
	s := newFixture(t)
	s.write("loose/a", "one\n", "whole/b", "two\n")
	s.record(RecordOptions{}, "loose/a", "whole")
	s.write("whole/c", "three\n")
	db := s.config.DB
	s.config.DB = &dyingDisk{db, 1} // the file is signed, and its folder is not
	_, _ = s.Record(t.Context(), []string{"whole/c"}, RecordOptions{})
	s.config.DB = db
	for _, folder := range []string{"loose", "whole"} {
		if _, err := s.Listing(t.Context(), folder); !errors.Is(err, ErrNoListing) {
			t.Errorf("%s: %v", folder, err)
		}
	}
}

func FuzzListing(f *testing.F) {
	text, err := deliver(f, "data", false).Listing(f.Context(), "data")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		root, err := sidecar.ReadListing(bytes.NewReader(text))
		if err != nil {
			return
		}
		if list, err := sidecar.DecodeListing(root, new(sidecar.GoodHeads)); err == nil && len(list.Entries) != 6 {
			t.Errorf("a listing of %d entries passed", len(list.Entries))
		}
	})
}

func TestLinksThatLeadNowhereAreCounted(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n")
	for link, target := range map[string]string{"live": "a", "dead": "gone", "loop": "loop"} {
		testenv.Symlink(t, target, s.path(link))
	}
	s.recordAll()
	if v := s.verify("."); v.Intact != 4 || v.Links != 3 || v.DeadLinks != 2 {
		t.Errorf("%+v", v)
	}
}
