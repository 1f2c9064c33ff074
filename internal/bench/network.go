//go:build linux

package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

func networkRows(b *bench) {
	analysis(b, 100_000, "3× igraph")
	analysis(b, 1_000_000, "")
	electionRows(b)
	panning(b, 10_000, 35*time.Millisecond)
	panning(b, 100_000, 60*time.Millisecond)
	readerRows(b)
	writerRows(b)
	generatorRows(b)
	trialRows(b)
	hardenRows(b)
}

// generate writes a topology unless it has before, and returns its path.
func (b *bench) generate(kind string, nodes int, extension string) string {
	name := filepath.Join(b.dir, fmt.Sprintf("%s-%d%s", kind, nodes, extension))
	if _, err := os.Stat(name); err == nil {
		return name
	}
	args := b.ours("net", "generate", kind, "--nodes", strconv.Itoa(nodes), "--seed", "77", "--out", name)
	if kind == "radio" {
		args = append(args, "--degree", "12")
	}
	b.once(args...)
	return name
}

func analysis(b *bench, nodes int, target string) {
	type figures struct {
		Links      int     `json:"links"`
		Clustering float64 `json:"average_clustering"`
		CPU        float64 `json:"cpu_s"`
	}
	b.once(python, b.peer("igraph_links.py"), strconv.Itoa(nodes), "links.txt")
	ours := b.typical(b.ours("net", "info", "links.txt", "--profile")...)
	if target == "" { // igraph takes minutes at this size
		row{job: fmt.Sprintf("`net info --profile`, %s nodes", thousands(nodes)), ours: short(ours.cpu) + " CPU", memory: ours.memory}.print()
		return
	}
	got, want := answer[figures](ours), answer[figures](b.typical(python, b.peer("igraph_profile.py"), "links.txt"))
	if got.Links != want.Links || math.Abs(got.Clustering-want.Clustering) > 1e-4 {
		log.Panicf("we found %+v, igraph %+v", got, want)
	}
	theirs := time.Duration(want.CPU * float64(time.Second))
	ratio := times(ours.cpu, theirs)
	row{
		job:  fmt.Sprintf("`net info --profile`, %s nodes, %s links", thousands(nodes), thousands(got.Links)),
		ours: short(ours.cpu) + " CPU", memory: ours.memory,
		peer: "igraph " + short(theirs) + " CPU", ratio: ratio, target: target, met: ratio >= 3,
	}.print()
}

func panning(b *bench, nodes int, target time.Duration) {
	type frames struct {
		CPU    time.Duration `json:"cpu_ns"`
		Memory int64         `json:"peak_bytes"`
	}
	got := answer[frames](b.once(filepath.Join(b.top, "scripts", "panning"), b.program(), b.generate("radio", nodes, ".graphml")))
	row{
		job: fmt.Sprintf("A frame of the real window while panning, %s nodes", thousands(nodes)), ours: short(got.CPU) + " CPU", memory: got.Memory,
		target: short(target), met: got.CPU <= target,
	}.print()
}
