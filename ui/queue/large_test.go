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
			tab, _, _ := open(b)
			var classes []string
			for class := range size.classes {
				classes = append(classes, fmt.Sprintf("c%d:%d:%d", class, class%3, 100_000/size.classes))
			}
			typed := map[string]string{"capacity": fmt.Sprint(size.places), "timeout": "0", "service": "exp:100us", "duration": "1000s"}
			*tab.model = *modelWith(typed, classes...)
			watch(b, tab.model, 20*time.Second)
			for tab.model.playback.playing = true; b.Loop(); {
				tab.frame(desk.FrameInterval)
				tab.redraw()
			}
		})
	}
}
