package netcmd

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/protect"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/election/tcp"
	"github.com/trustbench/trustbench/netsim/topology"
)

// ElectResult is what the nodes' messages decided.
type ElectResult struct {
	Rules      election.Rules `json:"rules"`
	Transport  Transport      `json:"transport"`
	Components []Choice       `json:"components"` // largest first
	Settled    bool           `json:"settled"`
	Ticks      election.Tick  `json:"ticks"`
	Messages   int64          `json:"messages"`
	Flagged    []Flagged      `json:"flagged"`
	Attackers  []Attacker     `json:"attackers"`
	// Verdict is that of the component that fared worst. A vote that was stolen
	// may be split as well.
	Verdict   election.Verdict   `json:"verdict"`
	Stolen    bool               `json:"stolen"`
	Split     bool               `json:"split"`
	Placement *protect.Placement `json:"placement,omitempty"`
	// ElapsedMS runs from the first hello to the last change of mind. It is real
	// time over TCP, and in the simulator a millisecond to the tick.
	ElapsedMS int64        `json:"elapsed_ms"`
	Ranking   []Standing   `json:"ranking"` // the living nodes, best first
	Curve     []CurvePoint `json:"curve"`

	// Given to sim.New, these two play a simulated run again.
	Graph  *topology.Graph `json:"-"`
	Config sim.Config      `json:"-"`
	// Recording is nil unless [Elect.Record] or a lesson asked for it.
	Recording *stage.Recording `json:"-"`

	judged  int               // the first component with the verdict
	leaders []election.NodeID // of each component
	backs   []election.NodeID // whom each node backs
}

// Choice is the decision of one component. Nodes are named by id.
type Choice struct {
	Nodes  int     `json:"nodes"`
	Leader *string `json:"leader"`
	// Officer won the vote. Under the hardened rules it chose the leader, and under the others it is the leader.
	Officer   *string `json:"officer"`
	Agreement float64 `json:"agreement"`
	Reason    string  `json:"reason"` // why there is no leader
	// Expected is the leader when nobody lies, computed centrally as a check.
	Expected *string `json:"expected"`
	// Tied lists the candidates that lost to the leader only by lot.
	Tied []string `json:"tied,omitempty"`
}

// Flagged is one node's accusation of a neighbour.
type Flagged struct {
	Node string `json:"node"`
	By   string `json:"by"`
	Why  string `json:"why"`
}

// Standing is a node's place in the ranking.
type Standing struct {
	Rank     int           `json:"rank"`
	ID       string        `json:"id"`
	Label    string        `json:"label,omitempty"`
	Role     election.Role `json:"role"`
	Score    int64         `json:"score"` // in millionths
	Eligible bool          `json:"eligible"`
	Stands   bool          `json:"stands"`  // the rules let it be a candidate
	Relayed  int           `json:"relayed"` // the claims that it passed on as a bridge
}

// CurvePoint is the state of the vote from a tick until the next point's.
type CurvePoint struct {
	Tick       election.Tick `json:"tick"`
	Candidates int           `json:"candidates"`
	Consensus  float64       `json:"consensus"`
}

// run is an election on either transport: a [sim.Sim] or a [tcp.Election].
type run interface {
	Config() sim.Config
	Outcome() election.Outcome
	Curve() []sim.Sample
	Network() *topology.Graph
	Alive(election.NodeID) bool
	Backs(election.NodeID) election.NodeID
	Load(election.NodeID) int
}

// newElectResult describes a run on g, given the overview of the surviving network.
func newElectResult(g *topology.Graph, s run, overview *protect.Overview) *ElectResult {
	outcome, config, profiles := s.Outcome(), s.Config(), overview.Profiles()
	r := &ElectResult{
		Rules: config.Rules, Transport: Simulated, Settled: outcome.Settled,
		Ticks: outcome.Ticks, Messages: outcome.Messages,
		ElapsedMS: int64(outcome.LastChange), Graph: g, Config: config,
		Components: []Choice{}, Flagged: []Flagged{}, Attackers: []Attacker{}, Ranking: make([]Standing, 0, g.Len()),
	}
	if live, ok := s.(*tcp.Election); ok {
		r.Transport, r.ElapsedMS = OverTCP, live.Elapsed().Milliseconds()
	}
	if len(outcome.Components) > 0 {
		r.Placement = overview.Placement(outcome.Components[0])
	}
	for _, c := range outcome.Components {
		r.Components = append(r.Components, r.choice(c, overview))
		r.leaders = append(r.leaders, c.Leader)
	}
	for i := range election.NodeID(g.Len()) {
		if r.backs = append(r.backs, election.Nobody); s.Alive(i) {
			r.backs[i] = s.Backs(i)
		}
	}
	for _, f := range outcome.Flags {
		r.Flagged = append(r.Flagged, Flagged{Node: g.Node(f.Node).ID, By: g.Node(f.By).ID, Why: f.Why.String()})
	}
	r.judge(outcome)
	for _, i := range election.Ranking(profiles) {
		if node, p := g.Node(i), profiles[i]; s.Alive(i) {
			r.Ranking = append(r.Ranking, Standing{
				Rank: len(r.Ranking) + 1, ID: node.ID, Label: node.Label, Role: p.Role, Score: p.Score,
				Eligible: p.Eligible, Stands: config.MayStand(p.Figures), Relayed: s.Load(i),
			})
		}
	}
	for _, sample := range s.Curve() {
		r.Curve = append(r.Curve, CurvePoint(sample))
	}
	return r
}

func (r *ElectResult) choice(c election.Component, overview *protect.Overview) Choice {
	expected, tied := overview.Expected(c)
	choice := Choice{
		Nodes: len(c.Members), Leader: r.idOf(c.Leader), Officer: r.idOf(c.Officer), Agreement: c.Agreement,
		Reason: c.Reason, Expected: r.idOf(expected),
	}
	if c.Leader == expected {
		for _, i := range tied {
			choice.Tied = append(choice.Tied, r.Graph.Node(i).ID)
		}
	}
	return choice
}

// isExpected reports whether the component ended as it does when nobody lies and no time-out is too short.
func (c Choice) isExpected() bool {
	return c.Leader == c.Expected || c.Leader != nil && c.Expected != nil && *c.Leader == *c.Expected
}

func (r *ElectResult) idOf(i election.NodeID) *string {
	if i == election.Nobody {
		return nil
	}
	return new(election.Name(r.Graph, i))
}
