//go:build linux

package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// A breach is a command whose input is past a limit.
type breach struct {
	line    string // its last word is the file
	content string
	size    int64 // if set, a hole makes the file this long
	message string
}

func breaches() []breach {
	const (
		nodes, links, depth = "limit of 1,000,000 nodes", "limit of 20,000,000 links", "limit of 100 levels"
		mib                 = 1 << 20
	)
	nested := func(start, level string) string { return start + strings.Repeat(level, 100_000) }
	return []breach{
		{line: "net generate ring --nodes 1000001 --force --out ring.csv", message: nodes},
		{line: "net generate grid --nodes 2000000000 --force --out grid.csv", message: nodes},
		{line: "net generate radio --nodes 1000000 --degree 41 --force --out radio.csv", message: links},
		{line: "net generate scale-free --nodes 100000 --degree 1000 --force --out hubs.csv", message: links},
		{line: "net sweep ring --nodes 10,1000001 --force --out sweep.csv", message: nodes},
		{line: "net info --radius 10 crowd.csv", content: "id,x,y\n" + numbered("%d,0,0\n", 6400), message: links},
		{line: "net info declared.net", content: "*Vertices 2000000000\n", message: nodes},
		{line: "net info product.dot", content: "graph { {" + numbered("a%d ", 4500) + "} -- {" + numbered("b%d ", 4500) + "} }\n", message: links},
		{line: "net info huge.csv", size: 1024*mib + 1, message: "1.0 GiB, the limit for a topology"},
		{line: "net info deep.graphml", content: nested("<graphml>", "<graph><node id='a'>"), message: depth},
		{line: "net info deep.gexf", content: nested("<gexf><graph>", "<nodes><node id='a'>"), message: depth},
		{line: "net info deep.json", content: `{"nodes":[{"id":"a","more":` + strings.Repeat("[", 101) + strings.Repeat("]", 101) + "}]}", message: depth},
		{line: "net info deeper.json", content: nested(`{"nodes":[{"id":"a","more":`, "["), message: depth},
		{line: "net info deep.dot", content: nested("graph ", "{"), message: depth},
		{line: "net info deep.gml", content: nested("graph [ ", "a [ "), message: depth},
		{line: "net elect --transport tcp star.csv", content: "source,target\n" + numbered("hub,%d\n", 1000), message: "at most 1000 nodes"},
		{line: "scenario run huge.toml", size: 4096 * mib, message: "1.0 MiB, the limit for a scenario"},
		{line: "queue replay trace.csv --service fixed:10ms --rules rules.toml", size: 4096 * mib, message: "1.0 MiB, the limit for a rules file"},
		{line: "dna verify trace.csv --sidecar huge.xml", size: 4096 * mib, message: "64 MiB, the limit for a sidecar"},
		{line: "http import huge.har", content: `{"log":{"entries":[`, size: 256*mib + 1, message: "256 MiB, the limit for a HAR file"},
	}
}

func numbered(layout string, count int) string {
	var text []byte
	for i := range count {
		text = fmt.Appendf(text, layout, i)
	}
	return string(text)
}

// Most of the memory is for the race detector. A reader that took in a whole
// file, or made room for a declared count, would still run out of it.
func TestSlowInputPastALimitIsRefusedByNameUnderACapOnMemoryAndTime(t *testing.T) {
	const kibibytes, cpuSeconds = 2 << 20, 10
	capped := fmt.Sprintf(`ulimit -d %d && ulimit -t %d && exec trustbench "$@"`, kibibytes, cpuSeconds)
	for _, b := range breaches() {
		args := strings.Fields(b.line)
		file := args[len(args)-1]
		t.Run(file, func(t *testing.T) {
			a := newArchive(t)
			a.write("trace.csv", "time,path\n0,/a\n1,/b\n")
			a.write(file, b.content)
			if b.size > 0 {
				a.must(os.Truncate(a.path(file), b.size))
			}
			cmd := a.process("sh", append([]string{"-c", capped, "sh"}, args...)...)
			_ = cmd.Run() // it must fail
			said := fmt.Sprint(cmd.Stderr)
			if cmd.ProcessState.ExitCode() != 2 || strings.Count(said, "\n") != 1 || !strings.Contains(said, b.message) {
				t.Errorf("%v: %.400s\nwant exit status 2 and one line with %q", cmd.ProcessState, said, b.message)
			}
		})
	}
}
