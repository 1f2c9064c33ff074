package metrics

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// matrix is a component's adjacency matrix, laid out to be multiplied many times.
// Its rows come in bands that are summed side by side. Nodes of one degree lie
// together, so that a band needs little padding and the processor can predict its end.
type matrix struct {
	nodes   []int32         // by row, each node's number in the component
	widths  []int32         // by band
	columns [][height]int32 // band after band, padded with the spare entry of a vector
}

const (
	height = 4 // rows in a band
	// block is how many rows are sorted by degree, a power of two. Sorting all would scatter
	// neighbours, which the component's own order keeps together in the cache.
	block = 256 * height
)

func newMatrix(part *topology.Part) matrix {
	m, rowOf := matrix{nodes: make([]int32, part.Len())}, make([]int32, part.Len())
	keys := make([]int, 0, min(block, part.Len()))
	for first := 0; first < part.Len(); first += block {
		keys = keys[:0]
		for i := first; i < min(first+block, part.Len()); i++ {
			keys = append(keys, -part.Degree(int32(i))*block+i-first) // plain numbers sort fastest
		}
		slices.Sort(keys)
		for k, key := range keys {
			m.nodes[first+k] = int32(first + key&(block-1))
		}
	}
	total := 0
	for row, node := range m.nodes {
		if rowOf[node] = int32(row); row%height == 0 {
			m.widths, total = append(m.widths, int32(part.Degree(node))), total+part.Degree(node)
		}
	}
	spare := int32(part.Len())
	m.columns = slices.Repeat([][height]int32{{spare, spare, spare, spare}}, total)
	columns := m.columns
	for band := range slices.Chunk(m.nodes, height) {
		for row, node := range band {
			for column, neighbour := range part.Neighbours(node) {
				columns[column][row] = rowOf[neighbour]
			}
		}
		columns = columns[part.Degree(band[0]):]
	}
	return m
}

// vector returns a zero for each row, and after them spare ones that stay zero.
func (m matrix) vector() []float64 { return make([]float64, len(m.nodes)+height) }

// multiply sets y to scale·y + Ax.
func (m matrix) multiply(y []float64, scale float64, x []float64) {
	columns := m.columns
	for _, width := range m.widths {
		s0, s1, s2, s3 := scale*y[0], scale*y[1], scale*y[2], scale*y[3]
		band := columns[:width]
		for k := range band {
			c := &band[k]
			s0, s1, s2, s3 = s0+x[c[0]], s1+x[c[1]], s2+x[c[2]], s3+x[c[3]]
		}
		y[0], y[1], y[2], y[3] = s0, s1, s2, s3
		y, columns = y[height:], columns[width:]
	}
}
