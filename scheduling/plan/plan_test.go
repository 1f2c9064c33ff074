package plan

import (
	"testing"

	"pgregory.net/rapid"
)

func TestLeastFindsTheThreshold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most, needed := rapid.IntRange(1, 300).Draw(t, "most"), rapid.IntRange(1, 300).Draw(t, "needed")
		tried := map[int]bool{}
		got, _ := least(most, func(count int) (bool, error) {
			if tried[count] || count < 1 || count > most {
				t.Fatalf("tried %d after %v", count, tried)
			}
			tried[count] = true
			return count >= needed, nil
		})
		if (got == nil) != (needed > most) || got != nil && *got != needed {
			t.Fatalf("got %v after trying %v", got, tried)
		}
	})
}

func TestAGoalKeepsItsSpellingAndGainsItsLossLimits(t *testing.T) {
	goal, err := ParseGoal("P99=0.2s, high:mean=5ms,low:served=98%")
	const want = "P99=0.2s,high:mean=5ms,low:served=98%,served=0.99,high:served=0.99"
	if got := goal.withLossLimits().String(); err != nil || got != want || goal.Targets()[0].Limit != 200 {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
	for _, wrong := range []string{"", "p99", ":p99=1s", "p0=1s", "served=2", "mean=1s,mean=2s"} {
		if _, err := ParseGoal(wrong); err == nil {
			t.Errorf("%q was taken", wrong)
		}
	}
}
