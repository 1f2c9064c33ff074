package topology

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// Group records that the node with the given id holds other nodes, as a box
// around them does. Unless a link ends at it, it is no node of the graph.
func (b *Builder) Group(id string) {
	b.groups = append(b.groups, id)
	b.Cleanup.PassedOver |= feature.Groups
}

// dropGroups removes the groups that have no link, and numbers the other nodes afresh.
func (b *Builder) dropGroups() {
	if len(b.groups) == 0 {
		return
	}
	gone := make([]bool, len(b.ids))
	for _, id := range b.groups {
		if i, ok := b.index.find(id); ok {
			gone[i] = true
		}
	}
	for _, l := range b.links {
		gone[l.a], gone[l.b] = false, false
	}
	if !slices.Contains(gone, true) {
		return
	}
	ids, described, number := b.ids, extended(b.described, len(b.ids)), make([]int32, len(b.ids))
	b.ids, b.described, b.index = nil, nil, index{}
	for i, id := range ids {
		if gone[i] {
			b.Cleanup.Groups++
			continue
		}
		number[i] = int32(len(b.ids))
		b.index.add(id, number[i])
		b.ids, b.described = append(b.ids, id), append(b.described, described[i])
	}
	for i, l := range b.links {
		b.links[i] = link{number[l.a], number[l.b]}
	}
	for i, l := range b.linkAttrs {
		b.linkAttrs[i].link = link{number[l.a], number[l.b]}
	}
}
