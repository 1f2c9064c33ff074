package stage

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// mostDots is about as many messages as are drawn at once. More would hide the nodes.
const mostDots = 4000

// paintMessages draws what is news as a pill, on a small network or near the selection, and the rest as dots.
func (r *Replay) paintMessages(s *draw.Scene, near []election.NodeID) {
	isNear := func(node election.NodeID) bool {
		_, found := slices.BinarySearch(near, node)
		return found
	}
	// A crowd is sampled by its receivers, so that a message stays in sight for all of its way.
	share := uint32(math.MaxUint32 * min(1, mostDots/float64(r.sim.Flying())))
	sampled := func(to election.NodeID) bool { return uint32(to)*0x9e3779b9 <= share || len(near) > 0 && isNear(to) }
	var news []sim.Delivery
	for d := range r.sim.InFlightTo(sampled) {
		if (r.small() || isNear(d.To) && isNear(d.From)) && r.isNews(d) {
			news = append(news, d)
		} else if len(s.Dots) < 2*mostDots { // all of a star's messages may go to one node
			s.Dots = append(s.Dots, r.dot(d))
		}
	}
	// The order must not change while two are in flight, or they would take turns to be read.
	slices.SortFunc(news, func(a, b sim.Delivery) int {
		return cmp.Or(r.interest(b)-r.interest(a), cmp.Compare(a.Sent, b.Sent), cmp.Compare(b.Due, a.Due),
			cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	const mostPills = 200
	for i, d := range news {
		if i < mostPills {
			s.Pills = append(s.Pills, r.pill(s, d))
		} else {
			s.Dots = append(s.Dots, r.dot(d))
		}
	}
}

// isNews reports whether a message is worth reading. Most claims only echo what their receiver backs already.
func (r *Replay) isNews(d sim.Delivery) bool {
	switch d.Kind() {
	case sim.KindClaim:
		return r.hostile(d.From) || r.hostile(d.To) || r.sim.Backs(d.To) != d.Candidate()
	case sim.KindHandOver:
		return r.hostile(d.From) || r.sim.Node(d.To).HandOvers == 0
	case sim.KindBundle, sim.KindCall, sim.KindRecords:
		return true
	}
	return false
}

// interest is higher for the messages that should be read when there is no room for all.
func (r *Replay) interest(d sim.Delivery) int {
	switch {
	case r.hostile(d.From) || r.hostile(d.To):
		return 2
	case d.Kind() != sim.KindClaim || r.colourOf(d.Candidate()) != draw.Neutral:
		return 1
	}
	return 0
}

// dot has the colour of the candidate that a message names. Any other is grey, and stands out from the nodes.
func (r *Replay) dot(d sim.Delivery) draw.Dot {
	along := (r.time - float64(d.Sent)) / float64(d.Due-d.Sent)
	return draw.Dot{From: d.From, To: d.To, Along: float32(along), Colour: r.colourOf(d.Candidate())}
}

func (r *Replay) pill(s *draw.Scene, d sim.Delivery) draw.Pill {
	p := draw.Pill{Dot: r.dot(d)}
	switch d.Kind() {
	case sim.KindClaim:
		p.Short = r.shortName(s, d.Candidate())
		p.Words = p.Short + " leads"
	case sim.KindHandOver:
		p.Short = "to " + r.shortName(s, d.Candidate())
		p.Words = "hand over " + p.Short
	case sim.KindCall:
		p.Words, p.Short, p.Hollow = "call for records", "call", true
	default:
		count := d.Records()
		p.Words, p.Short, p.Hollow = fmt.Sprintf("%d records", count), fmt.Sprint(count), true
		if count == 1 {
			p.Words = "1 record"
		}
	}
	if p.Hollow {
		p.Colour = r.colourOf(r.sim.Backs(d.From))
	}
	return p
}

func (r *Replay) shortName(s *draw.Scene, candidate election.NodeID) string {
	if election.IsPhantom(r.graph, candidate) {
		return "phantom"
	}
	return s.Nodes[candidate].Label
}

// paintBursts shows the messages that have just been refused.
func (r *Replay) paintBursts(s *draw.Scene) {
	const lasts = 4 // ticks
	if r.sim.Done() {
		return
	}
	for _, d := range r.witness.refused {
		if age := (r.time - float64(d.Due)) / lasts; age < 1 {
			s.Bursts = append(s.Bursts, draw.Dot{From: d.From, To: d.To, Along: float32(age), Colour: Hostile})
			s.Note = "A burst is a message that failed its receiver's checks"
		}
	}
}
