package metrics

import "github.com/trustbench/trustbench/netsim/topology"

// A Visit is what a depth-first search finds out about one node, by Hopcroft and Tarjan's method.
// The node's subtree is the Size visits that begin with its own.
type Visit struct {
	Node   int32
	Parent int32 // the node that the search came from, or [NoParent]
	Size   int32
	// HangsByNode says that every path out of the subtree passes the parent,
	// and HangsByLink that every such path takes the link to the parent.
	HangsByNode, HangsByLink bool
}

// NoParent is the parent of the node at which the search of a component starts.
const NoParent = -1

// DepthFirst searches every component, and returns the nodes in the order that it reaches them.
// A component's search starts at the first of roots that is in it, or else at its first node.
func DepthFirst(g *topology.Graph, roots ...int32) []Visit {
	s := depthFirst{graph: g, visits: make([]Visit, 0, g.Len()), entered: make([]int32, g.Len())}
	for _, root := range roots {
		s.explore(root)
	}
	for root := range int32(g.Len()) {
		s.explore(root)
	}
	return s.visits
}

// depthFirst keeps its own stack, since a path can be a million nodes deep.
type depthFirst struct {
	graph   *topology.Graph
	visits  []Visit
	entered []int32 // by node, its place in visits counted from 1
	stack   []openVisit
}

type openVisit struct {
	entered int32
	low     int32 // the earliest entry that a link from the subtree leads to, but for the link to the parent
	unseen  []int32
}

func (s *depthFirst) explore(root int32) {
	if s.entered[root] == 0 {
		s.enter(root, NoParent)
	}
	for len(s.stack) > 0 {
		top := &s.stack[len(s.stack)-1]
		if len(top.unseen) == 0 {
			s.leave()
			continue
		}
		v, next := s.visits[top.entered-1], top.unseen[0]
		top.unseen = top.unseen[1:]
		if s.entered[next] == 0 {
			s.enter(next, v.Node)
		} else if next != v.Parent {
			top.low = min(top.low, s.entered[next])
		}
	}
}

func (s *depthFirst) enter(node, parent int32) {
	s.visits = append(s.visits, Visit{Node: node, Parent: parent})
	now := int32(len(s.visits))
	s.entered[node] = now
	s.stack = append(s.stack, openVisit{entered: now, low: now, unseen: s.graph.Neighbours(node)})
}

func (s *depthFirst) leave() {
	left := s.stack[len(s.stack)-1]
	s.stack = s.stack[:len(s.stack)-1]
	v := &s.visits[left.entered-1]
	v.Size = int32(len(s.visits)) - left.entered + 1
	if v.Parent != NoParent {
		parent := &s.stack[len(s.stack)-1]
		parent.low = min(parent.low, left.low)
		v.HangsByNode, v.HangsByLink = left.low >= parent.entered, left.low > parent.entered
	}
}
