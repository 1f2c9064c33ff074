package format

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// forwardRefs serves a format in which every node is declared, but perhaps after its
// links. It holds the ids that only links have named so far, and the first line to do so.
type forwardRefs map[string]int

// linkEnd returns the number of the node that a link on the given line names.
func (a forwardRefs) linkEnd(b *topology.Builder, id string, line int) (int32, error) {
	if i, ok := b.Index(id); ok {
		return i, nil
	}
	a[id] = line
	return b.Ensure(id)
}

// first reports the earliest of the ids that no node turned out to have.
func (a forwardRefs) first() (line int, err error) {
	if len(a) == 0 {
		return 0, nil
	}
	first := slices.MinFunc(slices.Collect(maps.Keys(a)), func(x, y string) int {
		return cmp.Or(a[x]-a[y], cmp.Compare(x, y))
	})
	return a[first], unknownEndError(first)
}

// unknownEndError is the id of a node that a link names and its file does not list.
type unknownEndError string

func (id unknownEndError) Error() string {
	return fmt.Sprintf("a link ends at %q, which is not among the nodes", string(id))
}

func isUnknownEnd(err error) bool {
	_, is := errors.AsType[unknownEndError](err)
	return is
}

// dropLink records a link that has such an end, in a format that allows it.
func dropLink(b *topology.Builder, source, target string) {
	b.Cleanup.Dangling = append(b.Cleanup.Dangling, topology.DanglingLink{Source: source, Target: target})
}
