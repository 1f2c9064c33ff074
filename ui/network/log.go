package network

import (
	"fmt"
	"strings"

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

// matching returns the deliveries that pass a test, newest first.
func (l *messageLog) matching(passes func(sim.Delivery) bool) []sim.Delivery {
	var found []sim.Delivery
	for back := range len(l.ring) {
		if d := l.ring[(l.next+len(l.ring)-1-back)%len(l.ring)]; passes(d) {
			found = append(found, d)
		}
	}
	return found
}

// logFilter passes a delivery if each of the words is its kind, or the name of
// its sender, its receiver or the candidate that it recommends.
func logFilter(text string, name func(election.NodeID) string) func(sim.Delivery) bool {
	words := strings.Fields(strings.ToLower(text))
	return func(d sim.Delivery) bool {
		claim, isClaim := d.Message.(*election.Claim)
		for _, word := range words {
			switch {
			case strings.HasPrefix(word, d.Message.Kind().String()):
			case hasWord(name(d.From), word), hasWord(name(d.To), word):
			case isClaim && hasWord(name(claim.Candidate), word):
			default:
				return false
			}
		}
		return true
	}
}

func hasWord(name, word string) bool {
	for part := range strings.FieldsSeq(name) {
		if strings.EqualFold(part, word) {
			return true
		}
	}
	return false
}

// contentOf says what a message tells its receiver.
func contentOf(message election.Message, name func(election.NodeID) string) string {
	switch m := message.(type) {
	case *election.Claim:
		return fmt.Sprintf("%s should lead, with a score of %s", name(m.Candidate), view.Figure(m.Rank.Score))
	case *election.Endorsement:
		return fmt.Sprintf("your figures hold; I rate your trust %s", formatShare(m.Trust))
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
		return fmt.Sprintf("I have %s", view.Count(len(s.Card), "neighbour"))
	case election.RoundClustering:
		return fmt.Sprintf("my clustering is %.3g, and x1 is %s", float64(s.Figures.Clustering)/1e6, x)
	case election.RoundRole:
		return fmt.Sprintf("my role is %s, and x2 is %s", s.Figures.Role.String(), x)
	default:
		return fmt.Sprintf("x3 is %s", x)
	}
}
