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

// Forecast returns, by kind, the choice of the attacker's component under each attack. It
// leaves out Mixed, the last, if only an election can tell. The attacker must have a neighbour.
func (f *Forecaster) Forecast(attacker election.NodeID, seed uint64) (choices []election.Component) {
	s, known := newForecast(f, attacker), map[effect]election.Component{}
	for _, kind := range attack.Kinds() {
		e, foreseeable := s.effectOf(drawTactics(kind, election.Hardened, seed, attacker, 0))
		if !foreseeable {
			break
		}
		if _, seen := known[e]; !seen {
			known[e] = s.outcome(e)
		}
		choices = append(choices, known[e])
	}
	return choices
}

// effect is all that matters of an attacker's tactics. The zero value does no harm.
type effect struct {
	lies   bool
	lie    attack.Kind // in the rounds
	blocks bool        // it passes on no claim
	// censors and twice say that it passes on no record, and that as the officer it hands over twice.
	censors, twice bool
}

// effectOf reports false for tactics that drop messages at random, or tell several lies in the rounds.
func (s *forecast) effectOf(t tactics) (e effect, foreseeable bool) {
	if t.does[attack.Crash] {
		return effect{lies: true, lie: attack.Crash, blocks: true}, true
	}
	for _, kind := range []attack.Kind{attack.FalseRole, attack.InventNeighbours, attack.Equivocate, attack.HideLinks} {
		if t.does[kind] && e.lies {
			return e, false
		} else if t.does[kind] {
			e.lies, e.lie = true, kind
		}
	}
	if s.pieces > 1 { // otherwise every message has a way round
		e.blocks = t.does[attack.Drop] || t.does[attack.Alter] // an altered claim is as good as none
		e.censors, e.twice = t.does[attack.Censor], t.does[attack.HandOverTwice] && !t.does[attack.SilentOfficer]
	}
	return e, t.dropChance == 0
}

func (s *forecast) outcome(e effect) election.Component {
	views := s.truthful(s.attacker)
	does := conduct{card: views[0].card, claims: !e.blocks, records: !e.blocks && !e.censors}
	switch {
	case e.lie == attack.Crash:
		views, does.card = nil, nil
	case e.lies:
		views = s.viewsUnder(s.attacker, e.lie)
	}
	if e.lie == attack.HideLinks {
		does.card = views[1].cites
	}
	claims := s.claims(views)
	if own := claims[s.attacker]; e.twice && own != nil && own.Beats(s.bestOfOthers(claims)) {
		return s.pollTwice(claims)
	}
	return s.poll(claims, does)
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
