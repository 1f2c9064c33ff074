//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/harden"
)

func hardenRows(b *bench) {
	hardenPowerGrid(b)
	for _, c := range []struct {
		name, kind, extension string
		flags                 []string
	}{
		{"a tree without positions", "tree", ".csv", nil},
		{"a tree with positions", "tree", ".json", nil},
		{"rooms with positions, `--by length`", "rooms", ".json", []string{"--by", "length"}},
		{"rooms with positions, `--links 10`", "rooms", ".json", []string{"--links", "10"}},
	} {
		measure := func(nodes int) sample {
			return b.typical(append(b.ours("net", "harden", b.generate(c.kind, nodes, c.extension)), c.flags...)...)
		}
		tenth, whole := measure(10_000), measure(100_000)
		row{
			job: "`net harden`, 100,000 nodes in " + c.name, memory: whole.memory,
			ours:   fmt.Sprintf("%s CPU; %s for a tenth", short(whole.cpu), short(tenth.cpu)),
			target: "at most 15 times the tenth", met: whole.cpu <= 15*tenth.cpu,
		}.print()
	}
}

// hardenPowerGrid times the commands, and then the algorithms. NetworkX has the easier job: it guards links, not nodes.
func hardenPowerGrid(b *bench) {
	const job = "`net harden power.gml`"
	corpus := os.Getenv("TRUSTBENCH_CORPUS")
	if corpus == "" {
		row{job: job, ours: "not run: set `TRUSTBENCH_CORPUS`"}.print()
		return
	}
	file := must(filepath.Abs(filepath.Join(corpus, "topologies", "power.gml")))
	ours := b.typical(b.ours("net", "harden", file)...)
	if left := answer[struct {
		CutVertices int `json:"cut_vertices_after"`
	}](ours); left.CutVertices > 0 {
		log.Panicf("net harden left %d cut vertices", left.CutVertices)
	}
	theirs := b.typical(filepath.Join(b.top, "bin", "python", "bin", "python3"), b.peer("networkx_augment.py"), file)
	ratio := times(ours.cpu, theirs.cpu)
	row{
		job: job + ", whole commands", ours: short(ours.cpu) + " CPU", memory: ours.memory,
		peer: "NetworkX " + short(theirs.cpu) + " CPU", ratio: ratio, target: "10× NetworkX", met: ratio >= 10,
	}.print()

	g := must(format.Read(file, bytes.NewReader(must(os.ReadFile(file)))))
	propose := b.median(func() sample {
		start := time.Now()
		must(harden.Propose(context.Background(), g, harden.Options{}))
		return sample{wall: time.Since(start)}
	}).wall
	augment := answer[struct {
		CPU time.Duration `json:"cpu_ns"`
	}](theirs).CPU
	ratio = times(propose, augment)
	row{
		job: "`harden.Propose` alone, on the same", ours: short(propose),
		peer: "`k_edge_augmentation` alone " + short(augment), ratio: ratio, target: "10× NetworkX", met: ratio >= 10,
	}.print()
}
