package topology

import "github.com/trustbench/trustbench/netsim/topology/internal/feature"

// Cleanup counts what it took to make a simple, undirected graph of a file.
type Cleanup struct {
	SelfLoops  int // links from a node to itself, dropped
	Duplicates int // further links between the same two nodes, merged
	Directed   int // links whose direction was dropped
	Groups     int // nodes that only held other nodes, dropped
	Titles     int // lines of a table taken for a title or a stray header
	IdleLines  int // comments and empty lines of a table
	// Dangling are the links of a live export that end at a node which it does not list, dropped.
	Dangling []DanglingLink
	// PassedOver is what else the file holds and a graph has no place for.
	PassedOver Feature
	// Recast is what the graph keeps, but could not write back in the form that the file has.
	Recast Feature
	// PossibleHeader quotes a first row of words that was read as a link, though
	// no other link touches either of its ends.
	PossibleHeader string
	// Spellings are two ids that were read as two nodes, though they may be one spelt in two ways.
	Spellings [2]string
}

// DanglingLink names the ends of a link as its file does.
type DanglingLink struct{ Source, Target string }

// Lost names everything that the file holds and its graph does not.
func (c Cleanup) Lost() []string {
	names := c.PassedOver.Names()
	count := func(name string, count int) {
		if count > 0 {
			names = append(names, name)
		}
	}
	count("self-loops", c.SelfLoops)
	count("parallel links", c.Duplicates)
	count("links to unlisted nodes", len(c.Dangling))
	count("directions", c.Directed)
	return names
}

// Feature is a set of things that some formats can hold and a [Graph] cannot, such as groups, ports and comments.
// Its Names method lists them.
type Feature = feature.Set
