package queue

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// open returns a tab on show, and the command lines that the desk has heard of.
func open(t testing.TB) (*Tab, *desktest.Desk, *[]string) {
	d := desktest.New(t)
	var lines []string
	d.OnRun = func(o command.Outcome) { lines = append(lines, shell.Join(command.Format(o.Action))) }
	tab := New(d.Desk)
	d.Window.SetContent(tab.Content())
	d.Window.Resize(fyne.NewSize(1280, 640))
	tab.SetShown(true)
	t.Cleanup(tab.Close)
	return tab, d, &lines
}

func (t *Tab) field(label string) *form.Field { return t.source.settings().form.Field(label) }

func (t *Tab) sentence() string { return t.Front().Headline.Shown().Sentence }

func (t *Tab) line() string { return shell.Join(command.Format(t.source.task().action)) }

func runLine(t *testing.T, d *desktest.Desk, line string) command.Outcome {
	t.Helper()
	outcome := commandtest.Run(t.Context(), d.Env, strings.Fields(line))
	must(t, outcome.Err)
	return outcome
}

// runTrace opens a trace, with other fields filled in as label, text, label, text.
func runTrace(tab *Tab, path string, typed ...string) {
	tab.trace.open([]string{path})
	for pair := range slices.Chunk(typed, 2) {
		tab.trace.form.Field(pair[0]).Type(pair[1])
	}
	tab.runTrace()
}

func requireRow(t *testing.T, tab *Tab, row int, want ...string) {
	t.Helper()
	tab.monitor.Drawer.Open(figuresPanel)
	if got := tab.monitor.drawer.tables[0].Data().Shown(row); !slices.Equal(got, want) {
		t.Errorf("row %d is %q, want %q", row, got, want)
	}
}

func TestRunKeepsTheEndToItselfAndPlaysToTheVectorsCounts(t *testing.T) {
	tab, d, lines := open(t)
	tab.paper.setSpeed(1)
	test.Tap(tab.monitor.Primary)
	d.Settle()
	if shown := tab.monitor.Headline.Shown(); !strings.HasPrefix(shown.Sentence, "So far") || shown.Verdict != view.Open ||
		tab.Outcome().Result == nil || !tab.monitor.player.playing {
		t.Errorf("headline %q, playing %v, with %+v", tab.sentence(), tab.monitor.player.playing, tab.Outcome())
	}
	tab.paper.speed = 5000
	d.Until(func() bool { return !tab.monitor.player.moving() })
	if !strings.HasPrefix(tab.sentence(), "81.3% of high") {
		t.Errorf("it ends in %q", tab.sentence())
	}
	requireRow(t, tab, 0, "High, this run", "11,810", "9,602", "2,153", "55")
	requireRow(t, tab, 1, "High, Table 1", "12,079", "9,802", "2,228", "49")
	if tab.monitor.animation.Running() || !tab.monitor.Transport.Step.Disabled() || !slices.Equal(*lines, []string{"queue paper"}) {
		t.Errorf("the tab has not come to rest, or ran %q", *lines)
	}
}

func TestAWatchedLoadIsTheRunOfItsCommand(t *testing.T) {
	tab, d, _ := open(t)
	tab.chooser.SetSelectedIndex(1)
	tab.field("Its spread").Type("exponential")
	watch(t, &tab.monitor.player, time.Hour)
	want := runLine(t, d, tab.line()).Result.View().Tables[0]
	got := tab.monitor.player.feed.view(nil).Tables[0]
	for i := range 2 {
		if !slices.Equal(got.Shown(i), want.Shown(i)) {
			t.Errorf("watched %q, but the command gives %q", got.Shown(i), want.Shown(i))
		}
	}
}

