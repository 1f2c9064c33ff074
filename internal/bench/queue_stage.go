//go:build linux

package main

import (
	"fmt"
	"time"
)

// queueStageRows sets a frame of the queue's stage beside one of an empty raster of the same size.
func queueStageRows(play player, empty time.Duration) {
	for _, c := range []struct {
		name string
		args []string
		most float64
	}{
		{"the sample flood", []string{"queue", "100"}, 1.5}, {"a million waiting", []string{"queue", "1000000"}, 2},
		{"a lesson's retry storm", []string{"queue-film"}, 1.5},
	} {
		ours := play(c.args...).Frame
		row{
			job: "A frame of the queue's stage, " + c.name, ours: short(ours) + " CPU",
			peer: "an empty raster " + short(empty) + " CPU", ratio: times(ours, empty),
			target: fmt.Sprintf("%v times its time", c.most), met: float64(ours) <= c.most*float64(empty),
		}.print()
	}
}
