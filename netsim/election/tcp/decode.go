package tcp

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// maxFrame holds the longest bundle: from each node, a full card and a claim that every other has endorsed.
const maxFrame = 96 << 20

var errMalformed = errors.New("a frame is malformed")

// readFrame returns the next frame without its length.
func readFrame(r *bufio.Reader) ([]byte, error) {
	size, err := binary.ReadVarint(r)
	if err != nil {
		return nil, err
	}
	if size < 0 || size > maxFrame {
		return nil, errMalformed
	}
	// The buffer grows only as bytes come, so a false length reserves little memory.
	body := bytes.NewBuffer(make([]byte, 0, min(size, linkBuffer)+bytes.MinRead))
	_, err = io.CopyN(body, r, size)
	return body.Bytes(), err
}

// citations holds the statements that one node has seen cited, by their bytes.
// Every member of a room cites the same ones, so this saves a copy for each.
type citations map[string]*protocol.Statement

// decode reads what readFrame returned. It checks form alone: whether to
// believe a message is for the node to say.
func (seen citations) decode(body []byte) (sent election.Tick, m protocol.Message, err error) {
	d := decoder{rest: body}
	sent = number[election.Tick](&d)
	switch d.take(1)[0] {
	case tagHello:
		m = protocol.Hello{Epoch: number[protocol.Epoch](&d)}
	case tagReport:
		m = d.report(seen)
	case tagEndorsement:
		m = d.endorsement()
	case tagBacking:
		m = &protocol.Backing{Claim: d.claim(), Parent: number[election.NodeID](&d), Depth: number[int32](&d)}
	case tagBundle:
		m = d.bundle()
	case tagCall:
		m = &protocol.Call{Officer: d.claim(), Holds: d.nodes(), Signature: protocol.Signature(d.text())}
	case tagBatch:
		m = &protocol.Batch{Officer: d.claim(), Records: list(&d, d.record)}
	case tagHandOver:
		m = &protocol.HandOver{Officer: d.claim(), Chosen: d.claim(), Signature: protocol.Signature(d.text())}
	}
	if m == nil || !d.finished() {
		return 0, nil, errMalformed
	}
	return sent, m, nil
}

// decoder undoes encoder. After a fault it yields zeros, so its caller need
// only ask at the end whether it has finished.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) fail() { d.rest, d.failed = nil, true }

func (d *decoder) finished() bool { return !d.failed && len(d.rest) == 0 }

func (d *decoder) report(seen citations) *protocol.Report {
	return &protocol.Report{
		Statement: d.statement(),
		Heard:     list(d, func() *protocol.Statement { return d.citation(seen) }),
	}
}

func (d *decoder) citation(seen citations) *protocol.Statement {
	raw := d.text()
	if s, ok := seen[string(raw)]; ok {
		return s
	}
	cited := decoder{rest: raw}
	s := new(cited.statement())
	if !cited.finished() {
		d.fail()
		return nil
	}
	seen[string(raw)] = s
	return s
}

func (d *decoder) statement() protocol.Statement {
	return protocol.Statement{
		Epoch:     number[protocol.Epoch](d),
		Author:    number[election.NodeID](d),
		Round:     number[protocol.Round](d),
		Figures:   d.figures(),
		Card:      d.nodes(),
		Signature: protocol.Signature(d.text()),
	}
}

func (d *decoder) endorsement() *protocol.Endorsement {
	return &protocol.Endorsement{
		Epoch:     number[protocol.Epoch](d),
		By:        number[election.NodeID](d),
		Trust:     d.rating(),
		Signature: protocol.Signature(d.text()),
	}
}

func (d *decoder) claim() *protocol.Claim {
	return &protocol.Claim{
		Epoch:     number[protocol.Epoch](d),
		Candidate: number[election.NodeID](d),
		Rank: election.Rank{
			Score: number[int64](d), Eligible: d.truth(), Lot: election.Lot(d.take(len(election.Lot{}))),
		},
		Figures:      d.figures(),
		Trust:        d.rating(),
		Endorsements: list(d, d.endorsement),
		Signature:    protocol.Signature(d.text()),
	}
}

func (d *decoder) nodes() []election.NodeID {
	return list(d, func() election.NodeID { return number[election.NodeID](d) })
}

// bundle reads a plain list of records, the sender's first. The shape of the tree is of no use to anyone.
func (d *decoder) bundle() *protocol.Bundle {
	b := &protocol.Bundle{Officer: d.claim()}
	records := list(d, d.record)
	if len(records) == 0 {
		d.fail()
		return nil
	}
	b.Record = records[0]
	for _, r := range records[1:] {
		b.Below = append(b.Below, &protocol.Bundle{Officer: b.Officer, Record: r})
	}
	return b
}

func (d *decoder) record() *protocol.Record {
	r := &protocol.Record{
		Epoch:     number[protocol.Epoch](d),
		Author:    number[election.NodeID](d),
		Card:      d.nodes(),
		Signature: protocol.Signature(d.text()),
	}
	if d.truth() {
		r.Claim = d.claim()
	}
	return r
}

func (d *decoder) figures() election.Figures {
	return election.Figures{
		X:          number[int64](d),
		Degree:     number[int32](d),
		Clustering: number[int32](d),
		Shape:      number[election.Shape](d),
		Role:       number[election.Role](d),
		RoomNext:   d.truth(),
		Eligible:   d.truth(),
	}
}

// number reads a varint that must fit in N.
func number[N ~uint8 | ~uint32 | ~int32 | ~int64](d *decoder) N {
	n, size := binary.Varint(d.rest)
	if size <= 0 || int64(N(n)) != n {
		d.fail()
		return 0
	}
	d.rest = d.rest[size:]
	return N(n)
}

// list grows only as items are read, so a false length reserves no memory.
func list[T any](d *decoder, item func() T) (items []T) {
	for left := d.length(); left > 0 && !d.failed; left-- {
		items = append(items, item())
	}
	return items
}

// length reads a count of things that each take at least a byte.
func (d *decoder) length() int {
	n := number[int32](d)
	if n < 0 || int(n) > len(d.rest) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) text() []byte { return d.take(d.length()) }

func (d *decoder) rating() float64 { return math.Float64frombits(binary.BigEndian.Uint64(d.take(8))) }

func (d *decoder) truth() bool { return number[uint8](d) != 0 }

func (d *decoder) take(n int) []byte {
	if n > len(d.rest) {
		d.fail()
		return make([]byte, n)
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}
