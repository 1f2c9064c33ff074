package recording

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

// teacher works the dialog by its controls. A preview is loaded, and stays open until closed is called.
type teacher struct {
	*testing.T
	*Dialog
	window    *desktest.Desk
	home      string
	previewed *scenario.Scenario
	closed    func()
}

func newTeacher(t *testing.T) *teacher {
	u := &teacher{T: t, window: desktest.New(t), home: t.TempDir()}
	u.window.Window.Resize(fyne.NewSize(1280, 690))
	u.Dialog = New(u.window.Desk, new(recorder.Recorder), func(path string, closed func()) {
		var err error
		if u.previewed, err = scenario.Load(u.window.Env.Files, path); err != nil {
			t.Fatal(err)
		}
		u.closed = closed
	})
	t.Cleanup(u.Close)
	return u
}

// do runs lines in which ~ is the teacher's folder.
func (u *teacher) do(lines ...string) {
	u.Helper()
	for _, line := range lines {
		args := strings.Fields(line)
		for i := range args {
			args[i] = strings.Replace(args[i], "~", u.home, 1)
		}
		a, err := command.Parse(args)
		if err == nil {
			err = u.recorded.Run(u.Context(), u.window.Env, a).Err
		}
		if err != nil {
			u.Fatal(err)
		}
	}
}

func (u *teacher) write(name, content string) {
	if err := os.WriteFile(filepath.Join(u.home, name), []byte(content), 0o600); err != nil {
		u.Fatal(err)
	}
}

// within lists an object and all that it shows. Unlike [test.LaidOutObjects] it lays nothing out, which is slow.
func within(o fyne.CanvasObject) []fyne.CanvasObject {
	var parts []fyne.CanvasObject
	switch o := o.(type) {
	case *fyne.Container:
		parts = o.Objects
	case fyne.Widget:
		parts = test.WidgetRenderer(o).Objects()
	}
	all := []fyne.CanvasObject{o}
	for _, part := range parts {
		if part.Visible() {
			all = append(all, within(part)...)
		}
	}
	return all
}

func find[W fyne.CanvasObject](u *teacher, fits func(W) bool) (found []W) {
	u.Helper()
	for _, o := range within(u.window.Window.Canvas().Overlays().Top()) {
		if w, ok := o.(W); ok && fits(w) {
			found = append(found, w)
		}
	}
	if len(found) == 0 {
		u.Fatalf("there is no such %T", found)
	}
	return found
}

func (u *teacher) fillIn(placeHolder, text string) {
	u.Helper()
	find(u, func(e *widgets.Entry) bool { return strings.HasPrefix(e.PlaceHolder, placeHolder) })[0].SetText(text)
}

func (u *teacher) press(text string) {
	u.Helper()
	find(u, func(b *widgets.Button) bool { return b.Text == text })[0].Press()
	u.window.Settle()
}

func (u *teacher) ticks(text string) []*widgets.Check {
	return find(u, func(c *widgets.Check) bool { return c.Text == text })
}

func (u *teacher) makeIt(k kind) {
	find(u, func(*widgets.Pills) bool { return true })[0].OnChosen(int(k))
}

func (u *teacher) figure(name string) *figureRow {
	u.Helper()
	u.fillIn("Find a figure", name)
	return find(u, func(r *figureRow) bool { return r.name.Text == name })[0]
}

// isRefused presses Preview, and requires the dialog to stay and say this.
func (u *teacher) isRefused(why string) {
	u.Helper()
	if u.press("Preview"); u.previewed != nil || !strings.Contains(u.message.Text, why) || !u.message.Visible() {
		u.Fatalf("the dialog says %q, not %q", u.message.Text, why)
	}
}

func (u *teacher) steps() []scenario.Step {
	u.Helper()
	if _, ok := u.finished(); ok && u.message.Visible() {
		u.Errorf("the draft is finished, and the dialog still says %q", u.message.Text)
	}
	if u.press("Preview"); u.previewed == nil {
		u.Fatalf("there is no preview: %s", u.message.Text)
	}
	return u.previewed.Steps
}

