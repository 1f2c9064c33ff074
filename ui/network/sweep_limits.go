package network

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/ui/widgets"
)

func checkRuns(text string) error {
	if n, err := widgets.ParseWhole(text); err != nil || n < 1 || n > netcmd.MostRuns {
		return fmt.Errorf("Give a whole number from 1 to %s.", view.Figure(netcmd.MostRuns))
	}
	return nil
}

func parseSizes(text string) (sizes []int, err error) {
	wrong := errors.New("Give numbers of nodes, such as 50, 100, 200.")
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",; ", r) }) {
		size, err := strconv.Atoi(word)
		if err != nil {
			return nil, wrong
		}
		sizes = append(sizes, size)
	}
	switch different := len(slices.Compact(slices.Sorted(slices.Values(sizes)))); {
	case different == 0:
		return nil, wrong
	case different > netcmd.MostSizes:
		return nil, fmt.Errorf("Give at most %d sizes.", netcmd.MostSizes)
	}
	return sizes, nil
}

// parseDegree reads a positive number, or nothing as 0.
func parseDegree(text string) (float64, error) {
	if strings.TrimSpace(text) == "" {
		return 0, nil
	}
	return widgets.ParsePositive(text)
}

func (s *sweep) checkSizes(text string) error {
	sizes, err := parseSizes(text)
	if err != nil {
		return err
	}
	return s.checkNetworks(sizes, 0)
}

func (s *sweep) checkDegree(text string) error {
	degree, err := parseDegree(text)
	if err != nil || s.nodes.Err() != nil { // wrong sizes have their own mark
		return err
	}
	sizes, _ := parseSizes(s.nodes.Text())
	return s.checkNetworks(sizes, degree)
}

// checkNetworks asks the generator whether it can make each size.
func (s *sweep) checkNetworks(sizes []int, degree float64) error {
	for _, nodes := range sizes {
		if err := (generate.Spec{Kind: generate.Kind(s.kind.Selected), Nodes: nodes, Degree: degree}).Check(); err != nil {
			return fmt.Errorf("This cannot be made: %w.", err)
		}
	}
	return nil
}
