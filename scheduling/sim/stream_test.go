package sim_test

import (
	"testing"

	"github.com/trustbench/trustbench/scheduling/sim"
)

func FuzzAStreamReadsBackFromItsText(f *testing.F) {
	for _, text := range []string{"high:1:60", "pay:1:0:60", " a : 1e+3 : -2 : 0.5", "a:1:NaN:1", "a:1:1:1:1", ":::"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var first, second sim.Stream
		if first.UnmarshalText([]byte(text)) != nil {
			return
		}
		written, _ := first.MarshalText()
		if err := second.UnmarshalText(written); err != nil || second != first {
			t.Errorf("%+v is written as %q, and read as %+v, %v", first, written, second, err)
		}
	})
}
