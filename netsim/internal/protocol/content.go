package protocol

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
)

// signedKind says what a signature is for.
type signedKind uint8

const (
	signedStatement signedKind = iota
	signedEndorsement
	signedClaim
	signedRecord
	signedCall
	signedHandOver
)

// fixedContent is the most that is signed, a card aside: a header and a rating.
const fixedContent = 37

// appendHeader starts the bytes to sign. The kind comes first, so that no
// signature can be passed off as one of another kind.
func appendHeader(b []byte, kind signedKind, epoch Epoch, subject NodeID, f election.Figures) []byte {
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
	b = append(appendHeader(b, signedStatement, s.Epoch, s.Author, s.Figures), byte(s.Round))
	return appendNodes(b, s.Card...)
}

func appendNodes(b []byte, ids ...NodeID) []byte {
	for _, id := range ids {
		b = binary.BigEndian.AppendUint32(b, uint32(id))
	}
	return b
}

// AppendContent appends the bytes that the endorser of a candidate signs.
func (e *Endorsement) AppendContent(b []byte, candidate NodeID, f election.Figures) []byte {
	b = appendHeader(b, signedEndorsement, e.Epoch, candidate, f)
	return binary.BigEndian.AppendUint64(b, math.Float64bits(e.Trust))
}

// AppendContent appends the bytes that the candidate signs. They determine the rank.
func (c *Claim) AppendContent(b []byte) []byte {
	b = appendHeader(b, signedClaim, c.Epoch, c.Candidate, c.Figures)
	return binary.BigEndian.AppendUint64(b, math.Float64bits(c.Trust))
}

// AppendContent appends the bytes that the author signs. They cover its claim, so that no relay can remove that.
func (r *Record) AppendContent(b []byte) []byte {
	b = append(appendHeader(b, signedRecord, r.Epoch, r.Author, election.Figures{}), bit(r.Claim != nil))
	if r.Claim != nil {
		b = r.Claim.AppendContent(b)
	}
	return appendNodes(b, r.Card...)
}

// AppendContent appends the bytes that the officer signs.
func (c *Call) AppendContent(b []byte) []byte {
	return appendNodes(appendOfficer(b, signedCall, c.Officer), c.Holds...)
}

// AppendContent appends the bytes that the officer signs.
func (h *HandOver) AppendContent(b []byte) []byte {
	return appendNodes(appendOfficer(b, signedHandOver, h.Officer), h.Chosen.Candidate)
}

// appendOfficer binds what an officer signs to the rank of one of its claims. An honest
// officer whose claim improves hands over again, and that must not pass for doing so twice.
func appendOfficer(b []byte, kind signedKind, c *Claim) []byte {
	b = appendHeader(b, kind, c.Epoch, c.Candidate, election.Figures{Eligible: c.Rank.Eligible})
	return binary.BigEndian.AppendUint64(b, uint64(c.Rank.Score))
}
