package queue

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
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

// BenchmarkLargeTrace is the gestures on a log of a million lines that has been read, each with its frame.
func BenchmarkLargeTrace(b *testing.B) {
	text := []byte("time,client,took_ms\n")
	for i := range 1_000_000 {
		text = fmt.Appendf(text, "%d.%02d,198.18.%d.%d,%d\n", 1_700_000_000+i/100, i%100, i%251, i%241, i%19)
	}
	path := filepath.Join(b.TempDir(), "trace.csv")
	must(b, os.WriteFile(path, text, 0o600))
	replay, err := command.Parse([]string{"queue", "replay", path, "--service-column=took_ms"})
	must(b, err)
	tab, d, _ := open(b)
	result, err := replay.(*queuecmd.Replay).Run(b.Context(), d.Env)
	must(b, err)
	for name, gesture := range map[string]func(){
		"show":    func() { tab.Show(command.Outcome{Action: replay, Result: result}) },
		"restart": tab.monitor.restart,
		"seek":    func() { tab.monitor.restart(); tab.monitor.seek(timelineSteps/2, true) },
	} {
		b.Run(name, func(b *testing.B) {
			for tab.Show(command.Outcome{Action: replay, Result: result}); b.Loop(); {
				gesture()
				tab.monitor.frame(desk.FrameInterval)
				tab.monitor.refresh()
			}
		})
	}
}
