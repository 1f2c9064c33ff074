package queue

import (
	"context"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

// open returns a tab on show, and the command lines that the desk has heard of.
func open(t testing.TB) (*Tab, *desktest.Desk, *[]string) {
	d := desktest.New(t)
	var lines []string
	d.OnRun = func(o command.Outcome) { lines = append(lines, shell.Join(o.Args)) }
	tab := New(d.Desk)
	d.Window.SetContent(tab.Content())
	d.Window.Resize(fyne.NewSize(1280, 640))
	tab.SetShown(true)
	t.Cleanup(tab.Close)
	return tab, d, &lines
}

func (t *Tab) field(flag string) *widgets.Entry {
	return t.form.controls[t.model.source.settings.find(flag)].entry
}

func requireRow(t *testing.T, tab *Tab, row int, want ...string) {
	t.Helper()
	if got := tab.results.counts.Data().Shown(row); !slices.Equal(got, want) {
		t.Errorf("row %d is %q, want %q", row, got, want)
	}
}

func TestRunGivesTheResultAtOnceAndPlaysToTheVectorsCounts(t *testing.T) {
	tab, d, lines := open(t)
	tab.model.paper.speed = 1
	test.Tap(tab.toolbar.run)
	d.Settle()
	if !strings.HasPrefix(tab.headline.Text(), "81.3% of high") || !tab.model.playback.playing {
		t.Errorf("headline %q, playing %v", tab.headline.Text(), tab.model.playback.playing)
	}
	tab.model.paper.speed = 5000
	d.Until(func() bool { return !tab.model.playback.playing })
	requireRow(t, tab, 0, "High, this run", "11,810", "9,602", "2,153", "55")
	requireRow(t, tab, 1, "High, Table 1", "12,079", "9,802", "2,228", "49")
	if tab.animation.Running() || !tab.toolbar.pause.Disabled() || !slices.Equal(*lines, []string{"queue paper"}) {
		t.Errorf("the tab has not come to rest, or ran %q", *lines)
	}
}

func TestAWatchedLoadIsTheRunOfItsCommand(t *testing.T) {
	tab, d, _ := open(t)
	tab.toolbar.source.SetSelectedIndex(1)
	tab.field("service").SetText("exp:10ms")
	watch(t, tab.model, time.Hour)
	want := command.RunLine(t.Context(), d.Env, tab.model.line()).Result.View().Tables[0]
	got := tab.model.playback.feed.view().Tables[1]
	for i := range 2 {
		if !slices.Equal(got.Shown(i), want.Shown(i)) {
			t.Errorf("watched %q, but the command gives %q", got.Shown(i), want.Shown(i))
		}
	}
}

func TestSkipRunsTheFormsCommand(t *testing.T) {
	tab, d, lines := open(t)
	tab.field("seed").SetText("3")
	test.Tap(tab.toolbar.skip)
	d.Settle()
	requireRow(t, tab, 0, "High, this run", "12,008", "9,703", "2,246", "59")
	if again := New(d.Desk); again.field("seed").Text != "3" || !slices.Equal(*lines, []string{"queue paper --seed=3"}) {
		t.Errorf("seed %q at the next start, commands %q", again.field("seed").Text, *lines)
	}
}

func TestAWrongValueDisablesRunAndSaysWhy(t *testing.T) {
	tab, d, _ := open(t)
	tab.field("service").SetText("5m")
	tab.Primary()
	if tab.model.playback.playing || d.LastStatus != "Correct the marked setting first." {
		t.Errorf("playing %v, status %q", tab.model.playback.playing, d.LastStatus)
	}
	if markup := test.RenderObjectToMarkup(tab.form.content); !strings.Contains(markup, "must be longer") {
		t.Errorf("the duration is not marked:\n%s", markup)
	}
	if again := New(d.Desk); again.field("service").Text != "5m" || !again.toolbar.run.Disabled() {
		t.Error("the next start does not have the settings as they were left")
	}
	test.Tap(tab.restore)
	if tab.Primary(); !tab.model.playback.playing {
		t.Error("the paper's settings do not run")
	}
}

func TestAHiddenTabStandsStill(t *testing.T) {
	tab, _, _ := open(t)
	tab.Primary()
	for _, shown := range []bool{false, true} {
		if tab.SetShown(shown); tab.animation.Running() != shown {
			t.Errorf("shown %v, but animated %v", shown, !shown)
		}
	}
}

func TestClickingARequestExplainsItsPriority(t *testing.T) {
	tab, _, _ := open(t)
	for range 3 {
		test.Tap(tab.toolbar.step)
	}
	i := slices.IndexFunc(tab.waiting.spots, func(s spot) bool { return s.Arrived == 0 && s.Class == scheduling.High })
	test.TapAt(tab.waiting, tab.waiting.spots[i].centre)
	if got, want := tab.priority.sum.Text, "Priority 2.100 = 0.6 × level 1 + 0.05 × 30 ms = 0.600 + 1.500"; got != want || !tab.model.playback.choice().picked {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAShownResultCanBeChangedAndRunAgain(t *testing.T) {
	const load = " --class=a:1:200 --duration=2s"
	for shown, want := range map[string]string{
		"paper --level-weight 0":        "paper --level-weight=0 --seed=2",
		"sim --policy strict" + load:    "sim --class=a:1:200 --policy=strict --duration=2s --seed=2",
		"compare" + load:                "compare --class=a:1:200 --duration=2s --seed=2",
		"plan --goal served=0.9" + load: "plan --class=a:1:200 --duration=2s --seed=2 --goal=served=0.9",
	} {
		tab, d, lines := open(t)
		outcome := command.RunLine(t.Context(), d.Env, strings.Fields("queue "+shown))
		must(t, outcome.Err)
		if tab.Show(outcome); tab.headline.Text() != outcome.Result.View().Sentence || tab.animation.Running() {
			t.Errorf("%s: headline %q, animated %v", shown, tab.headline.Text(), tab.animation.Running())
		}
		tab.field("seed").SetText("2")
		tab.Primary()
		if d.Settle(); !slices.Equal(*lines, []string{"queue " + want}) {
			t.Errorf("%s: ran %q", shown, *lines)
		}
	}
}

func TestATraceWaitsForItsServiceTime(t *testing.T) {
	tab, d, lines := open(t)
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, os.WriteFile(path, []byte("time,took\n2026-01-01T00:00:00.1Z,900\n2026-01-01T00:00:00.2Z,10\n"), 0o600))
	if tab.Open(path); !tab.toolbar.run.Disabled() || len(d.Jobs()) > 0 {
		t.Error("a service time was made up")
	}
	tab.field("service-column").SetText("took:ms")
	tab.Primary()
	d.Settle()
	d.Until(func() bool { return !tab.model.playback.playing })
	requireRow(t, tab, 0, "unmatched", "50.0%", "1", "0", "0")
	if len(*lines) != 1 || d.Errors != nil {
		t.Errorf("commands %q, errors %v", *lines, d.Errors)
	}
}

func TestTheHeadlineAsksForRunOnlyWhenThatWouldHelp(t *testing.T) {
	tab, d, _ := open(t)
	wantHeadline := func(want string) {
		t.Helper()
		if got := tab.headline.Text(); !strings.HasPrefix(got, want) {
			t.Errorf("the headline is %q, want %q", got, want)
		}
	}
	tab.runTrace(map[string]string{traceFile: filepath.Join(t.TempDir(), "absent.log"), "service": "exp:10ms"})
	wantHeadline("Reading the trace")
	d.Settle()
	wantHeadline("Press Run")

	tab.choose(tab.model.load)
	tab.field("duration").SetText("1s")
	tab.turnTo(tab.answers[1].item)
	tab.Primary()
	wantHeadline("Working")
	d.Settle()
	wantHeadline("Under fifo")
	tab.form.controls[tab.model.plan.settings.find("max-workers")].entry.SetText("0")
	wantHeadline("Correct the marked setting")
}

func TestTheServersChartsBeginWhenItIsWatched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scheduler, err := live.New(live.DefaultConfig(), scheduling.Class{Name: "all"})
		must(t, err)
		time.Sleep(time.Hour)
		feed := newServerFeed(scheduler)
		time.Sleep(2 * time.Second)
		feed.step(&choice{})
		if x := feed.view().Charts[0].X; x.Min != 0 || x.Max != 2 {
			t.Errorf("time runs from %g to %g s", x.Min, x.Max)
		}
	})
}

