package change_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/provenance/change"
)

func TestHunksPatchOneTextIntoTheOtherAndAddUpToTheDigit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fingerprints := func(text []byte) change.Lines {
		var f change.Fingerprinter
		_, _ = f.Write(text)
		return f.Lines()
	}
	for round := range 3000 {
		var before, after []byte
		length, letters := random.IntN(12), 2+random.IntN(24)
		if round%100 == 0 {
			length = 700 // more than go-diff is given at once
		}
		line := func() []byte { return []byte{'a' + byte(random.IntN(letters)), '\n'} }
		for range length {
			kept := line()
			before = append(before, kept...)
			fates := [][]byte{kept, kept, kept, nil, line(), slices.Concat(kept, line())}
			after = append(after, fates[random.IntN(len(fates))]...)
		}
		if random.IntN(8) == 0 {
			after = bytes.TrimSuffix(after, []byte("\n"))
		}

		hunks, _ := change.Hunks(before, after)
		if got, want := change.Sum(hunks), change.Between(fingerprints(before), fingerprints(after)); got != want {
			t.Fatalf("%q to %q: the hunks add up to %d, want %d", before, after, got, want)
		}
		patched, want := bytes.Fields(before), bytes.Fields(after)
		for _, h := range slices.Backward(hunks) {
			patched = slices.Replace(patched, h.Before.Start, h.Before.End, want[h.After.Start:h.After.End]...)
		}
		if !slices.EqualFunc(patched, want, bytes.Equal) {
			t.Fatalf("%q to %q: the hunks %v give %q", before, after, hunks, patched)
		}
	}
}

func TestBytesAddedToAnOpenLastLineAreAnInsert(t *testing.T) {
	got, _ := change.Hunks([]byte("a\nb"), []byte("a\nbc\nd\n"))
	want := []change.Hunk{
		{Kind: change.Insert, Before: change.Span{Start: 1, End: 2}, After: change.Span{Start: 1, End: 3}},
	}
	if !slices.Equal(got, want) {
		t.Errorf("the hunks are %v, want %v", got, want)
	}
	if _, ok := change.Hunks([]byte("a\n"), []byte("\x00")); ok {
		t.Error("content that is no text has hunks")
	}
}
