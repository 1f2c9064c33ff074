package queue

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
)

func TestWhatTheTabDoesToTheServerIsTheCommandToCopy(t *testing.T) {
	tab, d, lines := open(t)
	copied := func() string {
		d.Settle()
		return shell.Join(command.Format(tab.Outcome().Action))
	}
	tab.choose(tab.server)
	for _, workers := range []string{"1", "12", "8"} {
		tab.field("Workers").Type(workers)
	}
	tab.field("Wait weight").Type("0.2")
	const settings = "queue demo --workers 8 --wait-weight 0.2"
	if got := copied(); got != settings || d.Env.Server.Queue().Scheduler().Config().Workers != 8 {
		t.Errorf("the settings are copied as %s", got)
	}
	test.Tap(tab.monitor.controls.burster)
	if got := copied(); got != settings+" --burst 100" || tab.monitor.player.state.Total().Served < 100 {
		t.Errorf("the burst is copied as %s, and gave %+v", got, tab.monitor.player.state.Total())
	}
	test.Tap(tab.monitor.controls.restarter)
	if got := copied(); got != settings+" --reset" || tab.monitor.player.state.Total().Arrived > 0 {
		t.Errorf("the restart is copied as %s", got)
	}
	tab.TurnTo(tab.rules.Page)
	tab.Primary()
	if got := copied(); !strings.HasPrefix(got, "queue demo --workers 8 --rules ") || len(d.Env.Server.Queue().Rules().Classes()) != 4 {
		t.Errorf("the rules are copied as %s", got)
	}
	if slices.ContainsFunc(*lines, func(line string) bool { return !strings.HasPrefix(line, "queue demo") }) || d.Errors != nil {
		t.Errorf("another tab's command was run: %q, %v", *lines, d.Errors)
	}
}

func TestTheServersDefaultsAreTheCommands(t *testing.T) {
	tab, _, _ := open(t)
	if tab.choose(tab.server); tab.line() != "queue demo" {
		t.Errorf("a new server is %s", tab.line())
	}
}

func TestTheServersChartsBeginWhenItIsWatched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scheduler, err := live.New(live.DefaultConfig(), scheduling.Class{Name: "all"})
		must(t, err)
		time.Sleep(time.Hour)
		feed := newServerFeed(scheduler)
		time.Sleep(2 * time.Second)
		feed.step()
		if x := feed.view(nil).Charts[0].X; x.Min != 0 || x.Max != 2 {
			t.Errorf("time runs from %g to %g s", x.Min, x.Max)
		}
	})
}

func TestASentRequestAppearsAtTheLevelOfItsKey(t *testing.T) {
	tab, d, _ := open(t)
	tab.chooser.SetSelectedIndex(3)
	tab.field("Session weight").Type("0.8")
	d.Settle()
	runLine(t, d, "http send /ping")
	tab.monitor.Drawer.Open("Latest requests")
	latest := tab.monitor.drawer.tables[1]
	d.Until(func() bool { return latest.Data().Len > 0 })
	if got := latest.Data().Shown(0); !slices.Equal(got, []string{"GET /ping", "member", "0.4", "served"}) {
		t.Errorf("the request is listed as %q", got)
	}
	d.Until(func() bool { return !tab.monitor.player.inMotion() })
	tab.monitor.Drawer.Open(agesPanel)
	if changed, _ := tab.monitor.player.advance(time.Second, time.Second); changed || len(tab.monitor.drawer.waiting.spots) != 1 {
		t.Errorf("%d requests are drawn; an idle server changed: %v", len(tab.monitor.drawer.waiting.spots), changed)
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
		if leader := newServerFeed(scheduler).state().leader; leader.Number != 2 {
			t.Errorf("request %d ranks first under fifo, want 2", leader.Number)
		}
		config.Policy = scheduling.Strict
		must(t, scheduler.Configure(config))
		s := newServerFeed(scheduler).state()
		why := explain(selection{request: s.leader}, s, false)
		if s.leader.Number != 3 || !strings.HasPrefix(why, "Priority 0.300 = 0.3 × content 1 + 0.3 × session 0 =") {
			t.Errorf("request %d ranks first under strict, with %q", s.leader.Number, why)
		}
	})
}
