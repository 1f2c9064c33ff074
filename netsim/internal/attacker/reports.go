package attacker

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

const (
	// inflatedX is a step of power iteration that puts centrality within 0.1% of 1.
	inflatedX = 1 << 40
	// inventedNeighbours is enough to make a room.
	inventedNeighbours = 4
)

// view is one account of itself that an attacker keeps up through the rounds.
type view struct {
	hidden       map[election.NodeID]bool // the neighbours that it leaves out
	figures      election.Figures         // as last reported
	endorsements []*protocol.Endorsement  // the best for those figures, best first
	claim        *protocol.Claim          // the best that they support
}

func evenPorts(neighbours []election.NodeID) map[election.NodeID]bool {
	even := map[election.NodeID]bool{}
	for port := 0; port < len(neighbours); port += 2 {
		even[neighbours[port]] = true
	}
	return even
}

// report sends each neighbour the version of a true report that is meant for it.
func (a *Attacker) report(truth *protocol.Report) {
	if a.does[attack.HideLinks] && truth.Round == protocol.RoundClustering {
		a.views[0].hidden = outsideClique(truth.Heard)
	}
	for i, f := range a.views {
		r := a.rewrite(truth, f)
		for port := i; port < len(a.neighbours); port += len(a.views) {
			a.send(protocol.Port(port), r)
		}
	}
}

// rewrite doctors the evidence and derives the figures from it, so that they
// stand up to recomputing. Only a false role does without evidence.
func (a *Attacker) rewrite(truth *protocol.Report, f *view) *protocol.Report {
	r := &protocol.Report{Statement: protocol.Statement{Epoch: truth.Epoch, Author: a.ID, Round: truth.Round}}
	r.Card = slices.DeleteFunc(slices.Clone(truth.Card), func(id election.NodeID) bool { return f.hidden[id] })
	r.Heard = slices.DeleteFunc(slices.Clone(truth.Heard), func(s *protocol.Statement) bool {
		return f.hidden[s.Author]
	})
	if a.does[attack.InventNeighbours] {
		a.invent(r)
	}
	if r.Round > protocol.RoundCard {
		f.figures = a.Derive(r.Round, f.figures, r.Heard)
		if a.does[attack.FalseRole] && r.Round >= protocol.RoundRole {
			f.figures.Role = election.Core
		}
		if a.does[attack.FalseRole] && r.Round >= protocol.RoundCentrality {
			f.figures = inflateCentrality(f.figures)
		}
		r.Figures = f.figures
	}
	r.Signature = a.signAs(a.ID, r.AppendContent(nil))
	return r
}

// inflateCentrality is for the last step of power iteration. An earlier lie would flow
// into the neighbours' centrality, and they would share the gain.
func inflateCentrality(f election.Figures) election.Figures {
	f.X = inflatedX
	return f
}

// invent adds a room of phantoms to a report. Where signatures are checked, an
// accomplice next door serves better: a false statement in its name passes.
func (a *Attacker) invent(r *protocol.Report) {
	if a.hardened() && slices.ContainsFunc(a.neighbours, a.coalition.has) {
		for i, s := range r.Heard {
			if s.Round == protocol.RoundRole && a.coalition.has(s.Author) {
				r.Heard[i] = a.forgeStatement(s.Author, r, inflateCentrality(s.Figures), nil)
			}
		}
		return
	}
	room := []election.NodeID{a.ID}
	for i := range inventedNeighbours {
		room = append(room, a.Phantom(a.ID, i))
	}
	if r.Round == protocol.RoundCard {
		r.Card = append(r.Card, room[1:]...)
		return
	}
	for i := 1; i < len(room); i++ {
		f, card := election.Figures{Degree: inventedNeighbours, Role: election.Core}, []election.NodeID(nil)
		switch r.Round {
		case protocol.RoundClustering:
			card = slices.Delete(slices.Clone(room), i, i+1)
		case protocol.RoundCentrality:
			f = inflateCentrality(f)
		}
		r.Heard = append(r.Heard, a.forgeStatement(room[i], r, f, card))
	}
}

// forgeStatement makes up a statement to serve as evidence in r.
func (a *Attacker) forgeStatement(
	author election.NodeID, r *protocol.Report, f election.Figures, card []election.NodeID,
) *protocol.Statement {
	s := &protocol.Statement{Epoch: r.Epoch, Author: author, Round: r.Round - 1, Figures: f, Card: card}
	s.Signature = a.signAs(author, s.AppendContent(nil))
	return s
}

// outsideClique picks the neighbours to hide so that the rest are all linked to
// each other, which makes a node core. It starts from the best-linked ones.
func outsideClique(cards []*protocol.Statement) map[election.NodeID]bool {
	listed := map[election.NodeID]int{}
	count := func(card *protocol.Statement) {
		for _, id := range card.Card {
			listed[id]++
		}
	}
	for _, card := range cards {
		count(card)
	}
	cards = slices.Clone(cards)
	slices.SortStableFunc(cards, func(a, b *protocol.Statement) int { return listed[b.Author] - listed[a.Author] })

	clear(listed) // from here on, by the members of the clique
	hidden := map[election.NodeID]bool{}
	for i, card := range cards {
		if members := i - len(hidden); listed[card.Author] < members {
			hidden[card.Author] = true
		} else {
			count(card)
		}
	}
	return hidden
}
