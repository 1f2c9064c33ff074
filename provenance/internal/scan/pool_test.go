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
			want := make([]int, count)
			for i := range want {
				want[i] = i
			}
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("of %d, apart %t: examined %v (%v)", count, apart, got, err)
			}
		}
	}
}
