package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// keepHeapFloor lets the heap grow to about 48 MiB between collections, where Go's
// own floor is 4. Every collection scans the globals of all that is linked in,
// which cost a short command a fifth of its time. A larger heap is left to
// double, as usual, and a user's own GOGC stands.
func keepHeapFloor() {
	const floor, goFloor, doubling = 48 << 20, 4 << 20, 100
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percentOfLive := int(100 * floor / max(live[0].Value.Uint64(), goFloor))
	debug.SetGCPercent(max(percentOfLive-100, doubling))
	runtime.AddCleanup(new([32]byte), func(struct{}) { keepHeapFloor() }, struct{}{}) // after the next collection
}
