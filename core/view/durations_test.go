package view

import "testing"

func TestGoDurationsAreSpelledOut(t *testing.T) {
	for text, want := range map[string]string{
		"-2s to 2m0s":                "-2 s to 2 minutes",
		"sent again after 1h0m0s,":   "sent again after 1 hour,",
		"2m5.406s, 406ms or 0s":      "125.406 s, 406 ms or 0 s",
		"key a5s got 409 in 3 steps": "key a5s got 409 in 3 steps",
		"99999999999999999999s":      "99999999999999999999s",
	} {
		if got := SpellDurations(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
