package queue

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

// open returns a tab on show, and the command lines that the desk has heard of.
func open(t *testing.T) (*Tab, *desktest.Desk, *[]string) {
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

func (t *Tab) field(flag string) *widget.Entry { return t.form.fields[indexOf(flag)].Entry }

func requireRow(t *testing.T, tab *Tab, row int, want ...string) {
	t.Helper()
	if got := tab.results.counts.Data().Row(row); !slices.Equal(got, want) {
		t.Errorf("row %d is %q, want %q", row, got, want)
	}
}

func TestWatchingGivesTheVectorsCounts(t *testing.T) {
	tab, d, lines := open(t)
	tab.model.speed = 1e6
	test.Tap(tab.toolbar.run)
	d.Until(tab.model.playback.Done)

	requireRow(t, tab, 0, "High, this run", "11,810", "9,602", "2,153", "55")
	requireRow(t, tab, 1, "High, Table 1", "12,079", "9,802", "2,228", "49")
	requireRow(t, tab, 2, "Low, this run", "12,137", "2,397", "9,695", "45")
	if !strings.HasPrefix(tab.headline.Text(), "81.3% of high") || !slices.Equal(*lines, []string{"queue paper"}) {
		t.Errorf("headline %q, commands %q", tab.headline.Text(), *lines)
	}
	if tab.animation.Running() || tab.toolbar.run.Disabled() || !tab.toolbar.pause.Disabled() {
		t.Error("the tab has not come to rest")
	}
}

func TestSkipRunsTheFormsCommand(t *testing.T) {
	tab, d, lines := open(t)
	tab.field("seed").SetText("3")
	test.Tap(tab.toolbar.skip)
	d.Settle()
	requireRow(t, tab, 0, "High, this run", "12,008", "9,703", "2,246", "59")
	if !slices.Equal(*lines, []string{"queue paper --seed=3"}) {
		t.Errorf("commands %q", *lines)
	}
	if again := New(d.Desk); again.model.playback.Setup().Seed != 3 {
		t.Error("the seed was not remembered")
	}
}

func TestStepOverrulesALongSkip(t *testing.T) {
	tab, d, _ := open(t)
	tab.field("duration").SetText("1000000h")
	test.Tap(tab.toolbar.skip)
	test.Tap(tab.toolbar.step)
	d.Settle()
	if want := "Turn 1: 0 requests timed out, and high request 1 was served after 10 ms."; tab.headline.Text() != want || d.Errors != nil {
		t.Errorf("headline %q, errors %v", tab.headline.Text(), d.Errors)
	}
}

func TestAWrongValueDisablesRunAndSaysWhy(t *testing.T) {
	tab, d, _ := open(t)
	tab.field("service").SetText("5m")
	tab.Primary()
	if tab.model.playback.playing || d.LastStatus != "Correct the marked setting first." {
		t.Errorf("playing %v, status %q", tab.model.playback.playing, d.LastStatus)
	}
	if markup := test.RenderObjectToMarkup(tab.form.fields[indexOf("duration")]); !strings.Contains(markup, "must be longer") {
		t.Errorf("the duration is not marked:\n%s", markup)
	}
	if again := New(d.Desk); again.form.fields[indexOf("service")].Text() != "5m" || !again.toolbar.run.Disabled() {
		t.Error("the next start does not have the settings as they were left")
	}
	test.Tap(tab.restore)
	if tab.Primary(); !tab.model.playback.playing {
		t.Error("the paper's settings do not run")
	}
}

func TestAHiddenTabStandsStill(t *testing.T) {
	tab, _, _ := open(t)
	if tab.Primary(); tab.toolbar.restart.Disabled() {
		t.Error("a running experiment cannot be restarted")
	}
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
	clicked := tab.waiting.spots[i+1]
	test.TapAt(tab.waiting, clicked.centre)

	v := tab.inspector
	got := []string{v.level.product.Text, v.level.value.Text, v.wait.product.Text, v.wait.value.Text, v.total.value.Text}
	want := []string{"0.6 × 1", "0.600", "0.05 × 30 ms", "1.500", "2.100"}
	if !slices.Equal(got, want) || tab.model.playback.choice().request != clicked.request {
		t.Errorf("got %q for %+v, want %q for %+v", got, tab.model.playback.choice(), want, clicked)
	}
}

func TestShowSetsTheControlsToMatch(t *testing.T) {
	tab, d, lines := open(t)
	tab.Primary()
	outcome := command.Run(t.Context(), d.Env, []string{"queue", "paper", "--level-weight", "0", "--duration", "2m"})
	tab.Show(outcome)
	if got := tab.form.fields[indexOf("level-weight")].Text(); got != "0" || tab.animation.Running() || len(*lines) > 0 {
		t.Errorf("level weight %q, animated %v, commands %q", got, tab.animation.Running(), *lines)
	}

	// Going on from there must leave the stored result as it was.
	before := outcome.Result.View().Charts[0].Series[0].Points
	test.Tap(tab.toolbar.step)
	if tab.Show(outcome); tab.headline.Text() != outcome.Result.View().Sentence ||
		!slices.Equal(tab.results.charts[0].Data().Series[0].Points, before) {
		t.Errorf("headline %q", tab.headline.Text())
	}
}

func TestThePictureShowsBothClasses(t *testing.T) {
	tab, _, _ := open(t)
	picture := tab.Picture()
	seen := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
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
