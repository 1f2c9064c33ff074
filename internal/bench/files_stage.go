//go:build linux

package main

import (
	"fmt"
	"strconv"
	"time"
)

// fileStageRows sets a frame of the files' stage beside one of an empty raster of the same size.
func fileStageRows(play player, empty time.Duration) {
	for _, c := range []struct {
		versions int
		most     float64
	}{{4, 1.5}, {100_000, 2}} {
		ours := play("files", strconv.Itoa(c.versions)).Frame
		row{
			job: "A frame of the files' stage, " + thousands(c.versions) + " versions", ours: short(ours) + " CPU",
			peer: "an empty raster " + short(empty) + " CPU", ratio: times(ours, empty),
			target: fmt.Sprintf("%v times its time", c.most), met: float64(ours) <= c.most*float64(empty),
		}.print()
	}
}