func TestASentRequestAppearsAtTheLevelOfItsKey(t *testing.T) {
	tab, d, _ := open(t)
	tab.toolbar.source.SetSelectedIndex(3)
	tab.field("session-weight").SetText("0.8")
	must(t, command.RunLine(t.Context(), d.Env, []string{"http", "send", "/ping"}).Err)
	d.Until(func() bool { return tab.results.counts.Data().Len > 0 })
	requireRow(t, tab, 0, "GET /ping", "member", "0.4", "served")
	if changed, _ := tab.model.playback.advance(time.Second); changed || len(tab.waiting.spots) != 1 {
		t.Errorf("%d requests are drawn; an idle server changed: %v", len(tab.waiting.spots), changed)
	}
}

func TestThePictureShowsBothClasses(t *testing.T) {
	tab, _, _ := open(t)
	picture := tab.Picture()
	seen := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() / 2 { // above the charts, whose legends have the colours too
		for x := range picture.Bounds().Dx() / 4 {
			seen[color.NRGBAModel.Convert(picture.At(x, y))] = true
		}
	}
	for class, named := range scheduling.PaperClasses() {
		if !seen[chart.Colour(class, false)] {
			t.Errorf("no %s request in the picture", named.Name)
		}
	}
}

func TestASqueezedTabStillGivesAPicture(t *testing.T) {
	tab, _, _ := open(t)
	if tab.monitor.Content.Resize(fyne.Size{}); tab.Picture().Bounds().Empty() {
		t.Error("the picture is empty")
	}
}

