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
		job: fmt.Sprintf("`trustbench %s`, start to exit", strings.Join(args, " ")), ours: fmt.Sprintf("%s (%s CPU)", short(s.wall), short(s.cpu)), memory: s.memory,
		target: short(target), met: s.wall <= target,
	}.print()
}

func windowStart(b *bench) {
	// Fyne polls for events 60 times a second, so even an empty window takes about 1% of a core.
	const idleLimit = 20 * time.Millisecond
	type figures struct {
		FirstFrame time.Duration   `json:"first_frame_ns"`
		Idle       []time.Duration `json:"idle_cpu_ns"`
	}
	got := answer[figures](b.once(filepath.Join(b.top, "scripts", "starting"), b.program()))
	row{
		job: "The window, from start to its first frame, in a new home", ours: short(got.FirstFrame),
		target: short(time.Second), met: got.FirstFrame <= time.Second,
	}.print()
	for i, tab := range []string{"Network", "Files", "Requests", "Queue"} {
		row{
			job: "The idle window on the " + tab + " tab", ours: short(got.Idle[i]) + " CPU a second",
			target: "Fyne's polling alone: under 2% of a core", met: got.Idle[i] < idleLimit,
		}.print()
	}
}
