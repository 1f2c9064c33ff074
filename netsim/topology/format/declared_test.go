package format_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

func TestWholeAndBrokenNumbersShareOneKey(t *testing.T) {
	const script = `
import igraph, networkx as nx
print(igraph.Graph.Read_GraphML("a.graphml").es["metres"])
for g in nx.read_graphml("a.graphml"), nx.read_gexf("a.gexf"):
    print([metres for _, _, metres in g.edges(data="metres")])`
	g, dir := must(read("a.csv", "source,target,metres\np,q,4\nq,r,0.25\nr,s,7\n")), t.TempDir()
	for _, name := range []string{"a.graphml", "a.gexf"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(save(t, name, g)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	python := exec.Command(testenv.Python(t, "igraph, networkx"), "-c", script)
	python.Dir = dir
	if got, err := python.CombinedOutput(); string(got) != strings.Repeat("[4.0, 0.25, 7.0]\n", 3) {
		t.Errorf("%v: %s", err, got)
	}
}

func TestTooManyDefaultsAreRefusedBeforeTheyAreFilledIn(t *testing.T) {
	repeat := func(count int, pattern string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, pattern, i)
		}
		return text.String()
	}
	nodes := repeat(20_000, `<node id="n%d"/>`)
	for name, text := range map[string]string{
		"a.graphml": "<graphml>" + repeat(5000, `<key id="k%[1]d" for="node" attr.name="k%[1]d"><default>1</default></key>`) +
			"<graph>" + nodes + "</graph></graphml>",
		"a.gexf": `<gexf><graph><attributes class="node">` + repeat(5000, `<attribute id="%[1]d" title="k%[1]d"><default>1</default></attribute>`) +
			"</attributes><nodes>" + nodes + "</nodes></graph></gexf>",
		"a.dot": "graph { node [" + repeat(5000, "k%d=1 ") + "] " + repeat(20_000, "n%d; ") + "}",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(name, text)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "over the limit") || used > 100<<20 {
			t.Errorf("%s: %v, after %d MiB", name, err, used>>20)
		}
	}
}

func TestAFileThatEndsInsideAQuoteIsRefused(t *testing.T) {
	for name, text := range map[string]string{
		"a.net": "*Vertices 3\n1 \"gate\"\n2 \"ba", "a.gml": `graph [ node [ id 1 label "ba`,
		"a.dot": `graph { gate -- "ba`, "a.csv": "source,target\ngate,well\nwell,\"ba",
	} {
		if g, err := read(name, text); err == nil {
			t.Errorf("%s is read as\n%s", name, listing(g))
		}
	}
}
