package main

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestTheHeapHasAFloorAndThenDoubles(t *testing.T) {
	t.Setenv("GOGC", "")
	settlesAt := func(holds func(percent uint64) bool) bool {
		percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for giveUp := time.Now().Add(time.Minute); time.Now().Before(giveUp); time.Sleep(time.Millisecond) {
			runtime.GC()
			if metrics.Read(percent); holds(percent[0].Value.Uint64()) {
				return true
			}
		}
		return false
	}
	keepHeapFloor()
	large := make([]byte, 100<<20)
	if !settlesAt(func(percent uint64) bool { return percent == 100 }) {
		t.Error("a large heap may more than double")
	}
	runtime.KeepAlive(large)
	if !settlesAt(func(percent uint64) bool { return percent > 100 }) {
		t.Error("a small heap has no floor")
	}
}
