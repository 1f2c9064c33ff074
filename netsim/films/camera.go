package films

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// camera takes the shots of a replay as it advances.
type camera struct {
	Election
	replay  *stage.Replay
	scene   *draw.Scene
	remains *topology.Graph // that the scene's shapes and links are of

	refused []draw.Dot        // one for each link on which a message has been refused
	chosen  []election.NodeID // those that the last officer has handed over to
	marked  map[markKey]bool
}

// markKey names a mark, which each epoch has at most once.
type markKey struct {
	name  string
	epoch election.Tick
}

func newCamera(e Election, replay *stage.Replay) *camera {
	n := e.Network
	return &camera{Election: e, replay: replay, scene: n.plain.Clone(), remains: n.graph, marked: map[markKey]bool{}}
}

// setUp shows what will be done to the network, and nothing of the vote.
func (c *camera) setUp() shot {
	s := c.Network.plain.Clone()
	c.paintDisturbances(s, -1)
	for _, kill := range c.Config.Kills {
		s.Nodes[kill.Node].Colour = picture.Lost
	}
	setUp := shotOf(s)
	setUp.band.words = c.Title
	return setUp
}

func (c *camera) shoot(last bool) shot {
	s, now := c.scene, c.replay.Sim().Now()
	if remains := c.replay.Sim().Network(); remains != c.remains {
		c.remains, s.Links = remains, c.Network.linksLeft(remains)
		for i, p := range election.Profiles(remains, election.Weights{}) {
			if c.replay.Sim().Alive(int32(i)) {
				s.Nodes[i].Shape = picture.ShapeOf(p.Role)
			}
		}
	}
	c.replay.Paint(s, nil)
	c.paintDisturbances(s, now)
	c.noteRefusals()
	if len(c.Config.Attacks) > 0 && !c.replay.Strip().Over {
		c.chosen = c.replay.Status().Chosen
	}
	b := c.tally()
	b.words = c.replay.Strip().Phase.String()
	if c.replay.Strip().Over {
		b.words = "Settled"
	}
	marks := c.newMarks()
	if last {
		b.words = c.paintOutcome(s, b.shares)
	}
	taken := shotOf(s)
	taken.tick, taken.band, taken.marks = now, b, marks
	return taken
}

// paintDisturbances marks the captures, kills and cuts that have happened, and announces those to come.
func (c *camera) paintDisturbances(s *draw.Scene, now election.Tick) {
	for _, a := range c.Config.Attacks {
		n := &s.Nodes[a.Node]
		n.Marks |= draw.Alarm
		switch {
		case a.At > max(now, 0):
			n.Caption = "captured at tick " + figure(a.At)
			continue
		case n.Marks&draw.Ring == 0: // which has its title in the caption
			n.Colour, n.Caption = stage.Hostile, "captured"
		}
		if n.Marks&draw.Warning != 0 {
			n.Caption += ", flagged"
		}
	}
	for _, kill := range c.Config.Kills {
		n := &s.Nodes[kill.Node]
		if kill.At <= now {
			n.Marks, n.Caption = n.Marks|draw.Cross|draw.Dimmed, ""
		} else if n.Marks |= draw.Raised; n.Caption == "" {
			n.Caption = "dies at tick " + figure(kill.At)
		}
	}
	for _, cut := range c.Config.Cuts {
		s.Routes = append(s.Routes, draw.Link{
			From: cut.A, To: cut.B, Colour: picture.Lost, Bold: true, Dashed: cut.At <= now,
		})
	}
}

func (c *camera) noteRefusals() {
	const most, age = 50, 0.3
	for _, burst := range c.scene.Bursts {
		if burst.Along = age; len(c.refused) < most && !slices.Contains(c.refused, burst) {
			c.refused = append(c.refused, burst)
		}
	}
}

// backing is a candidate and its honest backers.
type backing struct {
	candidate election.NodeID
	backers   int
	colour    draw.Colour
}

// backings lists the candidates in an order that stays the same, and counts the honest nodes.
func (c *camera) backings() (backings []backing, honest int) {
	of := map[election.NodeID]backing{}
	attacks := c.replay.Attacks()
	for node := range election.NodeID(len(c.scene.Nodes)) {
		captured := func(a sim.Attack) bool { return a.Node == node }
		if !c.replay.Sim().Alive(node) || slices.ContainsFunc(attacks, captured) {
			continue
		}
		honest++
		if candidate := c.replay.Backs(node); candidate != election.Nobody {
			of[candidate] = backing{candidate, of[candidate].backers + 1, c.scene.Nodes[node].Colour}
		}
	}
	return slices.SortedFunc(maps.Values(of), func(a, b backing) int { return cmp.Compare(a.candidate, b.candidate) }),
		honest
}

// tally shares the honest nodes out among the candidates. Those with no colour of their own have one share.
func (c *camera) tally() band {
	backings, honest := c.backings()
	b, others := band{total: honest}, 0
	for _, k := range backings {
		if k.colour == draw.Neutral {
			others += k.backers
			continue
		}
		name := "a phantom"
		if !election.IsPhantom(c.Network.graph, k.candidate) {
			name = c.Network.name(k.candidate)
		}
		b.shares = append(b.shares, share{figure(k.backers) + " for " + name, name, k.backers, k.colour})
	}
	if others > 0 {
		b.shares = append(b.shares, share{figure(others) + " for others", "others", others, draw.Neutral})
	}
	return b
}

