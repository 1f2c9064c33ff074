package requests

import (
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestTheDrillTableHasAColumnPerScheme(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.TurnTo(&b.drills.Page)
	b.pick(b.drills.form, "Drill", "Intercept, change and send first")
	b.Primary()
	b.d.Settle()
	if title := b.drills.title.Text; !strings.HasSuffix(title, "under the paper's scheme") {
		t.Errorf("the story on show is of %q", title)
	}
	stories := make(map[string]bool)
	for column, want := range []string{"lost", "lost", "blocked"} {
		id, cell := widget.TableCellID{Row: 2, Col: column + 1}, b.drills.table.CreateCell()
		b.drills.fillCell(id, cell)
		b.drills.table.Select(id)
		if stories[b.drills.story.Text] = true; !strings.HasPrefix(words(cell), want) {
			t.Errorf("under %s the cell says %q", b.drills.schemes[column], words(cell))
		}
	}
	if len(stories) < 2 {
		t.Errorf("every cell has the same story: %v", stories)
	}
	b.sees("500 under paper, nothing under standard", "  ", "1,000")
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
