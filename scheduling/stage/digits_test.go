package stage

import "testing"

func TestThreeDigits(t *testing.T) {
	for ms, want := range map[float64]string{0: "0", 0.012345: "0.0123", 9.996: "10", 489.62: "490", 12_345: "12,300", 100_004_000: "100,000,000"} {
		if got := ThreeDigits(ms); got != want {
			t.Errorf("ThreeDigits(%v) = %s, want %s", ms, got, want)
		}
	}
}
