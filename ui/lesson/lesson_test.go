package lesson

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

const camp = `
title = "The camp"
[files]
"camp.csv" = "source,target\na1,a2\na2,a3\na3,a1\na1,r1\nr1,b1\nb1,b2\nb2,b3\nb3,b1\n"
"mended.csv" = "source,target\na1,a2\na2,a3\na3,a1\na1,r1\nr1,b1\nb1,b2\nb2,b3\nb3,b1\na2,b2\n"

[[step]]
say = "All is well around r1."
run = "net elect camp.csv"
explain = "One leader."

[[step]]
say = "The relay r1 dies."
ask = "How many leaders?"
choices = ["One", "Two"]
answer = 2
explain = "Each part has its own."
pause_at = 200
run = "net elect camp.csv --kill r1@200"
expect = { "components.#" = 2 }

[[step]]
say = "Mend it."
task = true
goal = "One leader for all"
hint = "Go round."
allow = ["links"]
explain = "There is a second way."
run = "net elect camp.csv --kill r1@200"
solution = "net elect mended.csv --kill r1@200"
expect = { "components.#" = 1 }
`

// A class is a lesson in a window of 1366×768.
type class struct {
	*Lesson
	t    *testing.T
	user *desktest.Desk
}

func read(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Read("test.toml", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func begin(t *testing.T, user *desktest.Desk, s *scenario.Scenario) class {
	t.Helper()
	course, err := Begin(t.Context(), user.Env, s)
	if err != nil {
		t.Fatal(err)
	}
	c, nothing := class{t: t, user: user}, func() {}
	c.Lesson = New(course, Host{
		User: user.Desk, Desk: user.ForLesson(course.Env()), Explore: func(command.Outcome) {},
		Stage: nothing, Close: nothing, Choose: nothing, Report: nothing, Restart: nothing,
	})
	t.Cleanup(func() {
		c.host.Desk.Close()
		c.Close()
	})
	user.Window.SetPadded(false)
	user.Window.SetContent(c.Screen())
	user.Window.Resize(fyne.NewSize(usualWidth, usualHeight))
	c.Start()
	c.press()
	return c
}

func (c class) press(keys ...fyne.KeyName) {
	settle := func() { c.user.Until(func() bool { return len(c.host.Desk.Jobs())+len(c.user.Jobs()) == 0 }) }
	settle()
	for _, key := range keys {
		c.TypedKey(key)
		settle()
	}
}

// finishStep skips through the film.
func (c class) finishStep() {
	for !c.ended() && len(c.user.Errors) == 0 {
		c.press(fyne.KeyPageDown)
	}
}

func (c class) caption() (text string) {
	for _, piece := range c.screen.caption.page.pieces {
		text += piece.text
	}
	return text
}

func (c class) wants(shown string, hidden ...string) {
	c.t.Helper()
	text := c.caption()
	if !strings.Contains(text, shown) ||
		slices.ContainsFunc(hidden, func(h string) bool { return strings.Contains(text, h) }) {
		c.t.Errorf("step %d says %q; want %q and none of %q", c.at+1, text, shown, hidden)
	}
}

func TestAStepHasThreeBeatsAndItsQuestionStandsOverNoResult(t *testing.T) {
	c := begin(t, desktest.New(t), read(t, camp))
	c.finishStep()
	c.wants("One leader.")
	old := c.playback.stage.film
	wantSetUp := func() {
		t.Helper()
		if s := c.playback.stage; s.film == old || s.at != 0 || c.Outcome().Result != nil ||
			c.playback.transport.Content().Visible() {
			t.Errorf("the stage is at %v, or shows something of a result", s.at)
		}
	}
	c.press(fyne.KeySpace, "1")
	c.wants("dies.", "How many", "One leader", "Each part")
	wantSetUp()
	if c.step().Chosen != 0 || !slices.Equal(c.playback.stage.pointed, []string{"r1"}) {
		t.Errorf("before the question, %d is chosen; the caption points at %q",
			c.step().Chosen, c.playback.stage.pointed)
	}
	c.press(fyne.KeyRight, "1", "7")
	c.wants("How many leaders?", "Each part")
	wantSetUp()

	c.press(fyne.KeyDown, fyne.KeyDown)
	if want := c.step().Film.When(200); c.playback.stage.at != want || c.playback.playing() {
		t.Errorf("the film is at %v, and should wait at %v", c.playback.stage.at, want)
	}
	c.wants("How many leaders?", "Each part")
	c.press(fyne.KeySpace, fyne.KeySpace)
	c.wants("Each part has its own.", "How many")
	if row := c.screen.buttons; row.choices[0].Icon == nil ||
		row.choices[0].Icon == row.choices[1].Icon || c.step().Chosen != 1 {
		t.Error("the wrong answer and the right one are not marked")
	}

	c.playback.transport.Timeline.OnChanged(100)
	c.wants("How many leaders?", "Each part")
	c.press(fyne.KeyPageUp)
	wantSetUp()
	c.press(fyne.KeyLeft, fyne.KeyUp)
	if c.wants("One leader."); c.playback.stage.film != old || len(c.played) != 2 {
		t.Error("going back did not show the stored film")
	}
}

func (c class) goToTask() {
	for c.step().task == nil {
		c.press(fyne.KeySpace, "2")
	}
}

func TestATaskKeepsItsGoalInSightAndCountsOnlyTheStudentsOwnWork(t *testing.T) {
	c := begin(t, desktest.New(t), read(t, camp))
	c.goToTask()
	c.wants("Not yet solved: One leader for all", "Go round")
	c.press(fyne.KeyH)
	c.wants("Go round.")

	c.press(fyne.KeyS)
	c.finishStep()
	c.wants("Not yet solved")

	cheat := command.New[netcmd.Elect]()
	cheat.File = "camp.csv"
	desk.Run(c.host.Desk, nil, cheat, func(desk.Done[*netcmd.ElectResult]) {})
	c.press()
	c.wants("That does not count", "Solved")

	stage := c.playback.stage
	middle := func(name string) fyne.Position {
		spot, _ := stage.frame.Spot(name)
		at := spot.Box.Middle().Mul(stage.zoom)
		return fyne.NewPos(float32(at.X), float32(at.Y))
	}
	from, to := middle("a3"), middle("b3")
	stage.Dragged(
		&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}, Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y)})
	stage.DragEnd()
	c.press(fyne.KeyReturn)
	c.wants("Not yet solved", "second way")
	c.finishStep()
	c.wants("Solved: One leader for all", "Not yet")
	c.wants("There is a second way.")

	c.link(link{"b3", "a3"})
	c.press(fyne.KeyReturn)
	c.finishStep()
	c.wants("Solved: ", "second way")
	var page bytes.Buffer
	if err := report.OfScenario(c.Scenario, c.Seen()).WriteHTML(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(page.String(), "Solved") || strings.Contains(page.String(), "Not yet solved") {
		t.Error("the report does not hold the attempt that solved the task")
	}
}

