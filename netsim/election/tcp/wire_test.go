package tcp

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// messages has one of each kind, with every field set.
func messages() []protocol.Message {
	figures := election.Figures{
		X: 1 << 40, Degree: 7, Clustering: 999_999, Shape: 2, Role: election.Bridge, RoomNext: true, Eligible: true,
	}
	card := protocol.Statement{Epoch: 3, Author: 900, Round: protocol.RoundCard, Card: []election.NodeID{-1, 5, 1 << 30}, Signature: "by 900"}
	endorsement := &protocol.Endorsement{Epoch: 3, By: 4, Trust: 0.3, Signature: "by 4"}
	claim := &protocol.Claim{
		Epoch: 3, Candidate: 5, Rank: election.Rank{Score: 612_345, Eligible: true, Lot: election.DrawLot("5")},
		Figures: figures, Trust: 0.1, Endorsements: []*protocol.Endorsement{endorsement, {By: 8}}, Signature: "by 5",
	}
	records := []*protocol.Record{{Epoch: 3, Author: 5, Card: card.Card, Claim: claim, Signature: "by 5"}, {Author: 6}}
	return []protocol.Message{
		protocol.Hello{Epoch: 1 << 31},
		&protocol.Report{Statement: card},
		&protocol.Report{
			Statement: protocol.Statement{Epoch: 3, Author: 5, Round: protocol.RoundClustering, Figures: figures},
			Heard:     []*protocol.Statement{&card, {Author: 1}, &card},
		},
		endorsement,
		&protocol.Backing{Claim: claim, Parent: election.Nobody, Depth: 12},
		&protocol.Bundle{Officer: claim, Record: records[0], Below: []*protocol.Bundle{{Officer: claim, Record: records[1]}}},
		&protocol.Call{Officer: claim, Holds: card.Card, Signature: "by 5"},
		&protocol.Batch{Officer: claim, Records: records},
		&protocol.HandOver{Officer: claim, Chosen: &protocol.Claim{Candidate: 6}, Signature: "by 5"},
	}
}

func unframe(t testing.TB, frame []byte) []byte {
	t.Helper()
	body, err := readFrame(bufio.NewReader(bytes.NewReader(frame)))
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestMessagesSurviveTheWire(t *testing.T) {
	for _, want := range messages() {
		sent, got, err := citations{}.decode(unframe(t, encode(1234, want)))
		if err != nil || sent != 1234 || !reflect.DeepEqual(got, want) {
			t.Errorf("sent %+v at 1234, got %+v at %d, %v", want, got, sent, err)
		}
	}
}

func TestShortOrLongBodyIsRefused(t *testing.T) {
	for _, m := range messages() {
		body := unframe(t, encode(1, m))
		for size := range body {
			if _, _, err := (citations{}).decode(body[:size]); err == nil {
				t.Errorf("a %T cut to %d of %d bytes was read", m, size, len(body))
			}
		}
		if _, _, err := (citations{}).decode(append(body, 0)); err == nil {
			t.Errorf("a %T with a byte too many was read", m)
		}
	}
}

func TestFalseFrameLengthIsRefused(t *testing.T) {
	for _, size := range []int64{-1, maxFrame + 1, 1 << 62} {
		if _, err := readFrame(bufio.NewReader(bytes.NewReader(binary.AppendVarint(nil, size)))); !errors.Is(err, errMalformed) {
			t.Errorf("length %d: got %v", size, err)
		}
	}
}

func TestLongestBundleFitsAFrame(t *testing.T) {
	signature := protocol.Signature(make([]byte, 64))
	record := &protocol.Record{Author: maxNodes, Claim: &protocol.Claim{Signature: signature}, Signature: signature}
	for id := range election.NodeID(maxNodes) {
		record.Card = append(record.Card, id)
		record.Claim.Endorsements = append(record.Claim.Endorsements, &protocol.Endorsement{By: id, Signature: signature})
	}
	var one encoder
	one.records([]*protocol.Record{record})
	if size := (maxNodes + 1) * len(one); size > maxFrame {
		t.Errorf("it takes %d bytes", size)
	}
}

func FuzzDecode(f *testing.F) {
	for _, m := range messages() {
		f.Add(unframe(f, encode(77, m)))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		sent, m, err := citations{}.decode(body)
		if err != nil {
			return
		}
		frame := encode(sent, m)
		sent, m, err = citations{}.decode(unframe(t, frame))
		if err != nil || !bytes.Equal(encode(sent, m), frame) {
			t.Errorf("what was read does not survive the wire: %v", err)
		}
	})
}
