package tcp

import (
	"encoding/binary"
	"math"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// A frame is its length, the tick at which it was sent, a tag and a message.
// Whole numbers are varints, and each list or string follows its length.
const (
	tagHello byte = iota + 1
	tagReport
	tagEndorsement
	tagClaim
)

// encoder appends the parts of a message to itself.
type encoder []byte

// encode returns the frame of a message.
func encode(sent election.Tick, m protocol.Message) []byte {
	var body, frame encoder
	body.number(int64(sent))
	switch m := m.(type) {
	case protocol.Hello:
		body = append(body, tagHello)
		body.number(int64(m.Epoch))
	case *protocol.Report:
		body = append(body, tagReport)
		body.report(m)
	case *protocol.Endorsement:
		body = append(body, tagEndorsement)
		body.endorsement(m)
	case *protocol.Claim:
		body = append(body, tagClaim)
		body.claim(m)
	}
	frame.text(string(body))
	return frame
}

// report gives each cited statement a length, by which a receiver can pass
// over one that it has read before.
func (e *encoder) report(r *protocol.Report) {
	e.statement(&r.Statement)
	e.number(int64(len(r.Heard)))
	var cited encoder
	for _, s := range r.Heard {
		cited = cited[:0]
		cited.statement(s)
		e.text(string(cited))
	}
}

func (e *encoder) statement(s *protocol.Statement) {
	e.number(int64(s.Epoch))
	e.number(int64(s.Author))
	e.number(int64(s.Round))
	e.figures(s.Figures)
	e.number(int64(len(s.Card)))
	for _, id := range s.Card {
		e.number(int64(id))
	}
	e.text(string(s.Signature))
}

func (e *encoder) endorsement(m *protocol.Endorsement) {
	e.number(int64(m.Epoch))
	e.number(int64(m.By))
	e.rating(m.Trust)
	e.text(string(m.Signature))
}

func (e *encoder) claim(c *protocol.Claim) {
	e.number(int64(c.Epoch))
	e.number(int64(c.Candidate))
	e.number(c.Rank.Score)
	e.truth(c.Rank.Eligible)
	*e = append(*e, c.Rank.Lot[:]...)
	e.figures(c.Figures)
	e.rating(c.Trust)
	e.number(int64(len(c.Endorsements)))
	for _, m := range c.Endorsements {
		e.endorsement(m)
	}
	e.text(string(c.Signature))
}

func (e *encoder) figures(f election.Figures) {
	e.number(f.X)
	e.number(int64(f.Degree))
	e.number(int64(f.Clustering))
	e.number(int64(f.Shape))
	e.number(int64(f.Role))
	e.truth(f.RoomNext)
	e.truth(f.Eligible)
}

func (e *encoder) number(n int64) { *e = binary.AppendVarint(*e, n) }

func (e *encoder) rating(r float64) { *e = binary.BigEndian.AppendUint64(*e, math.Float64bits(r)) }

func (e *encoder) truth(set bool) {
	if set {
		e.number(1)
	} else {
		e.number(0)
	}
}

func (e *encoder) text(s string) {
	e.number(int64(len(s)))
	*e = append(*e, s...)
}
