package protocol_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
)

// The race detector judges this test: in each tick every node reads the same
// messages as its neighbours, on a goroutine of its own.
func TestNodesOnTheirOwnGoroutinesShareMessages(t *testing.T) {
	for _, rules := range []election.Rules{election.Hardened, election.Paper} {
		c := newCluster(rules, shapes.Field(30))
		c.start(1)
		for range 400 {
			c.now++
			due, sends := c.inFlight, make([][]protocol.Send, len(c.nodes))
			c.inFlight = nil
			var nodes sync.WaitGroup
			for id := range election.NodeID(len(c.nodes)) {
				nodes.Go(func() { sends[id] = c.playAlone(id, due) })
			}
			nodes.Wait()
			for id, sent := range sends {
				c.enqueue(election.NodeID(id), sent)
			}
		}
		members := c.graph.Components()[0]
		want := c.protocol.Winner(election.Profiles(c.graph, c.protocol.Weights), members)
		for _, id := range members {
			if best := c.nodes[id].Best(); best == nil || best.Candidate != want {
				t.Fatalf("%v: node %d backs %+v, want %d", rules, id, best, want)
			}
		}
	}
}

// playAlone plays one node's part of a tick, and touches no other node.
func (c *cluster) playAlone(id election.NodeID, due []delivery) (sends []protocol.Send) {
	node := &c.nodes[id]
	for _, l := range due {
		if c.index(l.to) == id {
			port := protocol.Port(slices.Index(c.graph.Neighbours(id), c.index(l.from)))
			sends = append(sends, node.Receive(c.now, port, l.message)...)
		}
	}
	if node.Timer() <= c.now {
		sends = append(sends, node.Wake(c.now)...)
	}
	return sends
}

func TestReceivingLeavesAMessageAsItWas(t *testing.T) {
	c := newCluster(election.Hardened, room())
	var sent []*protocol.Report
	var before []string
	c.tamper = func(l delivery) protocol.Message {
		if r, ok := l.message.(*protocol.Report); ok {
			sent, before = append(sent, r), append(before, fmt.Sprintf("%#v", *r))
		}
		return l.message
	}
	c.elect()
	for i, r := range sent {
		if now := fmt.Sprintf("%#v", *r); now != before[i] {
			t.Fatalf("%s became %s", before[i], now)
		}
	}
}
