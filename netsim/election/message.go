package election

import (
	"encoding/binary"
	"math"
	"slices"
)

// Epoch numbers the elections of a network. A new one voids all earlier messages.
type Epoch uint32

// Message is a [Hello], [Report], [Endorsement] or [Claim]. It is shared by
// reference, also between goroutines, and nobody changes it once it has been sent.
type Message interface {
	Kind() Kind
	epoch() Epoch
}

// Kind is the type of a message, for logs and drawings.
type Kind uint8

// The kinds of message. A card is the report of RoundCard.
const (
	KindHello Kind = iota
	KindCard
	KindReport
	KindEndorsement
	KindClaim
)

func (k Kind) String() string {
	return [...]string{"hello", "card", "report", "endorsement", "claim"}[k]
}

// Hello tells a neighbour that the link is up.
type Hello struct{ Epoch Epoch }

// Statement is what a node says of itself in one round. It is signed apart
// from its evidence, so that it can serve as evidence in the next round.
type Statement struct {
	memo *ownMemo[Statement] // first, to share a cache line with what else each receiver reads

	Figures   Figures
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
	Rank         Rank
	Figures      Figures
	Trust        float64
	Endorsements []*Endorsement // by ascending endorser
	Signature    Signature

	memo *ownMemo[Claim]
}

// Beats reports whether c ranks above other. Any claim beats nil.
func (c *Claim) Beats(other *Claim) bool {
	return other == nil || c != other && c.Rank.Compare(&other.Rank) < 0
}

// Kind implements Message.
func (Hello) Kind() Kind { return KindHello }

// Kind implements Message.
func (r *Report) Kind() Kind {
	if r.Round == RoundCard {
		return KindCard
	}
	return KindReport
}

// Kind implements Message.
func (*Endorsement) Kind() Kind { return KindEndorsement }

// Kind implements Message.
func (*Claim) Kind() Kind { return KindClaim }

func (h Hello) epoch() Epoch        { return h.Epoch }
func (r *Report) epoch() Epoch      { return r.Epoch }
func (e *Endorsement) epoch() Epoch { return e.Epoch }
func (c *Claim) epoch() Epoch       { return c.Epoch }

// fixedContent is the most that is signed, a card aside: a header and a rating.
const fixedContent = 37

// appendHeader starts the bytes to sign. The kind comes first, so that no
// signature can be passed off as one of another kind.
func appendHeader(b []byte, kind Kind, epoch Epoch, subject NodeID, f Figures) []byte {
	b = append(b, byte(kind), byte(f.Shape), byte(f.Role), bit(f.RoomNext), bit(f.Eligible))
	b = binary.BigEndian.AppendUint32(b, uint32(epoch))
	b = binary.BigEndian.AppendUint32(b, uint32(subject))
	b = binary.BigEndian.AppendUint32(b, uint32(f.Degree))
	b = binary.BigEndian.AppendUint32(b, uint32(f.Clustering))
	return binary.BigEndian.AppendUint64(b, uint64(f.X))
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// AppendContent appends the bytes that the author signs.
func (s *Statement) AppendContent(b []byte) []byte {
	b = slices.Grow(b, fixedContent+4*len(s.Card))
	b = append(appendHeader(b, KindReport, s.Epoch, s.Author, s.Figures), byte(s.Round))
	for _, id := range s.Card {
		b = binary.BigEndian.AppendUint32(b, uint32(id))
	}
	return b
}

// AppendContent appends the bytes that the endorser of a candidate signs.
func (e *Endorsement) AppendContent(b []byte, candidate NodeID, f Figures) []byte {
	b = appendHeader(b, KindEndorsement, e.Epoch, candidate, f)
	return binary.BigEndian.AppendUint64(b, math.Float64bits(e.Trust))
}

// AppendContent appends the bytes that the candidate signs. They determine the rank.
func (c *Claim) AppendContent(b []byte) []byte {
	b = appendHeader(b, KindClaim, c.Epoch, c.Candidate, c.Figures)
	return binary.BigEndian.AppendUint64(b, math.Float64bits(c.Trust))
}