// newMarks returns those of the present moment, without their times.
func (c *camera) newMarks() (marks []film.Mark) {
	s, phase, began := c.scene, c.replay.Strip().Phase, c.replay.Sim().Began()
	add := func(happens bool, name string, kind film.Kind) {
		if key := (markKey{name, began}); happens && !c.marked[key] {
			c.marked[key] = true
			marks = append(marks, film.Mark{Name: name, Kind: kind})
		}
	}
	// A message is marked when it is far enough from its sender to be read.
	midway := func(wanted func(draw.Pill) bool) bool {
		return slices.ContainsFunc(s.Pills, func(p draw.Pill) bool { return p.Along >= 0.4 && wanted(p) })
	}
	add(began > 0, "loss", film.Fault)
	add(phase >= sim.Voting, "vote", film.Milestone)
	add(midway(func(p draw.Pill) bool { return p.Colour == stage.Hostile && !p.Hollow }), "lie", film.Attack)
	add(len(s.Bursts) > 0, "refusal", film.Attack)
	add(phase == sim.Gathering, "gather", film.Milestone)
	add(phase == sim.HandingOver, "hand-over", film.Milestone)
	return marks
}

// paintOutcome adds what a still picture needs to show why the vote ended so, and sums it up.
func (c *camera) paintOutcome(s *draw.Scene, tally []share) (words string) {
	outcome := c.replay.Sim().Outcome()
	s.Bursts, s.Dots, s.Pills = c.refused, nil, nil
	for _, l := range s.Links {
		if s.Nodes[l.From].Marks&s.Nodes[l.To].Marks&draw.Alarm != 0 { // attackers vouch for each other
			l.Colour, l.Bold = stage.Hostile, true
			s.Routes = append(s.Routes, l)
		}
	}
	if len(c.chosen) > 1 {
		for _, node := range c.chosen {
			c.paintHandOver(s, outcome.Components[0].Officer, node)
		}
	}
	leaders, worst := 0, election.Held
	for _, part := range outcome.Components {
		if worst = max(worst, part.Verdict); part.Leader != election.Nobody {
			leaders++
		}
	}
	backings, _ := c.backings()
	for _, k := range backings[:min(len(backings), mostCaptions)] {
		if !election.IsPhantom(c.Network.graph, k.candidate) && s.Nodes[k.candidate].Caption == "" {
			s.Nodes[k.candidate].Caption = "rival leader"
			s.Nodes[k.candidate].Marks |= draw.Ring
		}
	}
	switch {
	case worst == election.Stolen:
		return "The vote is stolen"
	case worst == election.Split:
		return "The vote is split"
	case !outcome.Settled:
		return "It has not settled"
	case leaders == 0:
		return "Nobody leads"
	case leaders > 1:
		return count(leaders, "leader")
	case len(c.Config.Attacks) == 0:
		c.paintPlacing(s, outcome.Components[0], tally)
	}
	return "Agreed at tick " + figure(outcome.LastChange)
}

// paintPlacing sets the leader's mean hops beside those of the officer, or else of a better-placed node.
func (c *camera) paintPlacing(s *draw.Scene, part election.Component, tally []share) {
	const mostTied, mostInPanel = 3, 30
	if part.Leader == election.Nobody {
		return
	}
	hops := func(node election.NodeID) float64 { return metrics.MeanHops(c.remains, node) }
	caption := func(node election.NodeID, title string) {
		s.Nodes[node].Caption = fmt.Sprintf("%s\n%.2f hops", title, hops(node))
		s.Nodes[node].Marks |= draw.Raised
	}
	switch {
	case c.compared && len(s.Nodes) > mostInPanel && len(tally) == 1: // any caption would hide nodes
		tally[0].words += fmt.Sprintf(", %.2f hops", hops(part.Leader))
		s.Nodes[part.Leader].Caption = ""
		return
	case c.compared: // there is room for one caption
	case part.Officer != election.Nobody && part.Officer != part.Leader:
		caption(part.Officer, "officer")
		c.paintHandOver(s, part.Officer, part.Leader)
	case c.Centre != election.Nobody && hops(c.Centre) < hops(part.Leader):
		caption(c.Centre, "centre")
		s.Nodes[c.Centre].Marks |= draw.Selected
	default:
		for _, node := range c.Tied[:min(len(c.Tied), mostTied)] {
			s.Nodes[node].Caption, s.Nodes[node].Marks = "tied", s.Nodes[node].Marks|draw.Raised
		}
		return
	}
	caption(part.Leader, "leader")
}

// paintHandOver draws an arrow from an officer to a node that it has named.
func (c *camera) paintHandOver(s *draw.Scene, officer, chosen election.NodeID) {
	nobody := func(node election.NodeID) bool { return node == election.Nobody || election.IsPhantom(c.remains, node) }
	if nobody(officer) || nobody(chosen) || officer == chosen {
		return
	}
	s.Routes = append(s.Routes, draw.Link{
		From: officer, To: chosen, Colour: s.Nodes[officer].Colour, Directed: true, Bold: true, Bowed: true,
	})
	if n := &s.Nodes[chosen]; n.Caption == "" {
		n.Caption, n.Marks = "also named", n.Marks|draw.Raised
	}
}
