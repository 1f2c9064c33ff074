package sim

import (
	"fmt"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// Delivery is a message on its way.
type Delivery struct {
	From, To  election.NodeID
	Sent, Due election.Tick
	// Refused says that it failed the receiver's checks. Only [Sim.Follow] knows that.
	Refused bool

	message protocol.Message
}

// Kind is the type of a message, by the name that the docs give it.
type Kind string

// The kinds of message, in the order of an epoch.
const (
	KindHello       Kind = "hello"
	KindCard        Kind = "card"
	KindReport      Kind = "report"
	KindEndorsement Kind = "endorsement"
	KindClaim       Kind = "claim"
	KindBundle      Kind = "bundle"
	KindCall        Kind = "call"
	KindRecords     Kind = "records"
	KindHandOver    Kind = "hand-over"
)

// Kind returns the type of the message.
func (d *Delivery) Kind() Kind {
	switch m := d.message.(type) {
	case *protocol.Report:
		if m.Round == protocol.RoundCard {
			return KindCard
		}
		return KindReport
	case *protocol.Endorsement:
		return KindEndorsement
	case *protocol.Backing:
		return KindClaim
	case *protocol.Bundle:
		return KindBundle
	case *protocol.Call:
		return KindCall
	case *protocol.Batch:
		return KindRecords
	case *protocol.HandOver:
		return KindHandOver
	}
	return KindHello
}

// Candidate is the node that the message says should lead, or election.Nobody.
func (d *Delivery) Candidate() election.NodeID {
	switch m := d.message.(type) {
	case *protocol.Backing:
		return m.Claim.Candidate
	case *protocol.HandOver:
		return m.Chosen.Candidate
	}
	return election.Nobody
}

// Officer is the node that signed a call or a hand-over, and election.Nobody for any other message.
func (d *Delivery) Officer() election.NodeID {
	switch m := d.message.(type) {
	case *protocol.Call:
		return m.Officer.Candidate
	case *protocol.HandOver:
		return m.Officer.Candidate
	}
	return election.Nobody
}

// Records counts those that a bundle or a batch carries, which takes time in step with their number.
func (d *Delivery) Records() (count int) {
	switch m := d.message.(type) {
	case *protocol.Bundle:
		for range m.Records() {
			count++
		}
	case *protocol.Batch:
		count = len(m.Records)
	}
	return count
}

// Says puts the message in words, given the names of the nodes.
func (d *Delivery) Says(name func(election.NodeID) string) string {
	switch m := d.message.(type) {
	case *protocol.Report:
		return statementSays(&m.Statement)
	case *protocol.Endorsement:
		return fmt.Sprintf("your figures hold; I rate your trust %g", m.Trust)
	case *protocol.Backing:
		return fmt.Sprintf("%s should lead, with a score of %.4f",
			name(m.Claim.Candidate), float64(m.Claim.Rank.Score)/1e6)
	case *protocol.Bundle:
		return fmt.Sprintf("the records from my branch for %s number %d", name(m.Officer.Candidate), d.Records())
	case *protocol.Call:
		return fmt.Sprintf("%s calls for the records that it lacks; it has %d", name(m.Officer.Candidate), len(m.Holds))
	case *protocol.Batch:
		return fmt.Sprintf("these records that %s called for number %d", name(m.Officer.Candidate), d.Records())
	case *protocol.HandOver:
		return fmt.Sprintf("%s hands over to %s", name(m.Officer.Candidate), name(m.Chosen.Candidate))
	}
	return "our link is up"
}

func statementSays(s *protocol.Statement) string {
	switch s.Round {
	case protocol.RoundCard:
		return fmt.Sprintf("my neighbours number %d", len(s.Card))
	case protocol.RoundClustering:
		return fmt.Sprintf("my clustering is %.3g, and x1 is %d", float64(s.Figures.Clustering)/1e6, s.Figures.X)
	case protocol.RoundRole:
		return fmt.Sprintf("my role is %s, and x2 is %d", s.Figures.Role, s.Figures.X)
	}
	return fmt.Sprintf("x3 is %d", s.Figures.X)
}
