package queuecmd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/scheduling/trace"
)

func TestTheAreaUnderTheArrivalsIsTheirNumber(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for spanMillis, unitSeconds := range map[int]float64{1: 1, 130: 1, 5_500: 1, 3_500_000: 60, 200_000_000: 3600} {
		const requests = 500
		text := "time_ms,path\n"
		for range requests {
			text += fmt.Sprintln(random.IntN(spanMillis), ",/")
		}
		read, err := trace.Read(strings.NewReader(text), trace.Options{})
		if err != nil {
			t.Fatal(err)
		}
		drawn, err := arrivalsChart(read)
		if err != nil {
			t.Fatal(err)
		}
		area, points := 0.0, drawn.Series[0].Points
		for i, next := range points[1:] {
			area += points[i].Y * (next.X - points[i].X) * unitSeconds
		}
		if math.Abs(area-requests) > 1e-6 || len(points) > 121 {
			t.Errorf("over %d ms, %d points hold %v requests", spanMillis, len(points), area)
		}
	}
}
