package attack

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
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
	endorsements []*election.Endorsement  // the best for those figures, best first
	claim        *election.Claim          // the best that they support
}

func evenPorts(neighbours []election.NodeID) map[election.NodeID]bool {
	even := map[election.NodeID]bool{}
	for port := 0; port < len(neighbours); port += 2 {
		even[neighbours[port]] = true
	}
	return even
}

// report sends each neighbour the version of a true report that is meant for it.
func (a *Attacker) report(truth *election.Report) {
	if a.does[HideLinks] && truth.Round == election.RoundClustering {
		a.views[0].hidden = outsideClique(truth.Heard)
	}
	for i, f := range a.views {
		r := a.rewrite(truth, f)
		for port := i; port < len(a.neighbours); port += len(a.views) {
			a.send(election.Port(port), r)
		}
	}
}

// rewrite doctors the evidence and derives the figures from it, so that they
// stand up to recomputing. Only a false role does without evidence.
func (a *Attacker) rewrite(truth *election.Report, f *view) *election.Report {
	r := &election.Report{Statement: election.Statement{Epoch: truth.Epoch, Author: a.id, Round: truth.Round}}
	r.Card = slices.DeleteFunc(slices.Clone(truth.Card), func(id election.NodeID) bool { return f.hidden[id] })
	r.Heard = slices.DeleteFunc(slices.Clone(truth.Heard), func(s *election.Statement) bool { return f.hidden[s.Author] })
	if a.does[InventNeighbours] {
		a.invent(r)
	}
	if r.Round > election.RoundCard {
		f.figures = a.protocol.Derive(r.Round, f.figures, r.Heard)
		if a.does[FalseRole] && r.Round >= election.RoundRole {
			f.figures.Role = election.Core
		}
		if a.does[FalseRole] && r.Round >= election.RoundCentrality {
			f.figures = inflateCentrality(f.figures)
		}
		r.Figures = f.figures
	}
	r.Signature = a.signAs(a.id, r.AppendContent(nil))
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
func (a *Attacker) invent(r *election.Report) {
	if a.hardened() && slices.ContainsFunc(a.neighbours, a.coalition.has) {
		for i, s := range r.Heard {
			if s.Round == election.RoundRole && a.coalition.has(s.Author) {
				r.Heard[i] = a.forgeStatement(s.Author, r, inflateCentrality(s.Figures), nil)
			}
		}
		return
	}
	room := []election.NodeID{a.id}
	for i := range inventedNeighbours {
		room = append(room, a.protocol.Phantom(a.id, i))
	}
	if r.Round == election.RoundCard {
		r.Card = append(r.Card, room[1:]...)
		return
	}
	for i := 1; i < len(room); i++ {
		f, card := election.Figures{Degree: inventedNeighbours, Role: election.Core}, []election.NodeID(nil)
		switch r.Round {
		case election.RoundClustering:
			card = slices.Delete(slices.Clone(room), i, i+1)
		case election.RoundCentrality:
			f = inflateCentrality(f)
		}
		r.Heard = append(r.Heard, a.forgeStatement(room[i], r, f, card))
	}
}

// forgeStatement makes up a statement to serve as evidence in r.
func (a *Attacker) forgeStatement(author election.NodeID, r *election.Report, f election.Figures, card []election.NodeID) *election.Statement {
	s := &election.Statement{Epoch: r.Epoch, Author: author, Round: r.Round - 1, Figures: f, Card: card}
	s.Signature = a.signAs(author, s.AppendContent(nil))
	return s
}

// outsideClique picks the neighbours to hide so that the rest are all linked to
// each other, which makes a node core. It starts from the best-linked ones.
func outsideClique(cards []*election.Statement) map[election.NodeID]bool {
	listed := map[election.NodeID]int{}
	count := func(card *election.Statement) {
		for _, id := range card.Card {
			listed[id]++
		}
	}
	for _, card := range cards {
		count(card)
	}
	cards = slices.Clone(cards)
	slices.SortStableFunc(cards, func(a, b *election.Statement) int { return listed[b.Author] - listed[a.Author] })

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
