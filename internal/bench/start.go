//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

func startRows(b *bench) {
	commandStart(b, "--help")
	commandStart(b, "http", "history") // it opens the workspace and its database
	windowStart(b)
}

func commandStart(b *bench, args ...string) {
	const target = 30 * time.Millisecond
	s := b.typical(append([]string{b.program()}, args...)...)
	row{
		job:  fmt.Sprintf("`trustbench %s`, start to exit", strings.Join(args, " ")),
		ours: fmt.Sprintf("%s (%s CPU)", short(s.wall), short(s.cpu)), memory: s.memory,
		target: short(target), met: s.wall <= target,
	}.print()
}

func windowStart(b *bench) {
	peer := filepath.Join(b.dir, "emptywindow")
	b.once("go", "build", "-C", b.peer("emptywindow"), "-o", peer)
	firstFrame(b, peer)
	idleWindow(b, peer)
}

func firstFrame(b *bench, peer string) {
	script := filepath.Join(b.top, "scripts", "starting")
	var ourRuns, emptyRuns []time.Duration
	for range b.runs {
		ourRuns = append(ourRuns, answer[time.Duration](b.once(script, b.program())))
		emptyRuns = append(emptyRuns, answer[time.Duration](b.once(script, peer)))
	}
	ours, empty := middle(ourRuns), middle(emptyRuns)
	row{
		job: "The window, from start to its first frame, in a new home", ours: short(ours),
		peer: "an empty Fyne window " + short(empty), ratio: times(ours, empty),
		target: short(time.Second), met: ours <= time.Second,
	}.print()
}

// idleWindow watches both windows at once, since what an idle one costs changes from second to second.
func idleWindow(b *bench, peer string) {
	watch := func(program string) []time.Duration {
		script := b.command([]string{filepath.Join(b.top, "scripts", "idling"), program})
		return answer[[]time.Duration](sample{out: must(script.Output())})
	}
	watched := make(chan []time.Duration)
	go func() { watched <- watch(peer) }()
	ours, empty := watch(b.program()), <-watched
	for i, tab := range []string{"Network", "Files", "Requests", "Queue"} {
		row{
			job: "The idle window on the " + tab + " tab", ours: short(ours[i]) + " CPU a second",
			peer: "an empty Fyne window " + short(empty[i]), ratio: times(ours[i], empty[i]),
			target: "the same, within a tenth", met: 10*ours[i] <= 11*empty[i],
		}.print()
	}
}
