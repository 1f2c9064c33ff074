//go:build linux

package main

import (
	"bufio"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// queueRun is the part of a queue command's answer that the rows use.
type queueRun struct {
	Classes map[string]struct {
		Arrived, Served, Left float64
		Wait                  struct{ Mean float64 } `json:"wait_ms"`
	}
}

func (r queueRun) totals() (arrived, left, meanWait float64) {
	var served float64
	for _, class := range r.Classes {
		arrived, served, left = arrived+class.Arrived, served+class.Served, left+class.Left
		meanWait += class.Served * class.Wait.Mean
	}
	return arrived, left, meanWait / served
}

func queueRows(b *bench) {
	againstSimPy(b)
	crowdedQueue(b)
	replayedLog(b, 1_000_000)
	replayedLog(b, 10_000_000)
}

func perCPUSecond(requests float64, s sample) (float64, string) {
	rate := requests / s.cpu.Seconds()
	return rate, fmt.Sprintf("%.1f million requests a CPU second", rate/1e6)
}

func againstSimPy(b *bench) {
	theirs := answer[struct {
		Requests float64
		Mean     float64 `json:"mean_ms"`
		CPU      float64 `json:"cpu_s"`
	}](b.typical(python, b.peer("simpy_queue.py"), "2000"))
	theirRate := theirs.Requests / theirs.CPU
	for _, duration := range []string{"50000s", "500000s"} {
		s := b.typical(b.ours("queue", "sim", "--class", "high:1:30", "--class", "low:0:40", "--service", "exp:10ms",
			"--policy", "paper", "--timeout", "0", "--capacity", "0", "--seed", "77", "--duration", duration)...)
		arrived, _, mean := answer[queueRun](s).totals()
		if math.Abs(mean/theirs.Mean-1) > 0.1 {
			log.Panicf("our mean wait is %v ms, SimPy's %v ms", mean, theirs.Mean)
		}
		rate, ours := perCPUSecond(arrived, s)
		row{
			job: fmt.Sprintf("`queue sim`, %.1f million requests", arrived/1e6), ours: ours, memory: s.memory,
			peer: "SimPy " + thousands(int(theirRate)), ratio: rate / theirRate, target: "3 million; 50× SimPy", met: rate >= 3e6 && rate >= 50*theirRate,
		}.print()
	}
}

func crowdedQueue(b *bench) {
	args := b.ours("queue", "sim", "--service", "exp:100us", "--timeout", "0", "--capacity", "1000000", "--seed", "77", "--duration", "500s")
	for class := range 100 {
		args = append(args, "--class", fmt.Sprintf("c%d:%.2f:200", class, float64(class)/100))
	}
	s := b.typical(args...)
	arrived, left, _ := answer[queueRun](s).totals()
	rate, ours := perCPUSecond(arrived, s)
	row{job: "`queue sim`, 100 classes, " + thousands(int(left)) + " waiting", ours: ours, memory: s.memory, target: "3 million", met: rate >= 3e6}.print()
}

func replayedLog(b *bench, lines int) {
	path := filepath.Join(b.dir, "access.log")
	file := must(os.Create(path))
	defer os.Remove(path)
	w, random, start := bufio.NewWriter(file), rand.New(rand.NewPCG(7, 7)), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for i := range lines {
		at := start.Add(time.Duration(i/90-random.IntN(3)) * time.Second) // a little out of order, as real logs are
		fmt.Fprintf(w, "198.18.%d.%d - - [%s] \"GET /item/%d HTTP/1.1\" 200 %d \"-\" \"bench\"\n",
			random.IntN(256), random.IntN(256), at.Format("02/Jan/2006:15:04:05 -0700"), random.IntN(1e5), random.IntN(1e4))
	}
	check(w.Flush())
	check(file.Close())
	s := b.once(b.ours("queue", "replay", path, "--service", "exp:10ms")...)
	row{job: "`queue replay`, a log of " + thousands(lines) + " lines", ours: short(s.wall), memory: s.memory}.print()
}
