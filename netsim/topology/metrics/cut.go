package metrics

import "github.com/trustbench/trustbench/netsim/topology"

// CutOff returns, for each node, how many others its loss would strand: those
// of its component that are then outside the largest piece. The count is
// positive exactly at the cut vertices. It takes one depth-first search, by
// Hopcroft and Tarjan's method.
func CutOff(g *topology.Graph) []int {
	s := cutSearch{graph: g, visits: make([]visit, g.Len())}
	cutOff := make([]int, g.Len())
	for root := range int32(g.Len()) {
		if s.visits[root].entered != 0 {
			continue
		}
		component := s.explore(root)
		others := int32(len(component) - 1)
		for _, i := range component {
			v := s.visits[i]
			cutOff[i] = int(others - max(v.largest, others-v.severed))
		}
	}
	return cutOff
}

// visit is what the search knows of a node and the subtree below it.
type visit struct {
	entered int32 // when the search reached it, from 1
	low     int32 // the earliest entry that a link from the subtree leads to
	next    int32 // how many of its neighbours have been looked at
	severed int32 // the nodes of the subtrees that hang by this node alone
	largest int32 // those of the largest such subtree
}

// cutSearch keeps its own stack, since a path can be a million nodes deep.
type cutSearch struct {
	graph          *topology.Graph
	visits         []visit
	stack, reached []int32
}

// explore searches root's component, and returns its nodes.
func (s *cutSearch) explore(root int32) []int32 {
	s.reached = s.reached[:0]
	s.enter(root)
	for len(s.stack) > 0 {
		i := s.stack[len(s.stack)-1]
		v, neighbours := &s.visits[i], s.graph.Neighbours(i)
		if int(v.next) == len(neighbours) {
			s.leave(v)
			continue
		}
		j := neighbours[v.next]
		v.next++
		if entered := s.visits[j].entered; entered == 0 {
			s.enter(j)
		} else {
			v.low = min(v.low, entered)
		}
	}
	return s.reached
}

func (s *cutSearch) enter(i int32) {
	s.stack, s.reached = append(s.stack, i), append(s.reached, i)
	now := int32(len(s.reached))
	s.visits[i] = visit{entered: now, low: now}
}

func (s *cutSearch) leave(v *visit) {
	s.stack = s.stack[:len(s.stack)-1]
	if len(s.stack) == 0 {
		return
	}
	parent := &s.visits[s.stack[len(s.stack)-1]]
	parent.low = min(parent.low, v.low)
	if v.low >= parent.entered {
		subtree := int32(len(s.reached)) - v.entered + 1
		parent.severed += subtree
		parent.largest = max(parent.largest, subtree)
	}
}
