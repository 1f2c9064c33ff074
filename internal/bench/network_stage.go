//go:build linux

package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// frames is what one frame of a stage costs.
type frames struct {
	Frame     time.Duration `json:"frame_ns"`
	Simulator time.Duration `json:"simulator_ns"`
}

// A player plays the stage that its arguments name, or with none an empty raster.
type player func(args ...string) frames

// framePlayer builds the program that plays a stage in a real window, and returns a way to run it.
// That keeps the quickest of three runs, since one run's frames may all take a third longer than the next's.
func (b *bench) framePlayer() player {
	program := filepath.Join(b.dir, "frames")
	b.once("go", "build", "-C", b.peer("frames"), "-o", program)
	return func(args ...string) frames {
		command := []string{filepath.Join(b.top, "scripts", "with-display"), program}
		runs := make([]frames, 3)
		for i := range runs {
			runs[i] = answer[frames](b.once(append(command, args...)...))
		}
		return slices.MinFunc(runs, func(a, b frames) int { return cmp.Compare(a.Frame, b.Frame) })
	}
}

// electionStageRows sets a frame of the election's stage beside one of an empty raster of the same size.
func electionStageRows(b *bench, play player, empty time.Duration) {
	b.once(b.ours("net", "convert", "sample:rooms", "--out", "rooms.graphml", "--force")...)
	for _, c := range []struct {
		name, file string
		most       float64
	}{
		{"the sample", "rooms.graphml", 1.5},
		{"100,000 nodes", b.generate("radio", 100_000, ".graphml"), 2},
	} {
		ours := play(c.file)
		row{
			job:  "A frame of the election's stage, " + c.name,
			ours: fmt.Sprintf("%s CPU, and %s in the simulator", short(ours.Frame), short(ours.Simulator)),
			peer: "an empty raster " + short(empty) + " CPU", ratio: times(ours.Frame, empty),
			target: fmt.Sprintf("%v times its time", c.most), met: float64(ours.Frame) <= c.most*float64(empty),
		}.print()
	}
}
