package centre

import (
	"slices"
	"sync"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Referee works out from a whole network what each component elects when nobody lies.
// It checks elections, and decides none. It is safe for concurrent use.
type Referee struct {
	graph    *topology.Graph
	settings election.Settings
	profiles []election.Profile

	mu      sync.Mutex
	scratch []int32
	rulings map[election.NodeID]*Ruling // by the component's least member
}

// Ruling is the right outcome in one component.
type Ruling struct {
	Officer, Leader election.NodeID // either may be election.Nobody
	// Tied lists the nodes that lose to the leader only by lot, in ascending order.
	Tied []election.NodeID

	seen *Map // the component as its officer sees it; where nobody hands over, nil until Map
}

// NewReferee takes the profiles of g under the weights of the settings.
func NewReferee(g *topology.Graph, s election.Settings, profiles []election.Profile) *Referee {
	return &Referee{
		graph: g, settings: s, profiles: profiles, scratch: make([]int32, g.Len()),
		rulings: map[election.NodeID]*Ruling{},
	}
}

// Rule returns the ruling on a component.
func (r *Referee) Rule(members []election.NodeID) *Ruling {
	least := slices.Min(members)
	r.mu.Lock()
	defer r.mu.Unlock()
	if ruling := r.rulings[least]; ruling != nil {
		return ruling
	}
	officer := r.settings.Winner(r.profiles, members)
	ruling, contenders := &Ruling{Officer: officer, Leader: officer}, members
	r.rulings[least] = ruling
	if officer == election.Nobody {
		return ruling
	}
	if r.settings.Rules == election.Hardened {
		ruling.seen = r.explore(officer, members)
		contenders = ruling.seen.Best(r.settings, r.rate)
		ruling.Leader = r.settings.Winner(r.profiles, contenders)
	}
	leader := &r.profiles[ruling.Leader]
	for _, id := range contenders {
		p := &r.profiles[id]
		if p != leader && p.Score == leader.Score && p.Eligible == leader.Eligible && r.settings.MayStand(p.Figures) {
			ruling.Tied = append(ruling.Tied, id)
		}
	}
	slices.Sort(ruling.Tied)
	return ruling
}

// Map returns the map of a component, under any rules.
func (r *Referee) Map(members []election.NodeID) *Map {
	ruling := r.Rule(members)
	r.mu.Lock()
	defer r.mu.Unlock()
	if ruling.seen == nil {
		ruling.seen = r.explore(members[0], members)
	}
	return ruling.seen
}

func (r *Referee) explore(root election.NodeID, members []election.NodeID) *Map {
	ends := 0
	for _, id := range members {
		ends += r.graph.Degree(id)
	}
	return NewMap(topology.Explore(root, r.graph.Neighbours, ends/2, r.scratch))
}

// Leader returns the rightful leader of a component, or election.Nobody.
func (r *Referee) Leader(members []election.NodeID) election.NodeID { return r.Rule(members).Leader }

// Outscored reports whether an officer would find a better node than one of a component's members, by more
// than being ineligible costs. Under rules with no hand-over it tells whether ratings make up for a place.
func (r *Referee) Outscored(members []election.NodeID, member election.NodeID) bool {
	anyDegree := r.settings
	anyDegree.Tolerate = 0
	best := r.Map(members).Best(anyDegree, func(id election.NodeID) (Rating, bool) {
		rating, _ := r.rate(id)
		rating.Eligible = id == member
		return rating, true
	})
	return !slices.Contains(best, member)
}

func (r *Referee) rate(id election.NodeID) (Rating, bool) {
	node := r.graph.Node(id)
	return Rating{Trust: node.Trust, Resources: node.Resources, Eligible: r.profiles[id].Eligible}, true
}
