package network

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// logLength is how many deliveries the log remembers. A large election makes
// millions; scrubbing back brings the earlier ones into the log again.
const logLength = 5000

// messageLog is a ring of the latest deliveries of a run.
type messageLog struct {
	ring []sim.Delivery
	next int // where the next one goes, once the ring is full
}

func (l *messageLog) add(d sim.Delivery) {
	if len(l.ring) < logLength {
		l.ring = append(l.ring, d)
	} else {
		l.ring[l.next], l.next = d, (l.next+1)%logLength
	}
}

// latest returns a copy of the deliveries, newest first.
func (l *messageLog) latest() []sim.Delivery {
	all := slices.Concat(l.ring[l.next:], l.ring[:l.next])
	slices.Reverse(all)
	return all
}

// contentOf says what a message tells its receiver.
func contentOf(message election.Message, name func(election.NodeID) string) string {
	switch m := message.(type) {
	case *election.Claim:
		return fmt.Sprintf("%s should lead, with a score of %s", name(m.Candidate), netcmd.Score(m.Rank.Score))
	case *election.Endorsement:
		return fmt.Sprintf("your figures hold; I rate your trust %g", m.Trust)
	case *election.Report:
		return statementOf(&m.Statement)
	default:
		return "our link is up"
	}
}

func statementOf(s *election.Statement) string {
	x := view.Figure(s.Figures.X)
	switch s.Round {
	case election.RoundCard:
		return "I have " + view.Count(len(s.Card), "neighbour")
	case election.RoundClustering:
		return fmt.Sprintf("my clustering is %.3g, and x1 is %s", float64(s.Figures.Clustering)/1e6, x)
	case election.RoundRole:
		return fmt.Sprintf("my role is %s, and x2 is %s", s.Figures.Role.String(), x)
	default:
		return "x3 is " + x
	}
}
