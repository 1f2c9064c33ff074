package scheduling

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The class "both" has two reserves, and "plain" none.
func TestAReserveIsAlwaysThereAndNoWorkerIdlesForNothing(t *testing.T) {
	classes := []Class{{Name: "plain", Content: 9}, {Name: "pay"}, {Name: "gold"}, {Name: "both"}}
	rapid.Check(t, func(t *rapid.T) {
		pay, gold := rapid.IntRange(1, 3).Draw(t, "pay"), rapid.IntRange(1, 2).Draw(t, "gold")
		common := rapid.IntRange(1, 3).Draw(t, "common")
		settings := Settings{
			Config:   Config{Policy: rapid.SampledFrom(Policies()).Draw(t, "policy"), Weights: DefaultWeights(), Capacity: 3},
			Workers:  pay + gold + common,
			Reserves: []Reserve{{"pay", pay, []string{"pay", "both"}}, {"gold", gold, []string{"gold", "both"}}},
		}
		s, err := NewServer[int](settings, classes)
		if err != nil {
			t.Fatal(err)
		}
		var running []Start[int]
		idle := map[string]int{"": common, "pay": pay, "gold": gold}
		mayUse := [][]string{{""}, {"", "pay"}, {"", "gold"}, {"", "pay", "gold"}}
		hasWorker := func(class int) bool {
			return slices.ContainsFunc(mayUse[class], func(reserve string) bool { return idle[reserve] > 0 })
		}
		for _, move := range rapid.SliceOfN(rapid.IntRange(-3, 4), 50, 200).Draw(t, "moves") {
			due := false
			switch {
			case move == 4:
				_ = s.Configure(settings) // which must not lose count of the busy workers
			case move >= 0:
				due = hasWorker(move)
				s.Push(0, move, 0)
			case len(running) > 0:
				at := -move % len(running)
				s.Finish(running[at].Worker)
				idle[running[at].Worker.Reserve()]++
				running = slices.Delete(running, at, at+1)
			}
			var started Start[int]
			for s.Start(0, &started) {
				reserve := started.Worker.Reserve()
				if idle[reserve]--; idle[reserve] < 0 || !slices.Contains(mayUse[started.Class], reserve) {
					t.Fatalf("%+v took a worker of %q, which leaves %v", started.Request, reserve, idle)
				}
				running, due = append(running, started), false
			}
			for class := range classes {
				if due || s.Counts(class).Left > 0 && hasWorker(class) || s.HasWorkerFor(class) != hasWorker(class) {
					t.Fatalf("after move %d, %s has %+v while %v are idle", move, classes[class].Name, s.Counts(class), idle)
				}
			}
		}
	})
}

func TestReservesMustLeaveAWorker(t *testing.T) {
	settings := Settings{Config: Config{Policy: FIFO}, Workers: 3, Reserves: []Reserve{{"a", 1, nil}, {"b", 2, nil}}}
	if err := settings.Validate(); err == nil || !strings.HasPrefix(err.Error(), "workers must be at least 4") {
		t.Errorf("got %v", err)
	}
}
