package tcp

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// A frame is its length, the tick at which it was sent, a tag and a message.
// Whole numbers are varints, and each list or string follows its length.
const (
	tagHello byte = iota + 1
	tagReport
	tagEndorsement
	tagBacking
	tagBundle
	tagCall
	tagBatch
	tagHandOver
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
	case *protocol.Backing:
		body = append(body, tagBacking)
		body.claim(m.Claim)
		body.number(int64(m.Parent))
		body.number(int64(m.Depth))
	case *protocol.Bundle:
		body = append(body, tagBundle)
		body.claim(m.Officer)
		body.records(slices.Collect(m.Records()))
	case *protocol.Call:
		body = append(body, tagCall)
		body.claim(m.Officer)
		body.nodes(m.Holds)
		body.text(string(m.Signature))
	case *protocol.Batch:
		body = append(body, tagBatch)
		body.claim(m.Officer)
		body.records(m.Records)
	case *protocol.HandOver:
		body = append(body, tagHandOver)
		body.claim(m.Officer)
		body.claim(m.Chosen)
		body.text(string(m.Signature))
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
	e.nodes(s.Card)
	e.text(string(s.Signature))
}

func (e *encoder) nodes(ids []election.NodeID) {
	e.number(int64(len(ids)))
	for _, id := range ids {
		e.number(int64(id))
	}
}

func (e *encoder) records(records []*protocol.Record) {
	e.number(int64(len(records)))
	for _, r := range records {
		e.number(int64(r.Epoch))
		e.number(int64(r.Author))
		e.nodes(r.Card)
		e.text(string(r.Signature))
		e.truth(r.Claim != nil)
		if r.Claim != nil {
			e.claim(r.Claim)
		}
	}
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
