package protocol

import "github.com/trustbench/trustbench/netsim/election"

// Epoch numbers the elections of a network. A new one voids all earlier messages.
type Epoch uint32

// Round numbers the six exchanges that precede the vote.
type Round uint8

// The rounds, by what each one carries.
const (
	RoundHello      Round = iota + 1
	RoundCard             // the list of neighbours
	RoundClustering       // clustering and x1
	RoundRole             // role and x2
	RoundCentrality       // x3, and whether a room is next to the node
	RoundClaim            // the node as a candidate
)

// Message is a [Hello], [Report], [Endorsement] or [Backing], or one of the hand-over's: a [Bundle],
// [Call], [Batch] or [HandOver]. It is shared by reference, also between goroutines, and nobody
// changes it once it has been sent.
type Message interface{ epoch() Epoch }

// Hello tells a neighbour that the link is up.
type Hello struct{ Epoch Epoch }

// Statement is what a node says of itself in one round. It is signed apart
// from its evidence, so that it can serve as evidence in the next round.
type Statement struct {
	memo *ownMemo[Statement] // first, to share a cache line with what else each receiver reads

	Figures   election.Figures
	Epoch     Epoch
	Author    NodeID
	Round     Round
	Card      []NodeID // the author's neighbours, ascending; only in RoundCard
	Signature Signature
}

// Report is a statement with the evidence from which it can be recomputed.
type Report struct {
	Statement
	// Heard is the neighbours' statements of the round before, by ascending author.
	Heard []*Statement
}

// Endorsement is a neighbour's word that it recomputed a candidate's figures.
// Its signature also covers the candidate and those figures.
type Endorsement struct {
	Epoch     Epoch
	By        NodeID
	Trust     float64 // the endorser's own rating of the candidate
	Signature Signature
}

// Claim puts a candidate forward. Only the hardened rules endorse and sign it.
type Claim struct {
	Epoch        Epoch
	Candidate    NodeID
	Rank         election.Rank
	Figures      election.Figures
	Trust        float64
	Endorsements []*Endorsement // by ascending endorser
	Signature    Signature

	memo *ownMemo[Claim]
}

// Beats reports whether c ranks above other. Any claim beats nil.
func (c *Claim) Beats(other *Claim) bool {
	return other == nil || c != other && c.Rank.Compare(&other.Rank) < 0
}

// Matches reports whether c is as good as other, and so for the same candidate. No claim matches nil.
func (c *Claim) Matches(other *Claim) bool {
	return c == other || other != nil && c.Rank.Score == other.Rank.Score && c.Rank == other.Rank
}

// Backing is a claim as it is passed on. The sender adds its place in the claim's tree, unsigned.
type Backing struct {
	Claim  *Claim
	Parent NodeID // election.Nobody for the candidate itself
	Depth  int32
}

func (h Hello) epoch() Epoch        { return h.Epoch }
func (r *Report) epoch() Epoch      { return r.Epoch }
func (e *Endorsement) epoch() Epoch { return e.Epoch }
func (b *Backing) epoch() Epoch     { return b.Claim.Epoch }
