package percentile

import (
	"math"
	"testing"

	"github.com/DataDog/sketches-go/ddsketch"
)

func TestNearestRank(t *testing.T) {
	sketch, _ := ddsketch.NewDefaultDDSketch(0.0001)
	if got := Of(sketch, 0.5); !math.IsNaN(got) {
		t.Errorf("the median of nothing is %v", got)
	}
	for n := 1; n <= 200; n++ {
		_ = sketch.Add(float64(n))
		for _, percent := range []int{1, 7, 50, 90, 99, 100} {
			want := (percent*n + 99) / 100
			if got := Of(sketch, float64(percent)/100); int(math.Round(got)) != want {
				t.Fatalf("p%d of 1 to %d is %v, want %d", percent, n, got, want)
			}
		}
	}
}
