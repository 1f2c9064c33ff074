//go:build linux

package main

import (
	"fmt"
	"log"
	"math"
	"time"
)

func electionRows(b *bench) {
	exactCentre(b)
	largeElection(b)
	ranking(b)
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
}

type election struct {
	Messages  float64 `json:"messages"`
	ElapsedMS float64 `json:"elapsed_ms"`
	Placement struct {
		BestMeanHops float64 `json:"best_mean_hops"`
	} `json:"placement"`
}

func exactCentre(b *bench) {
	type closeness struct {
		LeastMeanHops float64 `json:"least_mean_hops"`
		CPU           float64 `json:"cpu_s"`
	}
	b.once(python, b.peer("igraph_links.py"), "10000", "links.txt")
	ours := b.typical(b.ours("net", "elect", "links.txt")...)
	got, want := answer[election](ours), answer[closeness](b.typical(python, b.peer("igraph_closeness.py"), "links.txt"))
	if math.Abs(got.Placement.BestMeanHops-want.LeastMeanHops) > 1e-9 {
		log.Panicf("we found %+v, igraph %+v", got, want)
	}
	theirs := time.Duration(want.CPU * float64(time.Second))
	ratio := times(ours.cpu, theirs)
	row{
		job: "`net elect`, with the exact centre, 10,000 radio nodes", ours: short(ours.cpu) + " CPU", memory: ours.memory,
		peer: "igraph's `closeness` alone " + short(theirs) + " CPU", ratio: ratio, target: "5×", met: ratio >= 5,
	}.print()
}

func largeElection(b *bench) {
	ours, before := b.besideRelease("net", "elect", b.generate("radio", 100_000, ".csv"))
	ratio := times(ours.wall, before.wall)
	row{
		job: "`net elect`, with the hand-over, 100,000 radio nodes", memory: ours.memory,
		ours:  fmt.Sprintf("%s; %s CPU", short(ours.wall), short(ours.cpu)),
		peer:  fmt.Sprintf("`%s`, without it, %s; %s CPU; %d MB", release, short(before.wall), short(before.cpu), before.memory/1e6),
		ratio: ratio, target: "1×, in 1.2 times the memory", met: ratio >= 1 && float64(ours.memory) <= 1.2*float64(before.memory),
	}.print()
}

func ranking(b *bench) {
	for _, nodes := range []int{500, 10_000} {
		ours, before := b.besideRelease("net", "rank", b.generate("radio", nodes, ".csv"))
		ratio := times(ours.cpu, before.cpu)
		row{
			job:  fmt.Sprintf("`net rank`, with every kind of attack, %s radio nodes", thousands(nodes)),
			ours: short(ours.cpu) + " CPU", memory: ours.memory,
			peer: fmt.Sprintf("`%s`, with one, %s CPU", release, short(before.cpu)), ratio: ratio, target: "0.5×", met: ratio >= 0.5,
		}.print()
	}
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
