package queue

import (
	"fmt"
	"testing"
	"time"

	"github.com/trustbench/trustbench/ui/desk"
)

// BenchmarkLargeQueue is one frame of the monitor, with its words and charts.
func BenchmarkLargeQueue(b *testing.B) {
	for _, size := range []struct{ classes, places int }{{2, 100}, {2, 1_000_000}, {1000, 10_000}} {
		b.Run(fmt.Sprintf("%d classes/%d places", size.classes, size.places), func(b *testing.B) {
			line := fmt.Sprint("sim --timeout 0 --service exp:100us --duration 1000s --capacity ", size.places)
			for class := range size.classes {
				line += fmt.Sprintf(" --class c%d:%d:%d", class, class%3, 100_000/size.classes)
			}
			tab, p := playerOf(b, line)
			tab.monitor.Drawer.Open(chartsPanel)
			watch(b, p, 20*time.Second)
			for p.playing = true; b.Loop(); {
				tab.monitor.frame(desk.FrameInterval)
				tab.monitor.refresh()
			}
		})
	}
}
