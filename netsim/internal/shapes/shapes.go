// Package shapes makes graphs of known form for the tests of the network lab.
package shapes

import (
	"errors"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// Of returns n nodes, with ids from "0", joined by whatever links adds. It
// panics if that is past a limit.
func Of(n int, links func(link func(a, b int))) *topology.Graph {
	var builder topology.Builder
	for i := range n {
		if _, err := builder.Ensure(strconv.Itoa(i)); err != nil {
			panic(err)
		}
	}
	links(func(a, b int) {
		if err := builder.AddLink(int32(a), int32(b)); err != nil {
			panic(err)
		}
	})
	return builder.Graph()
}

// Groups builds a graph from groups of ids, such as "a b c", each fully linked.
func Groups(groups ...string) *topology.Graph {
	var builder topology.Builder
	for _, group := range groups {
		var members []int32
		for id := range strings.FieldsSeq(group) {
			node, err := builder.Ensure(id)
			for _, other := range members {
				err = errors.Join(err, builder.AddLink(node, other))
			}
			if err != nil {
				panic(err)
			}
			members = append(members, node)
		}
	}
	return builder.Graph()
}

// Ring returns a cycle of n nodes.
func Ring(n int) *topology.Graph {
	return Of(n, func(link func(a, b int)) {
		for i := range n {
			link(i, (i+1)%n)
		}
	})
}

// Star returns n nodes, of which the first is linked to all the others.
func Star(n int) *topology.Graph {
	return Of(n, func(link func(a, b int)) {
		for i := 1; i < n; i++ {
			link(0, i)
		}
	})
}

// Clique returns n nodes that are all linked.
func Clique(n int) *topology.Graph {
	return Of(n, func(link func(a, b int)) {
		for i := range n {
			for j := range i {
				link(i, j)
			}
		}
	})
}

// Grid returns a lattice, numbered row by row.
func Grid(rows, columns int) *topology.Graph {
	return Of(rows*columns, func(link func(a, b int)) {
		for i := range rows * columns {
			if i%columns > 0 {
				link(i-1, i)
			}
			if i >= columns {
				link(i-columns, i)
			}
		}
	})
}

// Generated returns the network that spec describes. It panics if there is none.
func Generated(spec generate.Spec) *topology.Graph {
	g, err := spec.Graph()
	if err != nil {
		panic(err)
	}
	return g
}

// Field returns n radio nodes with a mean degree of 12.
func Field(n int) *topology.Graph {
	return Generated(generate.Spec{Kind: generate.Radio, Nodes: n, Degree: 12})
}

// Random draws a graph of up to 30 nodes, which is often disconnected.
func Random(t *rapid.T) *topology.Graph {
	n := rapid.IntRange(1, 30).Draw(t, "nodes")
	return Of(n, func(link func(a, b int)) {
		for range rapid.IntRange(0, 3*n).Draw(t, "links") {
			link(rapid.IntRange(0, n-1).Draw(t, "a"), rapid.IntRange(0, n-1).Draw(t, "b"))
		}
	})
}
