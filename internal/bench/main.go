//go:build linux

// Bench times Trustbench and its peers in one run on the same input, and prints
// a Markdown table. It is a module of its own, so that the peers stay out of the
// product's go.mod. Run it with `make bench`; ONLY=net picks one group of rows.
// The soak takes ten minutes, and runs only when it is picked.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

// group is the rows of one subject.
type group struct {
	name string
	run  func(*bench)
	long bool // too long to run unless it is named
}

func groups() []group {
	return []group{
		{name: "net", run: networkRows},
		{name: "dna", run: fileRows},
		{name: "http", run: requestRows},
		{name: "queue", run: queueRows},
		{name: "stage", run: stageRows},
		{name: "gateway", run: gatewayRows},
		{name: "predict", run: predictionRows},
		{name: "workspace", run: workspaceRows},
		{name: "start", run: startRows},
		{name: "soak", run: soakRows, long: true},
	}
}

func stageRows(b *bench) {
	play := b.framePlayer()
	empty := play().Frame
	electionStageRows(b, play, empty)
	fileStageRows(play, empty)
	requestStageRows(play, empty)
	queueStageRows(play, empty)
}

func main() {
	log.SetFlags(0)
	top := flag.String("top", "../..", "the checkout, with bin/trustbench built")
	only := flag.String("only", "", "run only the groups in this comma-separated list")
	runs := flag.Int("runs", 5, "how often each command is timed")
	flag.Parse()

	b := &bench{top: must(filepath.Abs(*top)), dir: must(os.MkdirTemp("", "trustbench-bench-")), runs: *runs}
	defer os.RemoveAll(b.dir)
	fmt.Println("| Job | Trustbench | Peak memory | Peer | Ratio | Target | Met |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- |")
	for _, g := range groups() {
		if *only == "" && !g.long || strings.Contains(","+*only+",", ","+g.name+",") {
			g.run(b)
		}
	}
}

// must ends the run on an error, since a figure without its job is worth nothing.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
