package queue

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/scheduling"
)

// modelWith returns a model at time 0 of the paper's experiment, or of a load if it has classes.
func modelWith(typed map[string]string, classes ...string) *model {
	m := newModel(nil)
	if len(classes) > 0 {
		m.source, m.classes = m.load, newClasses(classes)
	}
	for flag, text := range typed {
		m.source.settings.find(flag).text = text
	}
	m.choose(m.source)
	return m
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// watch lets so much simulated time pass, in as many frames as it takes.
func watch(t testing.TB, m *model, span time.Duration) {
	t.Helper()
	p := &m.playback
	for end := p.scene.now + span; p.scene.now < end && !p.feed.done(); {
		_, err := p.advance(end - p.scene.now)
		must(t, err)
	}
}

func anySetup(t *rapid.T) scheduling.Setup {
	service := time.Duration(rapid.Int64Range(1, 1e10).Draw(t, "service"))
	return scheduling.Setup{
		Seed:        rapid.Uint64().Draw(t, "seed"),
		Capacity:    rapid.IntRange(1, 300).Draw(t, "capacity"),
		LevelWeight: rapid.Float64Range(0, 1).Draw(t, "level weight"),
		WaitWeight:  rapid.Float64Range(0, 1).Draw(t, "wait weight"),
		Service:     service,
		Timeout:     time.Duration(rapid.Int64Range(0, 100*int64(service)).Draw(t, "timeout")),
		Duration:    service * time.Duration(rapid.Int64Range(2, 300).Draw(t, "turns")),
	}
}

func TestAnySetupGoesToALineAndBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, m := queuecmd.Paper(anySetup(t)), newModel(nil)
		m.adopt(&want)
		if got, err := command.Parse(m.line()); err != nil || *got.(*queuecmd.Paper) != want {
			t.Fatalf("got %+v and %v, want %+v", got, err, want)
		}
	})
}

func TestTheControlsCanHoldEveryCommand(t *testing.T) {
	const (
		load  = " --class a:2:5 --class b:0:0.5 --duration 9s --level-weight 1 --wait-weight 0 --service exp:1ms --capacity 0 --timeout 2s --seed 7"
		trace = " --service-column 10:s --rules r.toml --speed 3 --capacity 5 --timeout 0 --seed 7 -- -a.log"
	)
	m := newModel(nil)
	for _, line := range []string{
		"sim --policy fifo --workers 3" + load, "replay --policy strict --workers 3" + trace,
		"compare --runs 3 --workers 2" + load, "compare" + trace,
		"plan --goal p50=1ms --policy paper --max-workers 9 --runs 2" + load, "plan --goal served=1" + trace,
		"sim --class a:1:1", "replay a.log --service exp:1ms", "compare --class a:1:1", "paper",
	} {
		args, err := shell.Split("queue " + line)
		must(t, err)
		want, err := command.Parse(args)
		must(t, err)
		if asked := m.adopt(want); asked != nil {
			args = m.asking(asked)
		} else {
			args = m.line()
		}
		if got, err := command.Parse(args); err != nil || !reflect.DeepEqual(got, want) || !m.valid() {
			t.Errorf("%s came back as %q (%v)", line, args, err)
		}
	}
}

func TestEveryWrongSettingIsMarked(t *testing.T) {
	m := modelWith(map[string]string{
		"level-weight": "2", "wait-weight": "much", "capacity": "0", "timeout": "500", "service": " 3 m ", "seed": "",
	})
	for _, s := range m.paper.settings {
		if (s.problem == "") != (s.flag == "service") { // which is longer than the duration
			t.Errorf("%s %q: problem %q", s.flag, s.text, s.problem)
		}
	}
	if m.play(); m.playback.playing {
		t.Error("wrong settings were played")
	}
	for _, class := range []string{":1:1", "a:1:1", "b:high:1", "b:1:-1", "b:1:1:1"} {
		if modelWith(nil, "a:1:1", class).valid() {
			t.Errorf("the class %q was taken", class)
		}
	}
}

func TestASliderActsOnTheRunningLoad(t *testing.T) {
	m := modelWith(nil, "a:1:200")
	watch(t, m, 10*time.Second)
	m.load.settings.find("workers").text = "8"
	m.classes[0].find("rate").text = "400"
	must(t, m.edited())
	before := m.playback.scene.total()
	watch(t, m, 10*time.Second)
	after := m.playback.scene.total()
	if served := after.Served - before.Served; served < 3700 || served > 4400 || m.playback.scene.now != 20*time.Second {
		t.Errorf("%d more were served by %v, want about 4,000 by 20 s", served, m.playback.scene.now)
	}
	if m.play(); m.playback.scene.now != 0 {
		t.Error("Run went on with a run that no command gives")
	}
}

