package trace

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

func TestAMergedSorterIsItsRecordsSorted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var p sorter
	want := make([]record, 2*runLength+7)
	for i := range want {
		want[i] = record{at: time.Duration(random.IntN(5000)-100) * time.Hour, micros: float32(random.IntN(3)) / 3, class: random.Int32N(300)}
		want[i].tenant = scheduling.Tenant(random.Uint64() >> random.IntN(65))
		p.add(want[i])
	}
	slices.SortFunc(want, compareRecords)
	for range 2 {
		var got []record
		for m := newMerge(p.pack()); m.Len() > 0; {
			got = append(got, m.take())
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %d records, which are not the %d in order", len(got), len(want))
		}
	}
}

func TestALogTakesFourBytesARequest(t *testing.T) {
	var p sorter
	for i := range runLength {
		p.add(record{at: time.Duration(i/100) * time.Second, class: int32(i % 4)})
	}
	if size := len(p.pack()[0].rest); size > runLength*4 {
		t.Errorf("%d bytes for %d requests", size, runLength)
	}
}
