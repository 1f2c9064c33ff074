package assets

import (
	"bytes"
	"embed"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

//go:embed samples
var samples embed.FS

const sampleExtension = ".json"

// Samples returns the names of the sample topologies, in alphabetical order.
func Samples() []string {
	entries, _ := samples.ReadDir("samples") // it is embedded, so it is there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), sampleExtension)
	}
	return names
}

// Sample returns the sample topology with the given name. Every node is placed.
func Sample(name string) (*topology.Graph, error) {
	file := "samples/" + name + sampleExtension
	content, err := samples.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("there is no sample %q: choose from %s", name, strings.Join(Samples(), ", "))
	}
	return format.Read(file, bytes.NewReader(content))
}
