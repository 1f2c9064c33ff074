package protocol_test

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

// maxDelay is the D of a cluster's time-outs.
const maxDelay = 5

// plainKeys sign by writing the signer's name beside the content.
type plainKeys election.NodeID

func (k plainKeys) Sign(content []byte) protocol.Signature {
	return protocol.Signature(fmt.Sprintf("%d:%s", k, content))
}

func (plainKeys) Verify(signer election.NodeID, content []byte, signature protocol.Signature) bool {
	return signature == plainKeys(signer).Sign(content)
}

// delivery is a message between two nodes, named by id.
type delivery struct {
	from, to string
	sent     election.Tick
	message  protocol.Message
}

// cluster drives nodes over links that all take one tick, and lets a test
// rewrite or drop what they send.
type cluster struct {
	graph    *topology.Graph
	protocol *protocol.Protocol
	nodes    []protocol.Node
	// tamper returns the message to deliver in place of a delivery's, or nil.
	tamper   func(delivery) protocol.Message
	now      election.Tick
	inFlight []delivery
	log      []delivery
}

func newCluster(rules election.Rules, g *topology.Graph) *cluster {
	settings := election.DefaultSettings()
	settings.Rules = rules
	c := &cluster{graph: g, protocol: must(protocol.New(g, settings, maxDelay))}
	c.tamper = func(l delivery) protocol.Message { return l.message }
	rate := func(id election.NodeID) float64 { return g.Node(id).Trust }
	for id := range election.NodeID(g.Len()) {
		c.nodes = append(c.nodes, protocol.NewNode(protocol.NewHost(c.protocol, rate), id, plainKeys(id)))
	}
	return c
}

func (c *cluster) index(id string) election.NodeID {
	i, _ := c.graph.Index(id)
	return i
}

func (c *cluster) node(id string) *protocol.Node { return &c.nodes[c.index(id)] }

func (c *cluster) start(epoch protocol.Epoch) {
	for id := range election.NodeID(len(c.nodes)) {
		c.enqueue(id, c.nodes[id].Start(c.now, epoch, c.graph.Neighbours(id)))
	}
}

func (c *cluster) enqueue(from election.NodeID, sends []protocol.Send) {
	for _, send := range sends {
		for port, to := range c.graph.Neighbours(from) {
			if send.To == protocol.Everyone || send.To == protocol.Port(port) {
				l := delivery{from: c.graph.Node(from).ID, to: c.graph.Node(to).ID, sent: c.now, message: send.Message}
				c.inFlight, c.log = append(c.inFlight, l), append(c.log, l)
			}
		}
	}
}

func (c *cluster) deliver(from, to string, m protocol.Message) {
	port := slices.Index(c.graph.Neighbours(c.index(to)), c.index(from))
	c.enqueue(c.index(to), c.node(to).Receive(c.now, protocol.Port(port), m))
}

// offer delivers a claim as its candidate would send it.
func (c *cluster) offer(from, to string, claim *protocol.Claim) {
	c.deliver(from, to, &protocol.Backing{Claim: claim, Parent: election.Nobody})
}

func (c *cluster) play(ticks int) {
	for range ticks {
		c.now++
		due := c.inFlight
		c.inFlight = nil
		for _, l := range due {
			if m := c.tamper(l); m != nil {
				c.deliver(l.from, l.to, m)
			}
		}
		for id := range election.NodeID(len(c.nodes)) {
			if c.nodes[id].Timer() <= c.now {
				c.enqueue(id, c.nodes[id].Wake(c.now))
			}
		}
	}
}

// elect plays a first epoch, for longer than any test's network needs.
func (c *cluster) elect() *cluster {
	c.start(1)
	c.play(300)
	return c
}

// grounds lists why one node has flagged another.
func (c *cluster) grounds(by, of string) (grounds []election.Ground) {
	for _, f := range c.node(by).Flags() {
		if f.Node == c.index(of) {
			grounds = append(grounds, f.Why)
		}
	}
	return grounds
}

// claimOf returns the last claim that a node made for itself.
func (c *cluster) claimOf(id string) *protocol.Claim {
	for _, l := range slices.Backward(c.log) {
		if b, ok := l.message.(*protocol.Backing); ok && b.Claim.Candidate == c.index(id) {
			return b.Claim
		}
	}
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
