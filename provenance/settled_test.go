package provenance

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// settledSite has recorded the folder "data", whose attributes are old enough to be believed.
func settledSite(t *testing.T) *fixture {
	s := newFixture(t)
	s.config.Now = func() time.Time { return time.Now().Add(time.Minute) }
	for i := range settleFrom {
		s.write(fmt.Sprint("data/", i%3, "/", i), fmt.Sprint("content ", i))
	}
	s.write("data/"+IgnoreFile, "*.tmp\n", "data/0/a.tmp", "", "other/a", "one\n")
	s.record(RecordOptions{}, "other")
	s.record(RecordOptions{}, "data")
	return s
}

func (s *fixture) isSettled() bool {
	_, settled := s.stillSettled(s.Context(), []string{"data"}, RecordOptions{})
	return settled
}

func TestASettledFolderGivesWhatAFullPassGives(t *testing.T) {
	s := settledSite(t)
	s.write("data/1/b.tmp", "", "other/a", "one\ntwo\n")
	s.record(RecordOptions{}, "other/a")
	s.verify("data")
	full := s.record(RecordOptions{}, "data", "data/0")
	if !s.isSettled() {
		t.Fatal("it is not settled")
	}
	if got := s.record(RecordOptions{}, "data"); !reflect.DeepEqual(got, full) {
		t.Errorf("got %+v, want %+v", got, full)
	}
}

func TestEveryChangeUnsettlesAFolder(t *testing.T) {
	for name, change := range map[string]func(*fixture){
		"an edit":          func(s *fixture) { s.write("data/0/0", "content X") },
		"a new file":       func(s *fixture) { s.write("data/0/new", "") },
		"an empty folder":  func(s *fixture) { s.must(os.Mkdir(s.path("data/empty"), 0o755)) },
		"a removal":        func(s *fixture) { s.remove("data/0/0") },
		"a rename":         func(s *fixture) { s.move("data/0/0", "data/1/0") },
		"a renamed folder": func(s *fixture) { s.move("data/0", "data/9") },
		"a signed removal that is undone": func(s *fixture) {
			s.move("data/0", "aside")
			s.record(RecordOptions{Accept: true}, "data/0")
			s.move("aside", "data/0")
		},
		"a hold": func(s *fixture) {
			s.must(s.change(s.Context(), s.at("data/0/0"), func(h *history.History, b *history.Batch) error {
				return b.Hold(record.Hold{Version: h.Node(filepath.FromSlash("data/0/0")).Current(), Reason: record.Altered})
			}))
		},
	} {
		s := settledSite(t)
		if change(s); s.isSettled() {
			t.Errorf("it is settled after %s", name)
		}
	}
}
