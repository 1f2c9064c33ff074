package queue

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/scheduling"
)

func indexOf(flag string) int {
	return slices.IndexFunc(settingsOf(scheduling.Setup{}), func(s setting) bool { return s.flag == flag })
}

func modelWith(typed map[string]string) *model {
	m := newModel()
	for flag, text := range typed {
		m.edit(indexOf(flag), text)
	}
	m.rewind()
	return m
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
		want := anySetup(t)
		parsed, err := command.Parse(settingsOf(want).line())
		if err != nil {
			t.Fatal(err)
		}
		if got := scheduling.Setup(*parsed.(*queuecmd.Paper)); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestEveryWrongSettingIsMarked(t *testing.T) {
	m := modelWith(map[string]string{
		"level-weight": "2", "wait-weight": "much", "capacity": "0", "timeout": "500", "service": " 3 m ", "seed": "",
	})
	want := map[string]string{
		"level-weight": "must be from 0 to 1",
		"wait-weight":  string(weight),
		"capacity":     "must be from 1 to 1,000,000, as every place is kept full",
		"timeout":      string(span),
		"duration":     "must be longer than the service time",
		"seed":         string(whole),
	}
	for _, s := range m.settings {
		if s.problem != want[s.flag] {
			t.Errorf("%s %q: problem %q, want %q", s.flag, s.text, s.problem, want[s.flag])
		}
	}
	if m.play(); m.playback.playing {
		t.Error("wrong settings were played")
	}
}

func TestTheUsualRunIsWatchedInTenSeconds(t *testing.T) {
	m := newModel()
	frames := 0
	for m.play(); m.playback.playing; frames++ {
		m.playback.advance(time.Second/30, m.speed)
	}
	if frames < 299 || frames > 301 {
		t.Errorf("%d frames at 30 a second", frames)
	}
}

func TestRunResumesUnlessTheSettingsChanged(t *testing.T) {
	m := newModel()
	m.step()
	if m.play(); m.playback.Now() != 10*time.Millisecond {
		t.Errorf("resumed at %v", m.playback.Now())
	}
	m.edit(indexOf("seed"), "2")
	if m.play(); m.playback.Now() != 0 || m.playback.Setup().Seed != 2 {
		t.Errorf("seed %d at %v", m.playback.Setup().Seed, m.playback.Now())
	}
}

func TestAFrameDoesBoundedWork(t *testing.T) {
	m := modelWith(map[string]string{"service": "1ns", "timeout": "0"})
	m.play()
	m.playback.advance(time.Hour, m.speed)
	if turn, _ := m.playback.Progress(); turn != mostWorkAFrame || m.playback.owed != 0 {
		t.Errorf("%d turns taken and %v owed", turn, m.playback.owed)
	}
}

func TestAPickedRequestIsFollowedToItsFate(t *testing.T) {
	for class, want := range map[int]choice{
		scheduling.High: {state: served, waited: 10 * time.Millisecond},
		scheduling.Low:  {state: timedOut, waited: 110 * time.Millisecond},
	} {
		m := modelWith(map[string]string{"wait-weight": "0", "timeout": "100ms"})
		want.request = slices.Collect(m.playback.Waiting(class))[0]
		m.playback.pick(want.request)
		for turn := 1; turn <= 20; turn++ {
			m.step()
			if doomed := m.playback.choice().doomed; doomed != (want.state == timedOut && turn == 10) {
				t.Errorf("class %d, turn %d: doomed is %v", class, turn, doomed)
			}
		}
		if got := m.playback.choice(); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestACrowdAccountsForEveryRequest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newModel()
		m.adopt(anySetup(t))
		m.rewind()
		for range rapid.IntRange(0, 300).Draw(t, "steps") {
			m.playback.step()
		}
		leader, leaderShown := m.playback.Leader(), false
		for class, stacks := range newCrowd(m.playback.Experiment, 3, leader.Number).stacks {
			total := 0
			for _, s := range stacks {
				total += s.count
				leaderShown = leaderShown || slices.Contains(s.shown, leader)
			}
			if want := m.playback.Sample().Counts[class].Left; total != want {
				t.Fatalf("%d of class %d in stacks, want %d", total, class, want)
			}
		}
		if !leaderShown {
			t.Fatal("the chosen request is hidden")
		}
	})
}