func TestAQuestionIsMadeMovedAndPreviewedAndTheDraftOutlivesThat(t *testing.T) {
	u := newTeacher(t)
	u.do("net info sample:chain", "net rank sample:rooms", "net info sample:rooms")
	u.Show()
	untouched := u.Unsaved()
	if u.fillIn("What the scenario shows", "Rooms"); untouched || !u.Unsaved() {
		t.Errorf("unsaved: %v before anything was typed, and %v after", untouched, u.Unsaved())
	}
	find(u, func(r *stepRow) bool { return r.name.Text == "2. Show" })[0].keep.SetChecked(false)
	u.list.Select(2)
	u.press("Up")
	u.press("Up")
	u.makeIt(question)
	u.isRefused("Step 1: write the question")
	u.fillIn("What the class", "Count them.")
	u.fillIn("What will happen", "How many?")
	u.press("Add a choice")
	u.fillIn("Choice 1", "12")
	u.fillIn("Choice 3", "21")
	u.isRefused("tick the right choice")
	u.ticks("Right")[2].SetChecked(true)
	u.fillIn("Why it ended", "Relays count too.")
	u.figure("Number of nodes").least.SetText("22")
	u.isRefused("the number of nodes is 21, which is outside its range")
	u.figure("Number of nodes").least.SetText("20,5")

	steps := u.steps()
	first, nodes := steps[0], func(e scenario.Expectation) bool { return e.Path == "nodes" }
	if u.previewed.Title != "Rooms" || len(steps) != 2 || first.Run != "net info sample:rooms" ||
		first.Say != "Count them." || first.Ask != "How many?" ||
		!slices.Equal(first.Choices, []string{"12", "21"}) || first.Answer != 2 ||
		first.Explain != "Relays count too." || steps[1].Run != "net info sample:chain" {
		t.Errorf("the preview is\n%s", u.previewed.Text())
	}
	if claim := first.Expect[slices.IndexFunc(first.Expect, nodes)]; claim.Min != 20.5 || !math.IsInf(claim.Max, 1) {
		t.Errorf("the range is %+v", claim)
	}

	before, folder := u.previewed.Text(), u.preview.folder
	u.do("net info sample:rooms --profile")
	u.closed()
	if _, err := os.Stat(folder); err == nil {
		t.Error("the preview's folder is left")
	}
	if after := u.steps(); len(after) != 3 || !strings.HasPrefix(u.previewed.Text(), before) {
		t.Errorf("the draft has become\n%s", u.previewed.Text())
	}
}

func (u *teacher) startTask() {
	u.Show()
	u.makeIt(task)
	u.isRefused("choose the task's solution")
	find(u, func(*widgets.Select) bool { return true })[0].SetSelectedIndex(0)
	u.fillIn("What the student must", "Mend it.")
	u.isRefused("tick the figures")
}

func TestATaskOfFlagsMustBeUnsolvedAtItsStartAndAllowItsSolution(t *testing.T) {
	u := newTeacher(t)
	const start = "queue sim --class high:1:150 --duration 5s"
	u.do(start, start+" --workers 3")
	u.startTask()
	u.figure("Seed").wanted.SetChecked(true)
	u.isRefused("Step 1: it is solved from the start")
	u.figure("Seed").wanted.SetChecked(false)
	share := u.figure("Served share in class high")
	share.wanted.SetChecked(true)
	share.least.SetText("0.99")
	u.ticks("workers")[0].SetChecked(false)
	u.ticks("policy")[0].SetChecked(true)
	u.isRefused("allow forbids the solution")
	u.ticks("workers")[0].SetChecked(true)
	steps := u.steps()
	if s := steps[0]; len(steps) != 1 || !s.Task || s.Goal != "Mend it." ||
		!strings.Contains(s.Solution, "--workers 3") ||
		!slices.Equal(s.Allow, []string{"policy", "workers"}) || len(s.Expect) != 1 || s.Expect[0].Min != 0.99 {
		t.Errorf("the preview is\n%s", u.previewed.Text())
	}
}

