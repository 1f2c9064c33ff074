package format

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// dotChain is groups of nodes in a row. Group i is nodes[bounds[i]:bounds[i+1]].
type dotChain struct {
	nodes  []int32
	bounds []int
}

func (c *dotChain) groups() int { return len(c.bounds) - 1 }

func (c *dotChain) group(i int) []int32 { return c.nodes[c.bounds[i]:c.bounds[i+1]] }

// links counts the links from each node to all of the next group.
func (c *dotChain) links() (count int) {
	for i := 1; i < c.groups(); i++ {
		count += len(c.group(i-1)) * len(c.group(i))
	}
	return count
}

func (c *dotChain) addTo(b *topology.Builder, as attrs) error {
	for i := 1; i < c.groups(); i++ {
		for _, from := range c.group(i - 1) {
			for _, to := range c.group(i) {
				if err := b.AddLink(from, to, as...); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// clone returns a chain that outlives the reader's scratch space.
func (c *dotChain) clone() dotChain {
	first, bounds := c.bounds[0], slices.Clone(c.bounds)
	for i := range bounds {
		bounds[i] -= first
	}
	return dotChain{slices.Clone(c.nodes[first:]), bounds}
}
