package paper_test

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/security/paper"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestVectors(t *testing.T) {
	var vectors struct {
		Cases   []struct{ Seed, Timestamp, Random, Merged, Checksum string }
		Refused []struct{ Seed, Why string }
		Sizing  map[string]float64
	}
	content, err := os.ReadFile("testdata/checksum.json")
	must(t, err)
	must(t, json.Unmarshal(content, &vectors))
	if len(vectors.Cases) == 0 || len(vectors.Refused) == 0 {
		t.Fatal("no vectors were read")
	}
	for _, c := range vectors.Cases {
		seed, err := paper.ParseSeed(c.Seed)
		must(t, err)
		if got := seed.Merge(c.Timestamp, c.Random); got != c.Merged {
			t.Errorf("merged %s, want %s", got, c.Merged)
		}
		if got := seed.Checksum(c.Timestamp, c.Random); got != c.Checksum {
			t.Errorf("checksum %s, want %s", got, c.Checksum)
		}
	}
	for _, c := range vectors.Refused {
		if _, err := paper.ParseSeed(c.Seed); err == nil {
			t.Errorf("a seed was taken although %s", c.Why)
		}
	}
	s := vectors.Sizing
	sizing := paper.Sizing{Memory: s["memory_bytes"], KeyBytes: s["bytes_per_key"], Rate: s["requests_per_second"]}
	if got := sizing.LongestWindow(); math.Round(got) != s["longest_window_s"] {
		t.Errorf("the longest window is %v s, want %v", got, s["longest_window_s"])
	}
}

func TestASeedHasOnlyItsTwoLetters(t *testing.T) {
	if _, err := paper.ParseSeed(strings.Repeat("TR", 50) + "x"); err == nil {
		t.Error("a seed with an x was taken")
	}
	if _, err := paper.NewGuard(paper.Config{}); err == nil {
		t.Error("a guard was made with no seed")
	}
}
