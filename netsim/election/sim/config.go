package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Config describes a run. The same network and Config give the same run.
type Config struct {
	election.Settings
	// Loss is the chance, from 0 to 1, that a transmission is lost and resent.
	Loss float64
	Seed uint64
	// Kills and Cuts take effect at the end of their tick, and start a new epoch.
	Kills []Kill
	Cuts  []Cut
	// Attacks start no epoch, since nobody knows of them. The attackers collude.
	Attacks []Attack
}

// DefaultConfig is an undisturbed run under the default settings.
func DefaultConfig() Config { return Config{Settings: election.DefaultSettings(), Seed: 1} }

// Kill takes a node out of the network.
type Kill struct {
	Node election.NodeID
	At   election.Tick
}

// Cut takes a link out of the network.
type Cut struct {
	A, B election.NodeID
	At   election.Tick
}

// Attack captures a node at the end of a tick; at 0, before it has said anything.
type Attack struct {
	Node election.NodeID
	Kind attack.Kind
	At   election.Tick
}

// LatestTick is the last tick for which a kill, a cut or an attack can be set.
const LatestTick election.Tick = 1_000_000_000

// Check reports why c describes no run on g.
func (c Config) Check(g *topology.Graph) error {
	if !(c.Loss >= 0 && c.Loss <= 1) {
		return fmt.Errorf("a loss of %v is not a chance from 0 to 1", c.Loss)
	}
	for _, k := range c.Kills {
		if err := checkDisturbance(g, k.At, k.Node); err != nil {
			return err
		}
	}
	for _, cut := range c.Cuts {
		if err := checkDisturbance(g, cut.At, cut.A, cut.B); err != nil {
			return err
		}
		if !g.Linked(cut.A, cut.B) {
			return fmt.Errorf("there is no link between %q and %q to cut", g.Node(cut.A).ID, g.Node(cut.B).ID)
		}
	}
	return cmp.Or(checkAttacks(g, c.Attacks), c.Settings.Check())
}

func checkAttacks(g *topology.Graph, attacks []Attack) error {
	captured := map[election.NodeID]bool{}
	for _, a := range attacks {
		if err := checkDisturbance(g, a.At, a.Node); err != nil {
			return err
		}
		if a.Kind > attack.Mixed {
			return fmt.Errorf("there is no attack number %d", a.Kind)
		}
		if captured[a.Node] {
			return fmt.Errorf("%q is captured twice: give each node one attack", g.Node(a.Node).ID)
		}
		captured[a.Node] = true
	}
	return nil
}

func checkDisturbance(g *topology.Graph, at election.Tick, nodes ...election.NodeID) error {
	for _, id := range nodes {
		if id < 0 || int(id) >= g.Len() {
			return fmt.Errorf("the network has no node number %d", id)
		}
	}
	if at < 0 || at > LatestTick {
		return fmt.Errorf("tick %d is not from 0 to %d", at, LatestTick)
	}
	return nil
}

func (c Config) clone() Config {
	c.Kills, c.Cuts, c.Attacks = slices.Clone(c.Kills), slices.Clone(c.Cuts), slices.Clone(c.Attacks)
	return c
}

// NextDisturbance is the first tick after the given one with a kill or a cut, or Never.
func (c Config) NextDisturbance(after election.Tick) election.Tick {
	next := election.Never
	for _, k := range c.Kills {
		if k.At > after {
			next = min(next, k.At)
		}
	}
	for _, cut := range c.Cuts {
		if cut.At > after {
			next = min(next, cut.At)
		}
	}
	return next
}

// Remains returns what the last kill or cut leaves of g, whose nodes c must name.
func (c Config) Remains(g *topology.Graph) *topology.Graph {
	remains, _ := c.Survivors(g, LatestTick)
	return remains
}

// Survivors returns g as it is at the end of a tick, and which nodes are dead.
// They keep their numbers and lose their links.
func (c Config) Survivors(g *topology.Graph, now election.Tick) (*topology.Graph, []bool) {
	dead, cut := make([]bool, g.Len()), map[[2]election.NodeID]bool{}
	for _, k := range c.Kills {
		dead[k.Node] = dead[k.Node] || k.At <= now
	}
	for _, link := range c.Cuts {
		if link.At <= now {
			cut[[2]election.NodeID{min(link.A, link.B), max(link.A, link.B)}] = true
		}
	}
	if len(cut) == 0 && !slices.Contains(dead, true) {
		return g, dead
	}
	// What was accepted into g is accepted again, so the builder cannot fail.
	var b topology.Builder
	for i := range g.Len() {
		_, _ = b.AddNode(g.Node(election.NodeID(i)))
	}
	for from, to := range g.AllLinks() {
		if !dead[from] && !dead[to] && !cut[[2]election.NodeID{from, to}] {
			_ = b.AddLink(from, to)
		}
	}
	return b.Graph(), dead
}

// Patience is how long an epoch of so many nodes may last before it is given up as not
// settled, if a delivery takes at most maxDelay.
func (c Config) Patience(nodes int, maxDelay election.Tick) election.Tick {
	return protocol.Patience(c.Settings, nodes, maxDelay)
}
