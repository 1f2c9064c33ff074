//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"time"
)

// stageRows sets a frame of the election's stage beside one of an empty raster of the same size.
func stageRows(b *bench) {
	type frames struct {
		Frame     time.Duration `json:"frame_ns"`
		Simulator time.Duration `json:"simulator_ns"`
	}
	program := filepath.Join(b.dir, "frames")
	b.once("go", "build", "-C", b.peer("frames"), "-o", program)
	play := func(args ...string) frames {
		command := []string{filepath.Join(b.top, "scripts", "with-display"), program}
		return answer[frames](b.once(append(command, args...)...))
	}
	b.once(b.ours("net", "convert", "sample:rooms", "--out", "rooms.graphml", "--force")...)
	for _, c := range []struct {
		name, file string
		most       float64
	}{
		{"the sample", "rooms.graphml", 1.5},
		{"100,000 nodes", b.generate("radio", 100_000, ".graphml"), 2},
	} {
		empty, ours := play().Frame, play(c.file)
		row{
			job:  "A frame of the election's stage, " + c.name,
			ours: fmt.Sprintf("%s CPU, and %s in the simulator", short(ours.Frame), short(ours.Simulator)),
			peer: "an empty raster " + short(empty) + " CPU", ratio: times(ours.Frame, empty),
			target: fmt.Sprintf("%v times its time", c.most), met: float64(ours.Frame) <= c.most*float64(empty),
		}.print()
	}
}