func TestSkipRunsTheFormsCommand(t *testing.T) {
	tab, d, lines := open(t)
	tab.field("Seed").Type("3")
	test.Tap(tab.monitor.Transport.Skip)
	d.Settle()
	requireRow(t, tab, 0, "High, this run", "12,008", "9,703", "2,246", "59")
	if again := New(d.Desk); again.field("Seed").Entry.Text != "3" || !slices.Equal(*lines, []string{"queue paper --seed 3"}) {
		t.Errorf("seed %q at the next start, commands %q", again.field("Seed").Entry.Text, *lines)
	}
}

func TestAWrongValueDisablesRunAndSaysWhy(t *testing.T) {
	tab, d, _ := open(t)
	tab.field("Service time").Type("5m")
	tab.Primary()
	if tab.monitor.player.playing || !strings.HasPrefix(d.LastStatus, "Duration: it must be longer") {
		t.Errorf("playing %v, status %q", tab.monitor.player.playing, d.LastStatus)
	}
	if markup := test.RenderObjectToMarkup(tab.inspector); !strings.Contains(markup, "must be longer") {
		t.Errorf("the duration is not marked:\n%s", markup)
	}
	if again := New(d.Desk); again.paper.paper.Service != 5*time.Minute || !again.monitor.Primary.Disabled() {
		t.Error("the next start does not have the settings as they were left")
	}
	test.Tap(tab.paper.restore)
	if tab.Primary(); !tab.monitor.player.playing || New(d.Desk).line() != "queue paper" {
		t.Error("the paper's settings do not run, or are not kept")
	}
}

func TestAHiddenTabStandsStill(t *testing.T) {
	tab, _, _ := open(t)
	tab.Primary()
	for _, shown := range []bool{false, true} {
		if tab.SetShown(shown); tab.monitor.animation.Running() != shown {
			t.Errorf("shown %v, but animated %v", shown, !shown)
		}
	}
}

func TestAShownResultCanBeChangedAndRunAgain(t *testing.T) {
	const (
		load  = " --class a:2:5 --class b:0:200 --duration 2s --level-weight 1 --wait-weight 0 --service exp:1ms"
		queue = " --capacity 0 --timeout 2s"
	)
	trace := " " + writeTemp(t, "a.log", burstLog) + " --service-column 8:s --speed 3 --rules " + writeTemp(t, "r.toml", "[weights]")
	for _, shown := range []string{
		"paper --level-weight 0", "sim --class a:1:1", "sim --policy strict --workers 3" + load + queue,
		"compare --runs 3 --workers 2" + load + queue, "plan --goal served=0.9 --policy paper --max-workers 9 --runs 2" + load + queue,
		"replay --policy fifo --workers 3" + trace + queue, "compare" + trace, "plan --goal served=1" + trace,
	} {
		tab, d, _ := open(t)
		outcome := runLine(t, d, "queue "+shown)
		tab.Show(outcome)
		if tab.sentence() != outcome.Result.View().Sentence || tab.Outcome().Result != outcome.Result || tab.monitor.animation.Running() {
			t.Errorf("%s: headline %q, animated %v", shown, tab.sentence(), tab.monitor.animation.Running())
		}
		tab.field("Seed").Type("2")
		tab.Primary()
		d.Settle()
		if got, want := tab.Outcome().Action, runLine(t, d, "queue "+shown+" --seed 2").Action; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: ran %+v, with errors %v", shown, got, d.Errors)
		}
	}
}

func TestATinyShareIsExportedExactly(t *testing.T) {
	result := queuecmd.NewDemoResult(live.Snapshot{Classes: []live.ClassState{
		{Class: scheduling.Class{Name: "low"}, Counts: scheduling.Counts{Arrived: 100_000, Served: 74, Rejected: 99_926}},
	}})
	var csv strings.Builder
	table := result.View().Tables[0]
	must(t, report.WriteCSV(t.Context(), &csv, table))
	if !strings.Contains(csv.String(), ",0.074,") || !slices.Contains(table.Shown(0), "<0.1%") {
		t.Errorf("%q is exported as %s", table.Shown(0), &csv)
	}
}