func TestHomeworkOutlastsTheWindowAndIsHandedIn(t *testing.T) {
	user := desktest.New(t)
	copied, _, err := read(t, camp).Pack(t.Context(), user.Env.Files)
	if err != nil {
		t.Fatal(err)
	}
	c := begin(t, user, copied)
	c.finishStep()
	c.press(fyne.KeySpace, fyne.KeySpace, fyne.KeySpace, fyne.KeyE)
	if c.wants("Choose an answer first"); c.exploring || c.playback.stage.at != 0 {
		t.Fatal("the result was shown before an answer was chosen")
	}
	c.press("1", fyne.KeySpace, fyne.KeyLeft, "2")
	c.wants("your answer stands")
	c.goToTask()
	c.link(link{"a2", "b3"})
	c.press(fyne.KeyReturn)

	c = begin(t, user, copied)
	c.wants("Solved: ")
	if own := c.step().task; !slices.Equal(own.links, []link{{"a2", "b3"}}) ||
		c.Outcome().Result != own.own.Outcome.Result {
		t.Errorf("“Solved” stands over another network, with the links %v", own.links)
	}
	c.work.Name = "Student 1"
	path := filepath.Join(t.TempDir(), "1.json")
	c.saveHandIn(path)
	c.press()
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err, user.Errors)
	}
	handIn, err := homework.Read(bytes.NewReader(saved))
	if err != nil || handIn.Name != "Student 1" || handIn.Choices[2] != 1 || len(handIn.Tasks[3].Files) != 1 {
		t.Errorf("the hand-in is %+v: %v", handIn, err)
	}

	copied.DataSum = "that of other files"
	if c = begin(t, user, copied); len(c.work.Choices) > 0 || c.work.DataSum != copied.DataSum {
		t.Errorf("the lesson on other data starts with %+v", c.work)
	}
}

