//go:build linux

package main

import (
	"fmt"
	"log"
	"math"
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
	retryingClients(b)
	traceRows(b)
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

// retryingClients overloads the queue, so that most calls of low are tried again, and tenants take turns.
func retryingClients(b *bench) {
	speed := func(more ...string) (float64, sample) {
		args := b.ours("queue", "sim", "--class", "high:1:60", "--class", "low:0:140", "--duration", "20000s")
		s := b.typical(append(args, more...)...)
		attempts, _, _ := answer[queueRun](s).totals()
		return attempts / s.cpu.Seconds(), s
	}
	without, _ := speed()
	with, s := speed("--retries", "3", "--backoff", "exp:100ms", "--patience", "300ms", "--by-tenant")
	row{
		job: "`queue sim` with retries and tenants", ours: fmt.Sprintf("%.1f million attempts a CPU second", with/1e6),
		memory: s.memory, peer: fmt.Sprintf("the same without, %.1f million", without/1e6),
		ratio: with / without, target: "0.5×", met: with >= without/2,
	}.print()
}