func TestARunThatWasChangedOnTheWayHasNoCommand(t *testing.T) {
	tab, d, _ := open(t)
	tab.choose(tab.load)
	tab.Primary()
	if d.Settle(); tab.Outcome().Result == nil {
		t.Fatal("Run gave no result")
	}
	if test.Tap(tab.monitor.controls.burster); tab.Outcome().Result != nil {
		t.Error("the run with a burst is copied as one without")
	}
}

func TestATraceWaitsForItsServiceTime(t *testing.T) {
	tab, d, lines := open(t)
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, os.WriteFile(path, []byte("time,took\n2026-01-01T00:00:00.1Z,900\n2026-01-01T00:00:00.2Z,10\n"), 0o600))
	tab.Open(path)
	d.Settle()
	if tab.runTrace(); !tab.monitor.Primary.Disabled() || len(d.Jobs()) > 0 {
		t.Error("a service time was made up")
	}
	tab.field("or its column").Type("took:ms")
	tab.trace.setSpeed(100)
	tab.Primary()
	d.Settle()
	d.Until(func() bool { return !tab.monitor.player.playing })
	requireRow(t, tab, 0, "unmatched", "2", "1", "1", "0", "0", "50.0%", "0", "0", "0")
	if len(*lines) != 2 || d.Errors != nil {
		t.Errorf("commands %q, errors %v", *lines, d.Errors)
	}
}

func TestTheHeadlineAsksForRunOnlyWhenThatWouldHelp(t *testing.T) {
	tab, d, _ := open(t)
	wantHeadline := func(want string) {
		t.Helper()
		if got := tab.sentence(); !strings.HasPrefix(got, want) {
			t.Errorf("the headline is %q, want %q", got, want)
		}
	}
	runTrace(tab, filepath.Join(t.TempDir(), "absent.log"), "Service time", "exp:10ms")
	wantHeadline("Working")
	d.Settle()
	wantHeadline("Press Run")

	tab.choose(tab.load)
	tab.field("Duration").Type("1s")
	tab.TurnTo(tab.plan.Page)
	tab.Primary()
	wantHeadline("Working")
	d.Settle()
	wantHeadline("Under fifo")
	tab.plan.form.Field("Most workers").Type("0")
	wantHeadline("Most workers: give")
}

func TestTheSampleTraceRunsAtOnceAndLeavesNoGuessBehind(t *testing.T) {
	tab, d, _ := open(t)
	tab.trace.openSample(tab.runTrace)
	d.Settle()
	result := tab.Outcome().Result.(*queuecmd.ReplayResult)
	if high, low := result.Classes["payment+office"], result.Classes["unmatched"]; result.SkippedLines > 0 || high.ServedShare < 0.99 || low.ServedShare > 0.8 {
		t.Errorf("%d lines skipped; high %+v, low %+v", result.SkippedLines, high, low)
	}
	if !tab.monitor.player.playing {
		t.Error("it is not being played")
	}
	if tab.Open(filepath.Join(t.TempDir(), "mine.log")); tab.trace.column.Entry.Text != "" || tab.field("Rules file").Entry.Text != "" {
		t.Errorf("another trace was run as %q", tab.line())
	}
}

func TestUndoLeavesRulesThatAreOutOfSightAlone(t *testing.T) {
	tab, _, _ := open(t)
	tab.New()
	for _, o := range test.LaidOutObjects(tab.rules.Page.Stage) {
		if text, ok := o.(fyne.Tabbable); ok && !tab.Unsaved() {
			test.Type(text.(fyne.Focusable), "#")
		}
	}
	for _, page := range []*frame.Page{tab.monitor.Page, tab.rules.Page} {
		tab.TurnTo(page)
		if tab.Undo(); tab.Unsaved() != (page == tab.monitor.Page) {
			t.Errorf("after Undo on the %s page, the rules are changed: %v", page.Name, tab.Unsaved())
		}
	}
}
