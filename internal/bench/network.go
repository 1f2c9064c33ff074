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
	simulatedElection(b)
	for _, extreme := range []struct{ name, script string }{
		{"star of 100,000", `for (i = 1; i < 1e5; i++) print 0, i`},
		{"ring of 100,000", `for (i = 0; i < 1e5; i++) print i, (i + 1) % 1e5`},
		{"grid of 100,000", `for (i = 0; i < 1e5; i++) { if (i % 400) print i - 1, i; if (i >= 400) print i - 400, i }`},
		{"clique of 1,000", `for (i = 0; i < 1000; i++) for (j = 0; j < i; j++) print i, j`},
	} {
		b.once("sh", "-c", `awk "BEGIN { $0 }" >extreme.txt`, extreme.script)
		s := b.once(b.ours("net", "elect", "extreme.txt")...)
		row{job: "`net elect`, " + extreme.name, ours: short(s.wall), memory: s.memory, target: "seconds", met: s.wall < 10*time.Second}.print()
	}
	socketElection(b, 100, 1500*time.Millisecond, 4572*time.Millisecond)
	socketElection(b, 200, 2600*time.Millisecond, 7938*time.Millisecond)
	panning(b, 10_000, 35*time.Millisecond)
	panning(b, 100_000, 60*time.Millisecond)
	stageRows(b)
	readerRows(b)
	writerRows(b)
	generatorRows(b)
	trialRows(b)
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

type election struct {
	Messages  float64 `json:"messages"`
	ElapsedMS float64 `json:"elapsed_ms"`
}

func simulatedElection(b *bench) {
	s := b.typical(b.ours("net", "elect", b.generate("radio", 100_000, ".csv"))...)
	rate := answer[election](s).Messages / s.wall.Seconds() / 1e6
	row{
		job: "`net elect`, hardened, 100,000 radio nodes", ours: fmt.Sprintf("%s; %.1f million deliveries a second", short(s.wall), rate), memory: s.memory,
		peer: "JBotSim 2.7 million (stated, not run)", ratio: rate / 2.7,
		target: "6 million; 5 s; 500 MB", met: rate >= 6 && s.wall <= 5*time.Second && s.memory <= 500e6,
	}.print()
}

func socketElection(b *bench, nodes int, target, paper time.Duration) {
	args := b.ours("net", "elect", b.generate("rooms", nodes, ".graphml"), "--transport", "tcp")
	s := b.median(func() sample {
		s := b.once(args...)
		s.wall = time.Duration(answer[election](s).ElapsedMS * float64(time.Millisecond))
		return s
	})
	row{
		job: fmt.Sprintf("`net elect --transport tcp`, %d nodes in rooms", nodes), ours: short(s.wall), memory: s.memory,
		peer: "the paper " + short(paper) + " (on its own machine)", ratio: times(s.wall, paper), target: short(target), met: s.wall <= target,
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
