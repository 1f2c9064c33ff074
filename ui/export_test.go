package ui

import (
	"bytes"
	"cmp"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/ui/widgets"
)

// saved answers the dialog that export opens, and returns what was written.
func (s testShell) saved(t *testing.T, export func()) []byte {
	t.Helper()
	export()
	name, path := s.window.Canvas().Focused().(*widgets.Entry), filepath.Join(t.TempDir(), "out.file")
	name.SetText(path)
	name.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	s.settle()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err, s.desk.Errors)
	}
	return content
}

func TestALessonExportsToTheUsersFilesAndLeavesNoRecentOnes(t *testing.T) {
	s := startShell(t)
	s.lessons.open("network-theft")
	s.settle()
	s.lesson.Explore()
	s.settle()
	if page := s.saved(t, s.export.reportLesson); !bytes.Contains(page, []byte("<h1>"+s.lesson.Title)) {
		t.Errorf("the lesson's report lacks its title")
	}
	if page := s.saved(t, s.export.reportResult); !bytes.Contains(page, []byte("trustbench net elect")) {
		t.Errorf("the result's report lacks its command")
	}
	if _, err := png.Decode(bytes.NewReader(s.saved(t, s.export.picture))); err != nil {
		t.Error(err)
	}
	s.lesson.tabs.desk.OnOpened("scratch.graphml")
	if recent := s.prefs.StringList(recentKey); len(recent) > 0 {
		t.Errorf("recent files: %q", recent)
	}
}

func TestAComparisonIsExportedWhole(t *testing.T) {
	s := startShell(t)
	s.own.current().tab.Turn(2)
	s.settle()
	if csv := s.saved(t, s.export.table); !bytes.Contains(csv, []byte("unchecked,a2")) ||
		!bytes.Contains(csv, []byte("hardened,a2")) {
		t.Errorf("the file holds %s", csv)
	}
	page := s.saved(t, s.export.reportResult)
	for want, times := range map[string]int{"trustbench net compare": 1, "trustbench net elect": 0} {
		if got := bytes.Count(page, []byte(want)); got != times {
			t.Errorf("the report has %q %d times, want %d", want, got, times)
		}
	}
}

func TestTheTableExportedIsThatOfThePageInView(t *testing.T) {
	s := startShell(t)
	for name, c := range map[string]struct {
		first, second int
		want          string
	}{"requests": {4, 0, "Bytes a key"}, "queue": {1, 2, "Class,Policy"}} {
		tab := s.own.bringUp(s.own.named(name))
		at := 0
		turnTo := func(page int) {
			for ; at != page; at += cmp.Compare(page, at) {
				tab.Turn(cmp.Compare(page, at))
			}
		}
		for _, page := range []int{c.first, c.second} {
			turnTo(page)
			s.settle()
			tab.Primary()
			s.settle()
		}
		turnTo(c.first)
		if csv := s.saved(t, s.export.table); !bytes.Contains(csv, []byte(c.want)) {
			t.Errorf("%s: the file holds %s", name, csv)
		}
	}
}