func TestRunResumesUnlessTheSettingsChanged(t *testing.T) {
	m := newModel(nil)
	m.step()
	if m.play(); m.playback.scene.now != 10*time.Millisecond {
		t.Errorf("resumed at %v", m.playback.scene.now)
	}
	m.paper.settings.find("seed").text = "2"
	if must(t, m.edited()); m.playback.scene.now != 0 || !m.playback.playing {
		t.Errorf("playing %v at %v", m.playback.playing, m.playback.scene.now)
	}
}

func TestAFrameDoesBoundedWork(t *testing.T) {
	for _, m := range []*model{modelWith(map[string]string{"service": "1ns", "timeout": "0"}), modelWith(nil, "a:1:1e9")} {
		_, err := m.playback.advance(time.Minute)
		if now := m.playback.scene.now; err != nil || now == 0 || now > time.Second {
			t.Errorf("%s: at %v, %v", m.source.name, now, err)
		}
	}
}

func TestAPickedRequestIsFollowedToItsFate(t *testing.T) {
	for want, m := range map[scheduling.Fate]*model{
		scheduling.Served:   modelWith(map[string]string{"policy": "fifo", "timeout": "0"}, "high:1:5000", "low:0:0"),
		scheduling.TimedOut: modelWith(map[string]string{"policy": "strict", "capacity": "0"}, "high:1:5000", "low:0:0"),
		scheduling.Rejected: modelWith(map[string]string{"capacity": "2"}, "high:1:5000", "low:0:0"),
	} {
		m.burst()
		m.playback.feed.(*simFeed).simulator.Burst(1, 1, time.Millisecond)
		low := slices.Collect(m.playback.scene.waiting(1))
		m.playback.pick(low[len(low)-1])
		if watch(t, m, 5*time.Second); m.playback.choice().fate != want {
			t.Errorf("got %+v, want it %s", m.playback.choice(), want)
		}
	}
	for class, want := range map[int]scheduling.Fate{scheduling.High: scheduling.Served, scheduling.Low: scheduling.TimedOut} {
		m := modelWith(map[string]string{"wait-weight": "0", "timeout": "100ms"})
		m.playback.pick(slices.Collect(m.playback.scene.waiting(class))[0])
		if watch(t, m, time.Second); m.playback.choice().fate != want {
			t.Errorf("got %+v, want it %s", m.playback.choice(), want)
		}
	}
}

func TestACrowdAccountsForEveryRequest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var classes []string
		for i := range rapid.IntRange(1, 30).Draw(t, "classes") {
			classes = append(classes, fmt.Sprintf("c%d:%d:100", i, i%3))
		}
		m := modelWith(map[string]string{"timeout": rapid.SampledFrom([]string{"0", "20ms", "1h"}).Draw(t, "timeout")}, classes...)
		for range rapid.IntRange(0, 100).Draw(t, "steps") {
			m.step()
		}
		s, room := m.playback.scene, rapid.IntRange(1, 8).Draw(t, "lanes")
		lanes := newCrowd(s, lanesOf(s, room), 3, s.leader.Number).lanes
		total, leaderShown := 0, s.leader.Number == 0
		for _, l := range lanes {
			for _, stack := range l.stacks {
				total += stack.count
				leaderShown = leaderShown || slices.Contains(stack.shown, s.leader)
			}
		}
		if total != s.total().Left || !leaderShown || len(lanes) > room {
			t.Fatalf("%d of %d in %d lanes; the leader is shown: %v", total, s.total().Left, len(lanes), leaderShown)
		}
	})
}

func TestAWrongGoalIsMarkedAtItsField(t *testing.T) {
	m := newModel(nil)
	goal := m.plan.settings.find("goal")
	for _, c := range []struct {
		source *source
		text   string
		right  bool
	}{
		{m.load, "high:p99=50ms, served=0.9", true}, {m.trace, "gold:mean=1s", true},
		{m.load, "gold:mean=1s", false}, {m.load, "", false}, {m.load, "p99=fast", false}, {m.trace, "quick", false},
	} {
		m.source, goal.text = c.source, c.text
		if m.check(); (goal.problem == "") != c.right {
			t.Errorf("%q has the problem %q", c.text, goal.problem)
		}
	}
}
