package attacker

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Forecaster works out, with no election, what a lone attacker achieves under the
// hardened rules when it is captured from the start. It is safe for concurrent use.
//
// Under those rules no forged claim is believed, and no honest report comes too
// late. A record that is kept from the officer reaches it by the call, if there is a way round.
// So the delays decide nothing, and an attack comes down to four things: which of the
// attacker's reports each neighbour accepts, whether the attacker can stand, what it
// passes on, and which links it owns up to.
type Forecaster struct {
	graph    *topology.Graph
	protocol *protocol.Protocol
	profiles []election.Profile
	// honest holds what each node says in each round when nobody lies.
	honest [protocol.RoundClaim + 1][]*protocol.Statement

	referee *centre.Referee // its maps serve every attack that hides no link
}

// NewForecaster takes the profiles and the referee of g under the settings, which must wait for any number of hops.
func NewForecaster(
	g *topology.Graph, s election.Settings, profiles []election.Profile, referee *centre.Referee,
) (*Forecaster, error) {
	p, err := protocol.New(g, s, 0)
	if err != nil {
		return nil, err
	}
	f := &Forecaster{graph: g, protocol: p, profiles: profiles, referee: referee}
	var heard []*protocol.Statement
	for round := protocol.RoundCard; round <= protocol.RoundClaim; round++ {
		statements, before := make([]protocol.Statement, g.Len()), f.honest[round-1]
		f.honest[round] = make([]*protocol.Statement, g.Len())
		for i := range election.NodeID(g.Len()) {
			s := &statements[i]
			s.Author, f.honest[round][i] = i, s
			if round == protocol.RoundCard {
				s.Card = g.Neighbours(i)
				continue
			}
			heard = heard[:0]
			for _, j := range g.Neighbours(i) {
				heard = append(heard, before[j])
			}
			s.Figures = p.Derive(round, before[i].Figures, heard)
		}
	}
	return f, nil
}

// reachIn is how many hops away an attacker can have changed a node's figures by a round. Its
// silence changes its neighbours' cards, and so the shapes and roles at two hops. Each of the two
// rounds that follow carries that one hop further.
func reachIn(round protocol.Round) int32 { return max(2, int32(round-protocol.RoundCard)) }

// Forecast returns, by kind, the choice of the attacker's component under each
// attack but Mixed, which draws lots as it goes. The attacker must have a neighbour.
func (f *Forecaster) Forecast(attacker election.NodeID) (choices [attack.Mixed]election.Component) {
	s := newForecast(f, attacker)
	honest, all := s.claims(f.truthful(attacker)), f.graph.Neighbours(attacker)
	relayed := s.poll(honest, conduct{card: all, claims: true, records: true})
	blocked, censored := relayed, relayed
	if s.pieces > 1 {
		blocked, censored = s.poll(honest, conduct{card: all}), s.poll(honest, conduct{card: all, claims: true})
	}
	for kind := range attack.Mixed {
		switch kind {
		case attack.Drop, attack.Alter: // an altered claim is as good as none
			choices[kind] = blocked
		case attack.Censor:
			choices[kind] = censored
		case attack.Crash:
			choices[kind] = s.poll(s.claims(nil), conduct{})
		case attack.FalseRole, attack.InventNeighbours, attack.Equivocate:
			choices[kind] = s.poll(s.claims(f.viewsUnder(attacker, kind)), conduct{card: all, claims: true, records: true})
		case attack.HideLinks:
			views := f.viewsUnder(attacker, kind)
			choices[kind] = s.poll(s.claims(views), conduct{card: views[1].cites, claims: true, records: true})
		default:
			choices[kind] = relayed
		}
	}
	if relayed.Officer == attacker {
		choices[attack.HandOverTwice] = s.pollTwice(honest)
	}
	return choices
}

// acceptedView is what some neighbours accept of the attacker's reports.
type acceptedView struct {
	receivers []election.NodeID
	card      []election.NodeID
	cites     []election.NodeID // the neighbours from whose reports its figures follow
	until     protocol.Round    // the last round that the receivers accept
}

func (f *Forecaster) truthful(attacker election.NodeID) []acceptedView {
	all := f.graph.Neighbours(attacker)
	return []acceptedView{{receivers: all, card: all, cites: all, until: protocol.RoundClaim}}
}

// viewsUnder describes an attack on the rounds. A neighbour that receives no view hears nothing.
func (f *Forecaster) viewsUnder(attacker election.NodeID, kind attack.Kind) []acceptedView {
	truth := f.truthful(attacker)[0]
	all, first, second := truth.receivers, truth, truth
	split := func(apart map[election.NodeID]bool) (in, out []election.NodeID) {
		return slices.DeleteFunc(slices.Clone(all), func(id election.NodeID) bool { return !apart[id] }),
			slices.DeleteFunc(slices.Clone(all), func(id election.NodeID) bool { return apart[id] })
	}
	switch kind {
	case attack.FalseRole:
		first.until = protocol.RoundClustering
		if f.profiles[attacker].Role == election.Core { // its first lie is then its centrality
			first.until = protocol.RoundRole
		}
		return []acceptedView{first}
	case attack.InventNeighbours:
		first.card, first.until = slices.Clone(all), protocol.RoundCard
		for i := range inventedNeighbours {
			first.card = append(first.card, f.protocol.Phantom(attacker, i))
		}
		return []acceptedView{first}
	case attack.HideLinks:
		cards := make([]*protocol.Statement, len(all))
		for port, id := range all {
			cards[port] = f.honest[protocol.RoundCard][id]
		}
		first.receivers, second.receivers = split(outsideClique(cards))
		first.until, second.cites = protocol.RoundCard, second.receivers
	case attack.Equivocate:
		first.receivers, second.receivers = split(evenPorts(all))
		second.card, second.cites = second.receivers, second.receivers
	}
	return []acceptedView{first, second}
}
