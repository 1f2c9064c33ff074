package queue

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/stage"
)

func TestThePolicyBesideEndsAsItsOwnCommandDoes(t *testing.T) {
	const load = "sim --class high:1:60 --class low:0:2000 --duration 5s --retries 1 --backoff exp:50ms"
	for name, finish := range map[string]func(*Tab){
		"played":  func(tab *Tab) { tab.load.speed, tab.load.speedChosen = 5000, true; tab.Primary() },
		"skipped": func(tab *Tab) { test.Tap(tab.monitor.Transport.Skip) },
	} {
		tab, d, _ := open(t)
		set(t, tab, load)
		p := &tab.monitor.player
		finish(tab)
		d.Settle()
		d.Until(func() bool { return p.feed.done() && !p.behind() })
		want := runLine(t, d, "queue "+load+" --policy paper").Result.(*queuecmd.SimResult).Classes["high"]
		if got := p.beside.state.Classes[0]; got.Counts != want.Counts || got.Calls != want.Calls {
			t.Errorf("%s: beside is %+v, and the command gives %+v", name, got, want)
		}
		if tab.monitor.refresh(); !strings.Contains(tab.sentence(), "Beside it, the paper's policy answered") {
			t.Errorf("%s: the headline is %q", name, tab.sentence())
		}
	}
}

func TestSlidersAndBurstLeaveBothPoliciesTheSameArrivals(t *testing.T) {
	tab, p := playerOf(t, "sim --class high:1:60 --class low:0:140")
	for _, change := range []func(){
		func() { tab.field("low").Type("500") }, func() { must(t, p.burst()) },
		func() { tab.field("Workers").Type("2") }, func() { tab.field("Policy").Type("strict") },
	} {
		watch(t, p, 300*time.Millisecond)
		change()
	}
	watch(t, p, time.Second)
	first, second := p.state, p.beside.state
	if first.Now != 2200*time.Millisecond || second.Settings.Workers != 2 ||
		second.Settings.Policy != scheduling.Paper {
		t.Errorf("at %v the second server is %+v", first.Now, second.Settings)
	}
	for class := range first.Classes {
		if a, b := first.Classes[class], second.Classes[class]; a.Arrived != b.Arrived || a.Counts == b.Counts {
			t.Errorf("the policies have %+v and %+v", a, b)
		}
	}
	if tab.field("Beside").Type("none"); p.beside != nil || p.state.Now != first.Now {
		t.Errorf("with none beside, the run is at %v", p.state.Now)
	}
	if tab.field("Beside").Type("fifo"); p.beside == nil || p.state.Now != 0 {
		t.Error("a policy joined a run whose arrivals it cannot have")
	}
}

func TestAClickOnTheStageGivesTheRankUnderThatMachinesPolicy(t *testing.T) {
	tab, p := playerOf(t, "sim --class high:1:60 --class low:0:2000 --policy fifo")
	watch(t, p, time.Second)
	v := tab.monitor.machines
	all := v.spots()
	for want, s := range map[string]spot{"Priority": all[0], "Under fifo": all[len(all)-1]} {
		v.drawing.OnTapped(scene.Pt(float64(s.centre.X), float64(s.centre.Y)))
		if got := v.arrange(); got.Chosen.Request != s.request || !strings.Contains(got.Rank, want) {
			t.Errorf("a click on %+v chose %+v: %s", s.request, got.Chosen.Request, got.Rank)
		}
	}
	v.drawing.OnTypedKey(fyne.KeyEscape)
	if v.arrange().Chosen != (stage.Choice{}) || v.drawing.OnTypedKey(fyne.KeyEscape) {
		t.Error("Escape does not let go, or is kept when nothing is picked")
	}
}

func TestARunStartsAtASpeedThatCanBeFollowed(t *testing.T) {
	for rate, want := range map[string]float64{"2000": 0.005, "200": 0.02, "0.05": 100} {
		if tab, _ := playerOf(t, "sim --duration 1h --class a:1:"+rate); tab.monitor.Transport.Speed() != want {
			t.Errorf("%s a second are played at %g", rate, tab.monitor.Transport.Speed())
		}
	}
}

func TestAServerOfCountsIsAskedOnceASecondAndOutlivesAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var asked atomic.Int64
		p := newPlayback(newCountsFeed(func(context.Context) (live.Snapshot, error) {
			n := int(asked.Add(1))
			if n == 2 {
				return live.Snapshot{}, errors.New("it is down")
			}
			counts := scheduling.Counts{Arrived: 10 * n, Served: 10 * n}
			return live.Snapshot{Config: live.DefaultConfig(), Classes: []live.ClassState{
				{Class: scheduling.Class{Name: "all"}, Counts: counts},
			}}, nil
		}))
		for _, want := range []string{"served 10 of", "it is down", "served 30 of"} {
			changes := 0
			for range 10 {
				if changed, _ := p.advance(0, time.Second/10); changed {
					changes++
				}
				time.Sleep(time.Second / 10)
			}
			if got := p.feed.view(p.key).Sentence; !strings.Contains(got, want) || changes != 1 {
				t.Errorf("after %d changes it says %q, want %q", changes, got, want)
			}
		}
	})
}
