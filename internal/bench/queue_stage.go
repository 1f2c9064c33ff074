//go:build linux

package main

import (
	"fmt"
	"strconv"
)

// queueStageRows sets a frame of the queue's stage, with two policies, beside one of an empty raster of the same size.
func queueStageRows(b *bench) {
	play := b.framePlayer()
	for _, c := range []struct {
		name   string
		places int
		most   float64
	}{{"the sample flood", 100, 1.5}, {"a million waiting", 1_000_000, 2}} {
		empty, ours := play().Frame, play("queue", strconv.Itoa(c.places)).Frame
		row{
			job: "A frame of the queue's stage, " + c.name, ours: short(ours) + " CPU",
			peer: "an empty raster " + short(empty) + " CPU", ratio: times(ours, empty),
			target: fmt.Sprintf("%v times its time", c.most), met: float64(ours) <= c.most*float64(empty),
		}.print()
	}
}