func TestArrowKeysPickARequest(t *testing.T) {
	tab, _, _ := open(t)
	for range 10 {
		test.Tap(tab.toolbar.step)
	}
	p := &tab.model.playback
	first := p.choice()
	if tab.waiting.TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft}); !p.choice().picked || p.choice().waited >= first.waited {
		t.Errorf("to the left of %+v is %+v", first, p.choice())
	}
	if tab.waiting.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape}); p.choice() != first {
		t.Errorf("Escape leaves %+v", p.choice())
	}
}

func TestTheSampleTraceRunsAtOnceAndLeavesNoGuessBehind(t *testing.T) {
	tab, d, _ := open(t)
	tab.openSample()
	d.Settle()
	result := tab.outcome.Result.(*queuecmd.ReplayResult)
	if high, low := result.Classes["payment+office"], result.Classes["unmatched"]; result.SkippedLines > 0 || high.ServedShare < 0.99 || low.ServedShare > 0.8 {
		t.Errorf("%d lines skipped; high %+v, low %+v", result.SkippedLines, high, low)
	}
	if !tab.model.playback.playing {
		t.Error("it is not being played")
	}
	if tab.Open(filepath.Join(t.TempDir(), "mine.log")); len(d.Jobs()) > 0 || tab.field("rules").Text != "" {
		t.Errorf("another trace was run as %q", tab.model.line())
	}
}

func TestTheServersFirstInRankFollowsItsPolicy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := live.DefaultConfig()
		config.Policy, config.Workers = scheduling.FIFO, 1
		low, high := scheduling.Class{Name: "low"}, scheduling.Class{Name: "high", Content: 1}
		scheduler, err := live.New(config, low)
		must(t, err)
		for _, class := range []scheduling.Class{low, low, high} {
			go func() {
				_ = scheduler.Do(t.Context(), class, func(ctx context.Context) error { <-ctx.Done(); return nil })
			}()
			synctest.Wait()
		}
		if leader := newServerFeed(scheduler).scene().leader; leader.Number != 2 {
			t.Errorf("request %d ranks first under fifo, want 2", leader.Number)
		}
		config.Policy = scheduling.Strict
		must(t, scheduler.Configure(config))
		s := newServerFeed(scheduler).scene()
		why := explain(choice{request: s.leader}, s, false)
		if s.leader.Number != 3 || !strings.HasPrefix(why, "Priority 0.300 = 0.3 × content 1 + 0.3 × session 0 =") {
			t.Errorf("request %d ranks first under strict, with %q", s.leader.Number, why)
		}
	})
}

func TestUndoLeavesRulesThatAreOutOfSightAlone(t *testing.T) {
	tab, _, _ := open(t)
	tab.New()
	for _, o := range test.LaidOutObjects(tab.rules.Content()) {
		if text, ok := o.(fyne.Tabbable); ok && !tab.Unsaved() {
			test.Type(text.(fyne.Focusable), "#")
		}
	}
	for _, page := range []*container.TabItem{tab.monitor, tab.rulesPage} {
		tab.turnTo(page)
		if tab.Undo(); tab.Unsaved() != (page == tab.monitor) {
			t.Errorf("after Undo on the %s page, the rules are changed: %v", page.Text, tab.Unsaved())
		}
	}
}
