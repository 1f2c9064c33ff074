package ui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/ui/widgets"
)

func TestAScenarioNamesItsInputsBeforeItOpens(t *testing.T) {
	s, dir := startShell(t), t.TempDir()
	path := filepath.Join(dir, "s.toml")
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, "salaries.csv"), []byte("a,b\n"), 0o600),
		os.WriteFile(path, []byte("inputs = ['salaries.csv']\n[[step]]\nrun = 'dna record salaries.csv'"), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	for _, answer := range []string{"Cancel", "Open"} {
		s.lessons.open(path)
		s.settle()
		var named string
		var button *widgets.Button
		for _, object := range test.LaidOutObjects(s.window.Canvas().Overlays().Top()) {
			if lines, ok := object.(*widgets.Lines); ok {
				named = lines.Text()
			} else if b, ok := object.(*widgets.Button); ok && b.Text == answer {
				button = b
			}
		}
		if s.lesson != nil || !strings.HasSuffix(named, "salaries.csv (4 B)") {
			t.Fatalf("the dialog names %q, and the lesson is %v", named, s.lesson)
		}
		s.press(button)
	}
	if s.lesson == nil {
		t.Fatalf("the lesson did not start: %v", s.desk.Errors)
	}
	s.lesson.Explore()
	if seen := s.lesson.Seen(); len(seen) != 1 || !seen[0].OK {
		t.Errorf("the lesson gave %v: %v", seen, s.desk.Errors)
	}
}