func TestATaskOfLinksKeepsItsSolutionOutOfTheStudentsCopy(t *testing.T) {
	u := newTeacher(t)
	const camp = "source,target\na,b\nb,c\nc,d\n"
	u.write("camp.csv", camp)
	u.do("net elect ~/camp.csv --kill b@200")
	u.write("camp.csv", camp+"a,d\n")
	u.do("net elect ~/camp.csv --kill b@200")
	u.startTask()
	u.figure("Number of components").wanted.SetChecked(true)
	s := u.steps()[0]
	if u.previewed.Files["camp.csv"] != camp || !strings.Contains(s.Solution, "camp-solved.csv") ||
		!slices.Equal(s.Allow, []string{"links"}) {
		t.Errorf("the preview is\n%s", u.previewed.Text())
	}
	if packed, _, err := u.previewed.Pack(t.Context(), u.window.Env.Files); err != nil ||
		strings.Contains(packed.Text(), "a,d") {
		t.Errorf("the students' copy has the link: %v", err)
	}
}

func TestAStepStaysAfterWhatItNeedsAndAWrongFocusIsNoted(t *testing.T) {
	u := newTeacher(t)
	u.do("net elect sample:rooms", "http send /ping", "http replay")
	u.Show()
	u.press("Choose…")
	u.fillIn("Find a name", "nobody")
	u.ticks("nobody")[0].SetChecked(true)
	u.press("Keep lit")
	u.list.Select(2)
	if u.press("Up"); !strings.Contains(u.message.Text, "Step 3 must stay after step 2: it replays") {
		t.Errorf("the dialog says %q", u.message.Text)
	}
	if steps := u.steps(); steps[2].Run != "http replay 1" || !strings.Contains(u.draft.steps[0].note, `no "nobody"`) {
		t.Errorf("the note is %q, of\n%s", u.draft.steps[0].note, u.previewed.Text())
	}
}

func TestAFocusIsChosenFromWhatTheStageShows(t *testing.T) {
	u := newTeacher(t)
	u.write("camp.csv", "source,target\n\"Hall, east\",mill\nmill,well\n")
	u.do("http send /ping", "http replay", "net elect ~/camp.csv")
	u.Show()
	for i, name := range []string{"customer", "eavesdropper", "Hall, east"} {
		u.list.Select(i)
		u.current.kind = question // which is not yet written
		u.press("Choose…")
		u.fillIn("Find a name", name)
		u.ticks(name)[0].SetChecked(true)
		u.press("Keep lit")
		u.press("Choose…")
		u.ticks(name)[0].SetChecked(false)
		u.press("Cancel")
		u.current.kind = shown
	}
	steps := u.steps()
	if got := fmt.Sprintf("%q", slices.Concat(steps[0].Focus, steps[1].Focus, steps[2].Focus)); got !=
		`["customer" "eavesdropper" "Hall, east"]` || u.current.note != "" {
		t.Errorf("the focus is %s, with the note %q", got, u.current.note)
	}
}

func TestASolutionIsNamedByWhatItChangesAndIsNoQuestion(t *testing.T) {
	u := newTeacher(t)
	u.do("net elect sample:rooms --kill r1@200", "net elect sample:rooms", "net elect sample:rooms --seed 2")
	u.Show()
	u.draft.steps[2].kind = question
	u.makeIt(task)
	offered := find(u, func(*widgets.Select) bool { return true })[0].Options
	if !slices.Equal(offered, []string{"Row 2: no kill"}) {
		t.Errorf("the solutions on offer are %q", offered)
	}
}

func TestAnUnsavedDrawingIsNotListedByItsHash(t *testing.T) {
	u := newTeacher(t)
	env := u.window.Env
	path, err := files.Keep(env.Files, u.window.OwnPath("drawings"), ".csv", []byte("source,target\na,b\n"))
	if err != nil {
		t.Fatal(err)
	}
	u.do("net info " + path)
	u.Show()
	if line := commandOf(u.current.Entry); line != "net info drawings.csv" {
		t.Errorf("the step is listed as %q", line)
	}
}
