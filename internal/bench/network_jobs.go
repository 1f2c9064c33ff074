//go:build linux

package main

import (
	"fmt"
	"log"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// netJob times a net command that has no peer, on so many nodes and on a tenth
// of them. prepare makes its input, and returns its arguments.
func (b *bench) netJob(name string, nodes int, prepare func(nodes int) []string) {
	measure := func(nodes int) sample { return b.typical(b.ours(append([]string{"net"}, prepare(nodes)...)...)...) }
	tenth, whole := measure(nodes/10), measure(nodes)
	row{
		job:  fmt.Sprintf("%s, %s nodes", name, thousands(nodes)),
		ours: fmt.Sprintf("%s CPU; %s for a tenth", short(whole.cpu), short(tenth.cpu)), memory: whole.memory,
	}.print()
}

// netCommand prepares a command on a generated network.
func (b *bench) netCommand(verb, kind, extension string, flags ...string) func(int) []string {
	return func(nodes int) []string { return append([]string{verb, b.generate(kind, nodes, extension)}, flags...) }
}

func readerRows(b *bench) {
	const nodes = 100_000
	graphML := b.generate("radio", nodes, ".graphml")
	for _, extension := range []string{".graphml", ".gexf", ".dot"} { // igraph reads only the first
		readerAgainstIgraph(b, b.generate("radio", nodes, extension), graphML)
	}
	b.once(python, b.peer("igraph_links.py"), strconv.Itoa(nodes), "foreign.gml")
	readerAgainstIgraph(b, "foreign.gml", "foreign.gml")

	for _, extension := range []string{".json", ".csv"} {
		b.netJob("`net info` of `"+extension+"`", 100_000, b.netCommand("info", "radio", extension))
	}
	for _, foreign := range []struct {
		name, extension string
		flags           []string
	}{
		{"`.net`", ".net", nil}, {"links with weights", ".edges", nil},
		{"positions, with `--radius`", ".tsv", []string{"--radius", "2"}},
	} {
		b.netJob("`net info` of "+foreign.name, 100_000, func(nodes int) []string {
			b.once(python, b.peer("igraph_links.py"), strconv.Itoa(nodes), "foreign"+foreign.extension)
			return append([]string{"info", "foreign" + foreign.extension}, foreign.flags...)
		})
	}
}

// readerAgainstIgraph times all of net info against igraph's reading alone, of two files with the same network.
func readerAgainstIgraph(b *bench, ourFile, theirFile string) {
	type figures struct {
		Nodes int     `json:"nodes"`
		Links int     `json:"links"`
		CPU   float64 `json:"cpu_s"`
	}
	ours := b.typical(b.ours("net", "info", ourFile)...)
	got, want := answer[figures](ours), answer[figures](b.typical(python, b.peer("igraph_read.py"), theirFile))
	if got.Nodes != want.Nodes || got.Links != want.Links {
		log.Panicf("we found %+v, igraph %+v", got, want)
	}
	theirs := time.Duration(want.CPU * float64(time.Second))
	ratio := times(ours.cpu, theirs)
	row{
		job:  fmt.Sprintf("`net info` of `%s`, %s nodes", filepath.Ext(ourFile), thousands(got.Nodes)),
		ours: short(ours.cpu) + " CPU", memory: ours.memory,
		peer:  fmt.Sprintf("igraph's reader of `%s` %s CPU", filepath.Ext(theirFile), short(theirs)),
		ratio: ratio, target: "2× igraph", met: ratio >= 2,
	}.print()
}

// writerRows include reading the input, and finding what the format leaves out.
func writerRows(b *bench) {
	convert := func(kind, input, output string) func(int) []string {
		return b.netCommand("convert", kind, input, "--force", "--out", "out"+output)
	}
	for _, extension := range []string{".graphml", ".gexf", ".dot", ".json", ".csv", ".svg", ".png"} {
		b.netJob("`net convert` from `.json` to `"+extension+"`", 100_000, convert("radio", ".json", extension))
	}
	b.netJob("Layout of a radio network, from `.csv` to `.svg`", 100_000, convert("radio", ".csv", ".svg"))
	b.netJob("Layout of a scale-free network, from `.csv` to `.svg`", 100_000, convert("scale-free", ".csv", ".svg"))
	b.netJob("Layout of a scale-free network, from `.csv` to `.png`", 100_000, convert("scale-free", ".csv", ".png"))
}

func generatorRows(b *bench) {
	for kind := range strings.FieldsSeq("rooms chain radio grid ring tree small-world scale-free") {
		b.netJob("`net generate "+kind+"`", 100_000, func(nodes int) []string {
			return []string{"generate", kind, "--nodes", strconv.Itoa(nodes), "--force", "--out", "out.graphml"}
		})
	}
}

// trialRows include the elections that the tab's Compare holds, one under each set of rules.
func trialRows(b *bench) {
	elect := func(flags ...string) func(int) []string { return b.netCommand("elect", "radio", ".csv", flags...) }
	for _, rules := range []string{"unchecked", "paper", "hardened"} {
		b.netJob("`net elect --rules "+rules+"`", 10_000, elect("--rules", rules))
	}
	var everyAttack []string
	const kinds = "false-role invent-neighbours inflate alter phantom equivocate stall late drop crash hide-links censor hold-back lure"
	for i, kind := range strings.Fields(kinds) {
		everyAttack = append(everyAttack, "--attack", fmt.Sprintf("n%d=%s", i+1, kind))
	}
	b.netJob("`net elect`, with an attacker of each kind", 10_000, elect(everyAttack...))
	b.netJob("`net elect --rules paper`, stalled until it is given up", 10_000, elect("--rules", "paper", "--attack", "n1=stall"))
	b.netJob("`net sweep rooms`, 10 runs", 10_000, func(nodes int) []string { return []string{"sweep", "rooms", "--nodes", strconv.Itoa(nodes)} })
}
