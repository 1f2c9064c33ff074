package queue

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// playerOf returns the monitor's player at time 0 of a command, which is not run.
func playerOf(t testing.TB, line string) (*Tab, *player) {
	t.Helper()
	tab, _, _ := open(t)
	set(t, tab, line)
	return tab, &tab.monitor.player
}

// set gives the tab the settings of "paper" or "sim" with flags.
func set(t testing.TB, tab *Tab, line string) {
	t.Helper()
	parsed, err := command.Parse(strings.Fields("queue " + line))
	must(t, err)
	if a, ok := parsed.(*queuecmd.Sim); ok {
		tab.load.adopt(queuecmd.SourceFlags{ClassFlags: a.ClassFlags, ServiceFlag: a.ServiceFlag}, a.RunFlags)
		tab.choose(tab.load)
	} else {
		tab.paper.adopt(*parsed.(*queuecmd.Paper))
		tab.choose(tab.paper)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// watch lets so much simulated time pass, in as many frames as it takes.
func watch(t testing.TB, p *player, span time.Duration) {
	t.Helper()
	for end := p.state.Now + span; p.state.Now < end && !p.feed.done(); {
		_, err := p.advance(end-p.state.Now, 0)
		must(t, err)
	}
}

func TestEveryWrongSettingIsMarked(t *testing.T) {
	tab, p := playerOf(t, "paper")
	for label, text := range map[string]string{
		"Level weight": "2", "Wait weight": "much", "Places": "0", "Timeout": "500", "Service time": " 3 m ", "Seed": "",
	} {
		tab.field(label).Type(text)
		if err := tab.field(label).Err(); (err == nil) != (label == "Service time") {
			t.Errorf("%s %q: %v", label, text, err)
		}
	}
	if p.play(); p.playing || tab.field("Duration").Err() == nil {
		t.Error("wrong settings were played, or the service time may be longer than the duration")
	}
	set(t, tab, "sim --class a:1:1 --class b:1:1")
	for _, c := range [][2]string{{"Class 2", ""}, {"Class 2", "a"}, {"Class 2", "a:b"}, {"Its level", "high"}, {"a", "-1"}} {
		field := tab.field(c[0])
		right := field.Entry.Text
		if field.Type(c[1]); !tab.monitor.Primary.Disabled() {
			t.Errorf("%s %q was taken", c[0], c[1])
		}
		field.Type(right)
	}
}

func TestADecimalCommaIsANumber(t *testing.T) {
	tab, _ := playerOf(t, "paper")
	if tab.field("Level weight").Type("0,5"); tab.paper.paper.LevelWeight != 0.5 || tab.monitor.Primary.Disabled() {
		t.Errorf("0,5 is %v", tab.paper.paper.LevelWeight)
	}
}

func TestClassesAreAddedRenamedAndKept(t *testing.T) {
	tab, d, _ := open(t)
	tab.choose(tab.load)
	tab.load.classes.add()
	tab.field("Class 3").Type("顧客")
	tab.field("顧客").Type("7")
	tab.load.classes.set(tab.load.sim.Class[1:])
	const want = "queue sim --class low:0:140 --class 顧客:0.5:7"
	if got := strings.Join(command.Format(New(d.Desk).source.task().action), " "); got != want {
		t.Errorf("the next start has %s, want %s", got, want)
	}
}

func TestASliderActsOnTheRunningLoad(t *testing.T) {
	tab, p := playerOf(t, "sim --class a:1:200")
	watch(t, p, 10*time.Second)
	tab.field("Workers").Type("8")
	tab.field("a").Type("400")
	before := p.state.Total()
	watch(t, p, 10*time.Second)
	if served := p.state.Total().Served - before.Served; served < 3700 || served > 4400 || p.state.Now != 20*time.Second {
		t.Errorf("%d more were served by %v, want about 4,000 by 20 s", served, p.state.Now)
	}
	if p.play(); p.state.Now != 0 {
		t.Error("Run went on with a run that no command gives")
	}
}

func TestRunResumesUnlessTheSettingsChanged(t *testing.T) {
	tab, p := playerOf(t, "paper")
	must(t, p.step())
	if p.play(); p.state.Now != 10*time.Millisecond {
		t.Errorf("resumed at %v", p.state.Now)
	}
	if tab.field("Seed").Type("2"); p.state.Now != 0 || !p.playing {
		t.Errorf("playing %v at %v", p.playing, p.state.Now)
	}
}

func TestTheTimelineGoesBackToTheSameCounts(t *testing.T) {
	tab, d, _ := open(t)
	set(t, tab, "sim --class a:1:200 --duration 10s")
	p := &tab.monitor.player
	at := func(step float64) scheduling.Counts {
		tab.monitor.seek(step, true)
		d.Until(func() bool { return !p.moving() })
		return p.state.Total()
	}
	first, later, again := at(100), at(400), at(100)
	if first != again || later.Arrived <= first.Arrived || p.state.Now != 2*time.Second {
		t.Errorf("%+v, then %+v, then %+v at %v", first, later, again, p.state.Now)
	}
}

func TestAFrameDoesBoundedWork(t *testing.T) {
	for _, line := range []string{"paper --service 1ns --timeout 0", "sim --class a:1:1e9"} {
		_, p := playerOf(t, line)
		_, err := p.advance(time.Minute, 0)
		if now := p.state.Now; err != nil || now == 0 || now > time.Second {
			t.Errorf("%s: at %v, %v", line, now, err)
		}
	}
}

func TestAPickedRequestIsFollowedToItsFate(t *testing.T) {
	for want, flags := range map[scheduling.Fate]string{
		scheduling.Served: "--policy fifo --timeout 0", scheduling.TimedOut: "--policy strict --capacity 0", scheduling.Rejected: "--capacity 2",
	} {
		_, p := playerOf(t, "sim --class high:1:5000 --class low:0:0 "+flags)
		must(t, p.burst())
		p.feed.(*simFeed).simulator.Burst(1, 1, time.Millisecond)
		low := slices.Collect(p.state.Waiting(1))
		p.pick(p.track, low[len(low)-1])
		if watch(t, p, 5*time.Second); p.selection().fate != want {
			t.Errorf("got %+v, want it %s", p.selection(), want)
		}
	}
	for class, want := range map[int]scheduling.Fate{scheduling.High: scheduling.Served, scheduling.Low: scheduling.TimedOut} {
		_, p := playerOf(t, "paper --wait-weight 0 --timeout 100ms")
		p.pick(p.track, slices.Collect(p.state.Waiting(class))[0])
		if watch(t, p, time.Second); p.selection().fate != want {
			t.Errorf("got %+v, want it %s", p.selection(), want)
		}
	}
}

func TestAHistogramAccountsForEveryRequest(t *testing.T) {
	defaults := *command.New[queuecmd.Sim]()
	rapid.Check(t, func(t *rapid.T) {
		source := &loadSource{sim: defaults}
		for i := range rapid.IntRange(1, 30).Draw(t, "classes") {
			source.sim.Class = append(source.sim.Class, sim.Stream{Name: fmt.Sprint("c", i), Level: float64(i % 3), Rate: 100})
		}
		source.sim.Timeout = rapid.SampledFrom([]time.Duration{0, 20 * time.Millisecond, time.Hour}).Draw(t, "timeout")
		feed, _ := source.start()
		for range rapid.IntRange(0, 100).Draw(t, "steps") {
			feed.step()
		}
		s, room := feed.state(), rapid.IntRange(1, 8).Draw(t, "lanes")
		lanes := newHistogram(s, lanesOf(s, room), 3, s.leader.Number).lanes
		total, leaderShown := 0, s.leader.Number == 0
		for _, l := range lanes {
			for _, stack := range l.stacks {
				total += stack.count
				leaderShown = leaderShown || slices.Contains(stack.shown, s.leader)
			}
		}
		if total != s.Total().Left || !leaderShown || len(lanes) > room {
			t.Fatalf("%d of %d in %d lanes; the leader is shown: %v", total, s.Total().Left, len(lanes), leaderShown)
		}
	})
}

func TestAWrongGoalIsMarkedAtItsField(t *testing.T) {
	tab, _, _ := open(t)
	tab.TurnTo(tab.plan.Page)
	goal := tab.plan.form.Field("Goal")
	for _, c := range []struct {
		source source
		text   string
		right  bool
	}{
		{tab.load, "high:p99=50ms, served=0.9", true}, {tab.trace, "gold:mean=1s", true},
		{tab.load, "gold:mean=1s", false}, {tab.load, "", false}, {tab.load, "p99=fast", false}, {tab.trace, "quick", false},
	} {
		goal.Type(c.text)
		if tab.choose(c.source); (goal.Err() == nil) != c.right {
			t.Errorf("%q has the problem %v", c.text, goal.Err())
		}
	}
}

func TestTheClockNeverPassesItsEnd(t *testing.T) {
	if got := clock(290*time.Millisecond, 260*time.Millisecond); got != "0.29 of 0.29 s" {
		t.Error(got)
	}
}
