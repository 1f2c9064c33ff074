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
	type figures struct {
		FirstFrame time.Duration   `json:"first_frame_ns"`
		Idle       []time.Duration `json:"idle_cpu_ns"`
	}
	watch := func(program string) figures {
		return answer[figures](b.once(filepath.Join(b.top, "scripts", "starting"), program))
	}
	peer := filepath.Join(b.dir, "emptywindow")
	b.once("go", "build", "-C", b.peer("emptywindow"), "-o", peer)
	ours, empty := watch(b.program()), watch(peer)
	row{
		job: "The window, from start to its first frame, in a new home", ours: short(ours.FirstFrame),
		peer: "an empty Fyne window " + short(empty.FirstFrame), ratio: times(ours.FirstFrame, empty.FirstFrame),
		target: short(time.Second), met: ours.FirstFrame <= time.Second,
	}.print()
	for i, tab := range []string{"Network", "Files", "Requests", "Queue"} {
		row{
			job: "The idle window on the " + tab + " tab", ours: short(ours.Idle[i]) + " CPU a second",
			peer: "an empty Fyne window " + short(empty.Idle[i]), ratio: times(ours.Idle[i], empty.Idle[i]),
			target: "the same, within a tenth", met: 10*ours.Idle[i] <= 11*empty.Idle[i],
		}.print()
	}
}
