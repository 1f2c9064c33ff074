package stage

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// The most nodes of a network on which all messages are pills, and on which all slots and the tree are drawn.
// On a larger one, only those near the selection are.
const (
	mostForPills = 60
	mostForSlots = 2000
)

// ownMarks are those that Paint sets, and so must clear.
const ownMarks = draw.Ring | draw.Warning | draw.Alarm

func (r *Replay) small() bool { return r.graph.Len() <= mostForPills }

// Paint puts the present moment on a scene that has the network's nodes, in order, and
// replaces whatever moment it showed. It leaves places, shapes, labels and links alone.
func (r *Replay) Paint(s *draw.Scene, selected []election.NodeID) {
	Clear(s)
	votes, near := r.allVotes(), r.around(selected)
	last, colour := election.Nobody, draw.Neutral
	for i := range s.Nodes {
		if votes[i] != last { // most nodes of a large election back the same few
			last, colour = votes[i], r.colourOf(votes[i])
		}
		n := &s.Nodes[i]
		n.Colour, n.Arc, n.Caption = colour, 0, ""
		n.Marks &^= ownMarks
	}
	if r.graph.Len() <= mostForSlots {
		for node := range election.NodeID(r.graph.Len()) {
			r.paintState(s, node)
		}
	} else {
		for _, node := range near {
			r.paintState(s, node)
		}
	}
	r.paintMessages(s, near)
	r.paintBursts(s)
	r.paintRings(s)
	r.paintAttack(s)
}

// Clear takes off a scene all that is not part of a node or a link.
func Clear(s *draw.Scene) {
	s.Dots, s.Pills, s.Bursts, s.Rings, s.Routes = s.Dots[:0], s.Pills[:0], s.Bursts[:0], s.Rings[:0], s.Routes[:0]
	s.Note = ""
}

// around lists some selected nodes and their neighbours, in order. A crowd has no neighbourhood worth reading.
func (r *Replay) around(selected []election.NodeID) []election.NodeID {
	const most = 400
	if len(selected) > most {
		return nil
	}
	near := slices.Clone(selected)
	for _, node := range selected {
		neighbours := r.sim.Network().Neighbours(node)
		near = append(near, neighbours[:max(0, min(len(neighbours), most-len(near)))]...)
	}
	slices.Sort(near)
	return slices.Compact(near)
}

// paintState draws a node's slot and, while the map is gathered, the way to its parent.
func (r *Replay) paintState(s *draw.Scene, node election.NodeID) {
	if !r.sim.Alive(node) || r.hostile(node) { // an attacker need not act on its state
		return
	}
	state, now := r.sim.Node(node), r.stretchAt(r.sim.Now())
	if state.SlotEnd != election.Never {
		s.Nodes[node].Arc = float32((float64(state.SlotEnd) - r.time) / float64(state.SlotEnd-state.SlotStart))
		s.Note = "An arc is the time left in a node's slot"
	}
	if now.phase == sim.Gathering && !now.over && state.Parent != election.Nobody {
		s.Routes = append(s.Routes, draw.Link{
			From: node, To: state.Parent, Colour: r.colourOf(state.Holds.Candidate),
			Directed: true, Bold: true, Dashed: !state.Bundled,
		})
		s.Note = "An arrow leads to a node's parent, and is dashed until its bundle is sent"
	}
}

func (r *Replay) paintAttack(s *draw.Scene) {
	attacks := r.Attacks()
	if len(attacks) == 0 { // then nobody is flagged, and a pass over the nodes is saved
		return
	}
	for flag := range r.sim.Flags() {
		s.Nodes[flag.Node].Marks |= draw.Warning
	}
	for _, a := range attacks {
		MarkCaptured(&s.Nodes[a.Node], a.Kind)
	}
}

// MarkCaptured makes a node look like an attacker.
func MarkCaptured(n *draw.Node, kind attack.Kind) {
	caption := "captured: " + kind.String()
	if n.Caption != "" {
		caption = "captured " + n.Caption
	}
	n.Colour, n.Caption = Hostile, caption
	n.Marks |= draw.Alarm
}

// paintRings rings the officers, moves each ring at its hand-over, and leaves it with the leader.
func (r *Replay) paintRings(s *draw.Scene) {
	ring := func(node election.NodeID, title string) {
		s.Nodes[node].Marks |= draw.Ring
		s.Nodes[node].Caption = title
	}
	now := r.stretchAt(r.sim.Now())
	for _, head := range now.heads {
		if now.over {
			ring(head, "leader")
			continue
		}
		_, sent := r.actsOf(head, r.sim.Began(), r.sim.Now())
		if len(sent) != 1 { // two are as good as none
			ring(head, "officer")
			continue
		}
		// However fast the election is played, the move takes long enough to be seen.
		const shortestMove, movesInAll = 6, 25
		h := sent[0]
		moved := (r.time - float64(h.At)) / max(shortestMove, r.timeline.Length()/movesInAll)
		s.Nodes[head].Caption = "officer"
		if moved < 1 && h.chosen != head {
			s.Rings = append(s.Rings, draw.Dot{From: head, To: h.chosen, Along: float32(moved)})
		} else {
			ring(h.chosen, "leader")
		}
	}
}
