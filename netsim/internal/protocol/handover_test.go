package protocol_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
)

// lollipop has its densest room at one end, where a wins the vote, and its centre at q. Every link of its stick has a way round.
func lollipop() *cluster {
	g := shapes.Groups("a b c d e", "a p", "b p2", "p p2", "p q", "p2 q", "p q2", "q q2", "q r", "q2 r2", "q r2",
		"r r2", "r s", "r2 s2", "s s2", "s t", "s2 t", "t u", "s2 u")
	return newCluster(election.Hardened, g)
}

// leaders lists whom the nodes back, each once.
func (c *cluster) leaders() (ids []string) {
	for i := range c.nodes {
		ids = append(ids, c.graph.Node(c.nodes[i].Backs().Candidate).ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (c *cluster) officer() string { return c.graph.Node(c.nodes[0].Best().Candidate).ID }

func sentOf[M protocol.Message](c *cluster) []delivery {
	return slices.DeleteFunc(slices.Clone(c.log), func(l delivery) bool {
		_, is := l.message.(M)
		return !is
	})
}

func (c *cluster) handOver(signer, chosen string) *protocol.HandOver {
	h := &protocol.HandOver{Officer: c.nodes[0].Best(), Chosen: c.claimOf(chosen)}
	h.Signature = plainKeys(c.index(signer)).Sign(h.AppendContent(nil))
	return h
}

func TestTheOfficerHandsOverToTheCentreWithOneBundleFromEachNode(t *testing.T) {
	c := lollipop().elect()
	if got := c.leaders(); !slices.Equal(got, []string{"q"}) || c.officer() == "q" {
		t.Fatalf("%s handed over to %v", c.officer(), got)
	}
	bundles := map[string]int{}
	for _, l := range sentOf[*protocol.Bundle](c) {
		if l.message.(*protocol.Bundle).Officer == c.nodes[0].Best() {
			bundles[l.from]++
		}
	}
	if len(bundles) != c.graph.Len()-1 || slices.Max(slices.Collect(maps.Values(bundles))) != 1 {
		t.Errorf("the bundles came from %v", bundles)
	}
	if calls, handOvers := len(sentOf[*protocol.Call](c)), len(sentOf[*protocol.HandOver](c)); calls > 0 || handOvers != 2*c.graph.Links() {
		t.Errorf("%d calls and %d hand-overs were sent", calls, handOvers)
	}
}

func TestTheCallGetsRoundWhateverARelayDoesToABundle(t *testing.T) {
	for name, spoil := range map[string]func(*protocol.Record) *protocol.Record{
		"left out":          func(*protocol.Record) *protocol.Record { return nil },
		"its claim removed": func(r *protocol.Record) *protocol.Record { r.Claim = nil; return r },
		"its links removed": func(r *protocol.Record) *protocol.Record { r.Card = r.Card[:1]; return r },
		"of another epoch":  func(r *protocol.Record) *protocol.Record { r.Epoch++; return r },
		"its claim unbacked": func(r *protocol.Record) *protocol.Record {
			r.Claim = new(*r.Claim)
			r.Claim.Endorsements = nil
			return r
		},
	} {
		c := lollipop()
		c.tamper = func(l delivery) protocol.Message {
			b, ok := l.message.(*protocol.Bundle)
			if !ok || l.from != "p" && l.from != "p2" {
				return l.message
			}
			spoilt := &protocol.Bundle{Officer: b.Officer, Record: b.Record}
			for r := range b.Records() {
				if r.Author == c.index("q") {
					r = spoil(new(*r))
				}
				if r != nil {
					spoilt.Below = append(spoilt.Below, &protocol.Bundle{Record: r})
				}
			}
			return spoilt
		}
		if got := c.elect().leaders(); !slices.Equal(got, []string{"q"}) || len(sentOf[*protocol.Call](c)) == 0 {
			t.Errorf("with q's record %s, the nodes back %v", name, got)
		}
	}
}

func TestAParentWaitsForAChildByItsDepth(t *testing.T) {
	c := lollipop()
	c.tamper = func(l delivery) protocol.Message {
		if _, bundle := l.message.(*protocol.Bundle); bundle && l.from == "u" {
			return nil
		}
		return l.message
	}
	c.elect().play(1000)
	parent := c.graph.Node(c.node("u").State().Backing.Parent).ID
	var told, bundled election.Tick
	for _, l := range c.log {
		if _, is := l.message.(*protocol.Backing); is && l.from == parent {
			told = l.sent
		} else if _, is := l.message.(*protocol.Bundle); is && l.from == parent {
			bundled = l.sent
		}
	}
	levels := election.Tick(c.graph.Len()) - election.Tick(c.node(parent).State().Backing.Depth)
	if bundled-told != levels*(2*maxDelay+50) || !slices.Equal(c.leaders(), []string{"q"}) {
		t.Errorf("%s waited %d ticks, %d levels from the limit, and the nodes back %v", parent, bundled-told, levels, c.leaders())
	}
}

func TestASecondHandOverLeavesTheOfficerLeadingAndFlagged(t *testing.T) {
	c := lollipop().elect()
	c.deliver("t", "u", c.handOver(c.officer(), "s"))
	c.deliver("t", "u", c.handOver(c.officer(), "r"))
	c.play(50)
	if got := c.leaders(); !slices.Equal(got, []string{c.officer()}) {
		t.Errorf("the nodes back %v", got)
	}
	if got := c.grounds("s", c.officer()); !slices.Equal(got, []election.Ground{election.TwoHandOvers}) {
		t.Errorf("s flagged the officer for %v", got)
	}
	if got := len(sentOf[*protocol.HandOver](c)); got != 2*2*c.graph.Links() {
		t.Errorf("%d hand-overs were sent over %d links", got, c.graph.Links())
	}
}

func TestAForgedHandOverOrCallIsRefused(t *testing.T) {
	for name, forge := range map[string]func(*cluster) protocol.Message{
		"signed by a relay": func(c *cluster) protocol.Message { return c.handOver("t", "t") },
		"with another name": func(c *cluster) protocol.Message {
			h := c.handOver(c.officer(), "q")
			h.Chosen = c.claimOf("t")
			return h
		},
		"to a node with no valid claim": func(c *cluster) protocol.Message {
			h := c.handOver(c.officer(), "t")
			h.Chosen = new(*h.Chosen)
			h.Chosen.Trust = 1
			return h
		},
		"an unsigned call": func(c *cluster) protocol.Message { return &protocol.Call{Officer: c.nodes[0].Best()} },
	} {
		c := lollipop().elect()
		c.deliver("t", "u", forge(c))
		c.play(50)
		if !slices.Equal(c.leaders(), []string{"q"}) || !slices.Equal(c.grounds("u", "t"), []election.Ground{election.Forgery}) {
			t.Errorf("%s: the nodes back %v, and u flagged t for %v", name, c.leaders(), c.grounds("u", "t"))
		}
	}
}
