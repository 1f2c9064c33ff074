package paper

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestVectors(t *testing.T) {
	var vectors struct {
		Cases   []struct{ Seed, Timestamp, Random, Merged, Checksum string }
		Refused []struct{ Seed, Why string }
		Sizing  map[string]float64
	}
	content, err := os.ReadFile("testdata/checksum.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(content, &vectors); err != nil || len(vectors.Cases) == 0 || len(vectors.Refused) == 0 {
		t.Fatalf("no vectors were read: %v", err)
	}
	for _, c := range vectors.Cases {
		seed, err := ParseSeed(c.Seed)
		if err != nil {
			t.Fatal(err)
		}
		if got := seed.merge(c.Timestamp, c.Random); got != c.Merged {
			t.Errorf("merged %s, want %s", got, c.Merged)
		}
		if got := seed.checksum(c.Timestamp, c.Random); got != c.Checksum {
			t.Errorf("checksum %s, want %s", got, c.Checksum)
		}
	}
	for _, c := range vectors.Refused {
		if _, err := ParseSeed(c.Seed); err == nil {
			t.Errorf("a seed was taken although %s", c.Why)
		}
	}
	s := vectors.Sizing
	sizing := Sizing{Memory: s["memory_bytes"], KeyBytes: s["bytes_per_key"], Rate: s["requests_per_second"]}
	if got := sizing.Bounds().Longest; got != s["longest_window_s"] {
		t.Errorf("the longest window is %v s, want %v", got, s["longest_window_s"])
	}
}

func TestASeedHasOnlyItsTwoLetters(t *testing.T) {
	if _, err := ParseSeed(strings.Repeat("TR", 50) + "x"); err == nil {
		t.Error("a seed with an x was taken")
	}
	if _, err := NewGuard(Config{}); err == nil {
		t.Error("a guard was made with no seed")
	}
}
