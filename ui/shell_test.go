package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

// testShell is a started shell whose callbacks run inside settle.
type testShell struct {
	*Shell
	*tabArea
	desk *desktest.Desk
}

func startShell(t *testing.T) testShell {
	s := testShell{desk: desktest.New(t)}
	s.start()
	t.Cleanup(s.Close)
	return s
}

func (s *testShell) start() {
	s.Shell = newShell(fyne.CurrentApp(), s.desk.Desk)
	s.tabArea = s.tabs
	s.Start("")
	s.settle()
}

func (s testShell) settle() { s.desk.Until(func() bool { return len(s.jobs()) == 0 }) }

func (s testShell) press(button *widgets.Button) {
	button.Press()
	s.settle()
}

func TestEachTabAnswersAtOneClickAndCopiesItsCommand(t *testing.T) {
	s := startShell(t)
	for _, p := range s.own.slots {
		tab := s.own.bringUp(p)
		s.settle()
		tab.Primary()
		s.desk.Until(func() bool { return p.tab.Outcome().Result != nil || len(s.desk.Errors) > 0 })
		s.export.copyCommand()
		if line := fyne.CurrentApp().Clipboard().Content(); !strings.HasPrefix(line, "trustbench "+p.command+" ") {
			t.Errorf("%s copied %q; errors: %v", p.title, line, s.desk.Errors)
		}
		if least := s.window.Content().MinSize(); least.Width > 1280 || least.Height > 690 {
			t.Errorf("%s needs %v", p.title, least)
		}
	}
}

func TestSlowExploreShowsEachResultOfEveryLessonInItsTab(t *testing.T) {
	lessons, _ := scenario.Lessons()
	s := startShell(t)
	for _, each := range lessons {
		s.open(each.Name)
		s.settle()
		l := s.lesson
		for range each.Steps {
			if !s.staged() || s.window.MainMenu() != nil || s.status.content.Visible() {
				t.Fatalf("%s: the stage does not have the window to itself; errors %v", each.Name, s.desk.Errors)
			}
			s.key(fyne.KeyE)
			s.settle()
			if s.staged() || s.window.MainMenu() == nil || s.outcome().Result != l.Outcome().Result {
				t.Errorf("%s: the tab does not show the result of step %d", each.Name, len(l.Seen()))
			}
			l.Next()
			s.settle()
		}
		scratch := l.tabs.desk.Env.Workspace.Dir()
		s.lessons.close()
		if _, err := os.Stat(filepath.Dir(scratch)); len(s.desk.Errors) > 0 || err == nil || s.front() != s.own {
			t.Fatalf("%s: errors %v; scratch folder: %v", each.Name, s.desk.Errors, err)
		}
	}
}

func TestAClickerWorksALessonAfterADialogButNotBehindOne(t *testing.T) {
	s := startShell(t)
	s.open("network-theft")
	s.settle()
	s.lessons.choose()
	if s.key(fyne.KeyE); !s.staged() {
		t.Error("a key reached the lesson behind a dialog")
	}
	s.key(fyne.KeyEscape)
	for range 4 {
		s.key(fyne.KeyPageDown)
		s.settle()
	}
	if len(s.lesson.Seen()) == 0 {
		t.Error("the lesson has not gone on")
	}
}

func TestTheArrowsTurnTheRowOfTabsWhichSaysWhatEachIsFor(t *testing.T) {
	s := startShell(t)
	canvas := s.window.Canvas()
	canvas.Focus(s.own.names)
	for _, want := range []string{"Chao, Li and Ji", "Can this request be sent twice?"} {
		canvas.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
		s.settle()
		if got := s.own.question.Text; !strings.Contains(got, want) || canvas.Focused() != s.own.names {
			t.Fatalf("the row says %q, and the focus is on %T", got, canvas.Focused())
		}
	}
}
