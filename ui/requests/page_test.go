package requests

import (
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/security/stage"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestTheDrillTableHasAColumnPerScheme(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.TurnTo(&b.drills.Page)
	b.pick(b.drills.form, "Drill", "Intercept, change and send first")
	b.Primary()
	b.d.Settle()
	b.sees("nothing under", "  ", "1,000")
	board := b.drills.board
	for column, scheme := range demo.Compared() {
		at, want := stage.Cell{Attack: 2, Scheme: column}, "blocked"
		if scheme == demo.Off || scheme == demo.Paper {
			want = "lost 500"
		}
		if got := board.board.Scores[at].Words; got != want {
			t.Errorf("under %s the cell says %q, want %q", scheme, got, want)
		}
	}
	if story := b.drills.story.Text; !strings.Contains(story, "does not cover the body") ||
		b.drills.player.diagram != nil {
		t.Errorf("the table should be on show, with the paper's loss, but the story is %q", story)
	}
	board.typedKey(fyne.KeyReturn)
	if b.drills.player.diagram == nil || board.drawing.Visible() {
		t.Error("the chosen cell does not play")
	}

	b.drills.turnTo(tableView)
	board.typedKey(fyne.KeyDown)
	board.typedKey(fyne.KeyReturn)
	b.d.Settle()
	if got := board.board.Scores[stage.Cell{Attack: 3, Scheme: 1}].Words; got != "lost 10" ||
		b.drills.player.diagram == nil {
		t.Errorf("an empty cell should be run and played, but it says %q", got)
	}
}

func TestAStudentSizesTheWindow(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.TurnTo(&b.sizing.Page)
	b.tap(b.sizing.Primary)
	b.sees("5,369 s", "  ", "1,000")
	if b.sizing.form.Field("Memory").Type("1,5GiB"); !b.sizing.Primary.Disabled() {
		t.Error("a size with a comma is taken")
	}
	b.sizing.form.Field("Memory").Type("64MB")
	b.tap(b.sizing.Primary)
	b.sees("to 10 s;", "  ", "1,000") // 64,000,000 / (128 × 50,000)
}

// A result that a lesson shows must come again from the page's primary button alone.
func TestALessonsControlsRepeatItsCommand(t *testing.T) {
	for _, step := range []string{
		`send /ping --key=default --scheme=paper --skew=-7s`,
		`size --memory=1GiB --rate=2500.5 --bytes=200`,
		`drill --scheme=paper --only=replay --only=intercept`,
		`drill /transfer --data='{"from":"checking","to":"savings","amount":1}' --key=default --probe=/accounts`,
		`drill /transfer --data='{"from":"checking","to":"savings","amount":1}' --key=default --scheme=stripe ` +
			`--probe=/accounts --probe-field=savings --probe-wait=1ms`,
		`load /ping --key=default --connections=2 --duration=50ms`,
	} {
		d := desktest.New(t)
		d.Env.Sockets = action.NoSockets{}
		b := newTestTab(t, d)
		args, err := shell.Split("http " + step)
		shown := commandtest.Run(t.Context(), d.Env, args)
		if err != nil || shown.Err != nil {
			t.Fatal(step, err, shown.Err)
		}
		b.Show(shown)
		if headline := b.sentence(); headline != shown.Result.View().Sentence {
			t.Errorf("%s: the headline is %q", step, headline)
		}
		var again command.Outcome
		d.OnRun = func(outcome command.Outcome) { again = outcome }
		b.Primary()
		d.Settle()
		if !reflect.DeepEqual(again.Action, shown.Action) {
			t.Errorf("%s: the controls ran %q, with errors %v", step, command.Format(again.Action), d.Errors)
		}
	}
}
