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
)

// Kind returns the type of the message.
func (d Delivery) Kind() Kind {
	switch m := d.message.(type) {
	case *protocol.Report:
		if m.Round == protocol.RoundCard {
			return KindCard
		}
		return KindReport
	case *protocol.Endorsement:
		return KindEndorsement
	case *protocol.Claim:
		return KindClaim
	}
	return KindHello
}

// Candidate is the node that the message says should lead, or election.Nobody.
func (d Delivery) Candidate() election.NodeID {
	if c, ok := d.message.(*protocol.Claim); ok {
		return c.Candidate
	}
	return election.Nobody
}

// Says puts the message in words, given the names of the nodes.
func (d Delivery) Says(name func(election.NodeID) string) string {
	switch m := d.message.(type) {
	case *protocol.Report:
		return statementSays(&m.Statement)
	case *protocol.Endorsement:
		return fmt.Sprintf("your figures hold; I rate your trust %g", m.Trust)
	case *protocol.Claim:
		return fmt.Sprintf("%s should lead, with a score of %.4f", name(m.Candidate), float64(m.Rank.Score)/1e6)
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
