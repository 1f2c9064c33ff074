package marking

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func TestMain(m *testing.M) {
	homework.ChildMain()
	os.Exit(m.Run())
}

const lesson = `[[step]]
ask = "How many nodes?"
choices = ["12", "21"]
answer = 2
explain = "Because of the relays."
run = "net info sample:rooms"
expect = { nodes = 21 }
[[step]]
task = true
goal = "Use two workers."
allow = ["workers"]
run = "queue sim --class high:1:9 --duration 1s"
solution = "queue sim --class high:1:9 --duration 1s --workers 2"
expect = { workers = 2 }
`

type teacher struct {
	*testing.T
	*Dialogs
	window *desktest.Desk
	home   string
}

func newTeacher(t *testing.T) teacher {
	u := teacher{T: t, window: desktest.New(t), home: t.TempDir()}
	u.window.Window.Resize(fyne.NewSize(1280, 690))
	u.Dialogs = New(u.window.Desk)
	u.must(os.WriteFile(u.path("rooms.toml"), []byte(lesson), 0o600))
	u.Propose(u.path("rooms.toml"))
	return u
}

func (u teacher) path(name string) string { return filepath.Join(u.home, name) }

func (u teacher) must(err error) {
	if u.Helper(); err != nil {
		u.Fatal(err)
	}
}

func inDialog[W fyne.CanvasObject](u teacher) (found []W) {
	for _, o := range test.LaidOutObjects(u.window.Window.Canvas().Overlays().Top()) {
		if w, ok := o.(W); ok {
			found = append(found, w)
		}
	}
	return found
}

func (u teacher) press(text string) {
	u.Helper()
	for _, button := range inDialog[*widgets.Button](u) {
		if button.Text == text && !button.Disabled() {
			button.Press()
			u.window.Settle()
			u.must(errors.Join(u.window.Errors...))
			return
		}
	}
	u.Fatalf("there is no %s to press", text)
}

// saveAs answers the question of where to save, and returns what was saved.
func (u teacher) saveAs(name string) string {
	u.Helper()
	inDialog[*widgets.Entry](u)[0].SetText(u.path(name))
	u.press("Save")
	content, err := os.ReadFile(u.path(name))
	u.must(err)
	return string(content)
}

func TestAHandoutHasTheAnswersUnlessItIsAWorksheet(t *testing.T) {
	u := newTeacher(t)
	for name, worksheet := range map[string]bool{"handout.html": false, "sheet.html": true} {
		u.Handout()
		inDialog[*widgets.Check](u)[0].SetChecked(worksheet)
		u.press("Save…")
		page := u.saveAs(name)
		if strings.Contains(page, "Because") == worksheet || strings.Contains(page, "Name:") != worksheet {
			t.Errorf("%s is\n%s", name, page)
		}
	}
}

func TestHomeworkGoesFromTheCopyToTheMarks(t *testing.T) {
	u := newTeacher(t)
	u.Pack()
	u.press("Save…")
	copied := u.saveAs("homework.toml")
	if strings.Contains(copied, "Because") || !strings.Contains(copied, "How many") {
		t.Fatalf("the copy is\n%s", copied)
	}
	u.press("OK")

	students, err := scenario.Load(u.window.Env.Files, u.path("homework.toml"))
	u.must(errors.Join(err, os.Mkdir(u.path("in"), 0o700)))
	handIn := homework.New(students)
	handIn.Name, handIn.Choices = "=first", map[int]int{1: 2}
	handIn.Tasks = map[int]scenario.Attempt{2: {Run: students.Steps[1].Run + " --workers 2"}}
	var text strings.Builder
	u.must(handIn.Write(&text))
	u.must(os.WriteFile(u.path("in/a.json"), []byte(text.String()), 0o600))
	u.must(os.WriteFile(u.path("in/b.json"), []byte(text.String()[:text.Len()/2]), 0o600))

	u.Mark()
	inDialog[*widgets.Entry](u)[0].SetText(u.path("in"))
	u.press("Mark")
	table := inDialog[*widgets.Table](u)[0]
	broken, whole := table.Data().Shown(0), table.Data().Shown(1)
	if broken[1] != "0" || broken[4] == "" || strings.Join(whole, "|") != "=first|2|2|a.json|" {
		t.Errorf("the rows are %q and %q", broken, whole)
	}
	table.OnRow(1)
	tellsChoice := func(l *widget.Label) bool { return strings.Contains(l.Text, "chose 2") }
	if !slices.ContainsFunc(inDialog[*widget.Label](u), tellsChoice) {
		t.Errorf("the student's steps are not shown")
	}
	u.press("Save as CSV…")
	if marks := u.saveAs("marks.csv"); !strings.Contains(marks, "'=first,a.json,2,2,1,1") {
		t.Errorf("the CSV is\n%s", marks)
	}
}
