package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// pair reads a line of *Edges or *Arcs: two vertices, then optionally a weight
// and parameters. The number of a relation and a colon may come first.
func (r *pajekReader) pair(words []string) error {
	as := slices.Clone(r.relation)
	if relation, ok := strings.CutSuffix(words[0], ":"); ok {
		as, words = attrs{{Name: "relation", Value: relation}}, words[1:]
	}
	if len(words) < 2 {
		return errors.New("a link needs two vertices")
	}
	as, rest := leadingNumbers(as, words[2:], "weight")
	return r.linkNumbers(words[0], words[1], withParameters(as, rest))
}

// list reads a vertex and its neighbours. A minus marks a negative tie.
func (r *pajekReader) list(words []string) error {
	if _, err := r.number(words[0]); err != nil {
		return err
	}
	for _, word := range words[1:] {
		as := r.relation
		neighbour, negative := strings.CutPrefix(word, "-")
		if negative {
			as = append(slices.Clip(as), realAttr("weight", -1))
		}
		if err := r.linkNumbers(words[0], neighbour, as); err != nil {
			return err
		}
	}
	return nil
}

// matrixSize allows for a two-mode network, whose matrix has a row for each
// vertex of the first kind and a column for each of the second.
func (r *pajekReader) matrixSize() (rows, columns int) {
	if r.firstMode > 0 {
		return r.firstMode, len(r.nodes) - r.firstMode
	}
	return len(r.nodes), len(r.nodes)
}

// cells reads a line of *Matrix, whose rows may run over several.
func (r *pajekReader) cells(words []string) error {
	rows, columns := r.matrixSize()
	for _, word := range words {
		weight, ok := parseReal(word)
		if !ok {
			return fmt.Errorf("the matrix has %.40q in place of a number", word)
		}
		if r.cellsLeft == 0 {
			return fmt.Errorf("the matrix has more than %d rows of %d numbers", rows, columns)
		}
		cell := rows*columns - r.cellsLeft
		if r.cellsLeft--; weight == 0 {
			continue
		}
		as := append(slices.Clip(r.relation), realAttr("weight", weight))
		if err := r.link(int32(cell/columns), int32(r.firstMode+cell%columns), as); err != nil {
			return err
		}
	}
	return nil
}

func (r *pajekReader) linkNumbers(source, target string, as []topology.Attr) error {
	from, err := r.number(source)
	if err != nil {
		return err
	}
	to, err := r.number(target)
	if err != nil {
		return err
	}
	return r.link(from, to, as)
}

func (r *pajekReader) link(from, to int32, as []topology.Attr) error {
	if r.directed {
		r.builder.Cleanup.Directed++
	}
	return r.builder.AddLink(from, to, as...)
}
