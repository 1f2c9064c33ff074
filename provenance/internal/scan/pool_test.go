package scan

import (
	"context"
	"slices"
	"testing"
)

func TestAPoolExaminesEachNumberOnce(t *testing.T) {
	for _, count := range []int{0, 1, 2, 7, 2*BatchSize + 1} {
		for _, apart := range []bool{false, true} {
			var got []int
			err := Pool[int]{
				Apart:   apart,
				Examine: func(_ context.Context, _ *Reader, number int) int { return number },
				Take:    func(numbers []int) error { got = append(got, numbers...); return nil },
			}.Run(t.Context(), count)
			slices.Sort(got)
			if err != nil || len(got) != count || len(slices.Compact(got)) != count || count > 0 && got[count-1] != count-1 {
				t.Errorf("of %d, apart %t: examined %v (%v)", count, apart, got, err)
			}
		}
	}
}