func TestATaskWithChoicesPutsItsQuestionFirst(t *testing.T) {
	user := desktest.New(t)
	copied, _, err := read(t, camp+`ask = "Will one link do?"`+"\nchoices = ['Yes', 'No']\nanswer = 1").Pack(t.Context(), user.Env.Files)
	if err != nil {
		t.Fatal(err)
	}
	c := begin(t, user, copied)
	c.goToTask()
	c.press(fyne.KeySpace, fyne.KeySpace)
	if c.wants("Choose an answer first"); c.step().task.own != nil || c.step().task.controls != nil {
		t.Fatal("the task was open before its question")
	}
	c.press("1", fyne.KeySpace)
	if want := "You have done 2 of 3 questions and tasks.\nStill open: step 3."; c.soFar() != want {
		t.Error(c.soFar())
	}
	c.link(link{"a2", "b3"})
	c.press(fyne.KeySpace)
	if c.finishStep(); c.work.Choices[3] != 1 || !c.step().task.solved() {
		t.Errorf("the work is %+v", c.work)
	}
}

func TestSlowEveryLessonPlaysToItsEndOnMostOfTheWindow(t *testing.T) {
	lessons, _ := scenario.Lessons()
	for _, lesson := range lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			c := begin(t, desktest.New(t), lesson)
			for ; !c.Finished() && len(c.user.Errors) == 0; c.press(fyne.KeyPageDown) {
				page, room := c.screen.caption.page, c.screen.caption.Size()
				large := slices.ContainsFunc(page.pieces, func(p piece) bool { return p.font.Size >= 0.88*captionSize })
				if share := c.playback.stage.Size().Height / usualHeight; share < 0.6 ||
					!large || page.height > float64(room.Height)+1 {
					t.Errorf("step %d: the stage has %.2f of the height, and the caption needs %.0f of %v",
						c.at+1, share, page.height, room)
				}
			}
			if len(c.user.Errors) > 0 {
				t.Error(c.user.Errors)
			}
		})
	}
}

func TestALongCaptionScrollsAndLosesNoWord(t *testing.T) {
	long := strings.Repeat("word ", 2000) + strings.Repeat("节点", 500) + " end"
	c := begin(t, desktest.New(t), read(t, "[[step]]\nsay = '"+long+"'"))
	for _, piece := range c.screen.caption.page.pieces {
		if width := c.screen.caption.renderer.Width(strings.TrimSpace(piece.text), piece.font); piece.box.Min.X+width > usualWidth-margin {
			t.Fatalf("%q runs off the screen", piece.text)
		}
	}
	if c.caption() != long || c.playback.stage.Size().Height < 0.6*usualHeight || !c.Finished() {
		t.Errorf("the caption has %d bytes of %d, and the stage %v",
			len(c.caption()), len(long), c.playback.stage.Size())
	}
}

func TestAMisspeltLinkIsRefusedAtOnceAndSpoilsNoTry(t *testing.T) {
	c := begin(t, desktest.New(t), read(t, camp))
	c.goToTask()
	c.linkTyped(link{"a2", "B3"}, func() { t.Error("the fields were cleared") })
	c.press()
	c.wants(`the network has no node "B3"`)
	c.linkTyped(link{"a2", "b3"}, func() {})
	c.press(fyne.KeyReturn)
	c.finishStep()
	c.wants("Solved: ", "no node")
}

func TestAReportKeepsTheChoiceOfATaskThatWasTried(t *testing.T) {
	c := begin(t, desktest.New(t), read(t, camp+"ask = 'Will one link do?'\nchoices = ['Yes', 'No']\nanswer = 1"))
	c.goToTask()
	c.press(fyne.KeySpace, "2", fyne.KeySpace, fyne.KeyReturn)
	if seen := c.Seen(); c.step().task.own == nil || seen[2].Chosen != 2 {
		t.Errorf("the report has the choice %d", seen[2].Chosen)
	}
}

func TestHomeworkWithTheSameStepsAndAnotherTitleStartsAfresh(t *testing.T) {
	user := desktest.New(t)
	copied, _, err := read(t, camp).Pack(t.Context(), user.Env.Files)
	if err != nil {
		t.Fatal(err)
	}
	begin(t, user, copied).goToTask()
	copied.Title = "Another camp"
	if c := begin(t, user, copied); len(c.work.Choices) > 0 || c.work.Lesson != copied.Title {
		t.Errorf("it starts with %+v", c.work)
	}
}
