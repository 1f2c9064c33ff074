package protocol_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
)

// phantomClaim is a claim for a node that is not in the network, above any real one.
func phantomClaim(score int64) *protocol.Claim {
	return &protocol.Claim{Epoch: 1, Candidate: 99, Rank: election.Rank{Eligible: true, Score: 1_000_000 + score}}
}

// sent returns the deliveries of one link, from a tick on.
func (c *cluster) sent(from, to string, since election.Tick) []delivery {
	return slices.DeleteFunc(slices.Clone(c.log), func(l delivery) bool { return l.from != from || l.to != to || l.sent < since })
}

func TestTheSixRounds(t *testing.T) {
	for rules, want := range map[election.Rules][]string{
		election.Paper:    {"Hello", "Report", "Report", "Report", "Report", "Backing"},
		election.Hardened: {"Hello", "Report", "Report", "Report", "Report", "Report", "Endorsement", "Backing"},
	} {
		c := newCluster(rules, shapes.Groups("a b c"))
		c.start(1)
		c.play(9)
		var got []string
		for _, l := range c.sent("a", "b", 0) {
			got = append(got, strings.TrimLeft(fmt.Sprintf("%T", l.message), "*")[len("protocol."):])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: a sent %v, want %v", rules, got, want)
		}
	}
}

func TestANodeWaitsForARoundUntilItsDeadline(t *testing.T) {
	for silentFrom := range election.Tick(6) {
		c := newCluster(election.Hardened, room())
		c.tamper = func(l delivery) protocol.Message {
			if l.from == "x" && l.sent >= silentFrom {
				return nil
			}
			return l.message
		}
		c.start(1)
		c.play(int(silentFrom+1)*maxDelay - 1)
		if round := c.node("a").State().Round; round != protocol.Round(silentFrom+1) || c.grounds("a", "x") != nil {
			t.Errorf("a gave up on round %d early, and is in round %d", silentFrom+1, round)
		}
		c.play(1)
		if got := c.grounds("a", "x"); !slices.Equal(got, []election.Ground{election.LateReport}) {
			t.Errorf("round %d: flagged for %v", silentFrom+1, got)
		}
		c.play(300)
		for _, id := range []string{"a", "b", "c", "far"} {
			accusesHonest := slices.ContainsFunc(c.node(id).Flags(), func(f election.Flag) bool { return f.Node != c.index("x") })
			if best := c.node(id).Best(); best == nil || best != c.node("a").Best() || accusesHonest {
				t.Errorf("round %d: %s backs %+v and flags %v", silentFrom+1, id, best, c.node(id).Flags())
			}
		}
	}
}

func TestASlotIsNeverExtendedAndSendsOnlyTheBest(t *testing.T) {
	c := newCluster(election.Unchecked, shapes.Groups("a b c")).elect()
	opened, settled := c.now, c.node("a").Best()
	good, better := phantomClaim(1), phantomClaim(2)
	c.offer("b", "a", good)
	c.play(5)
	c.offer("b", "a", better)
	c.offer("c", "a", good) // the number of votes never counts

	// In a triangle x3 is 27, so c is 0.2 and the slot 18 ticks.
	end := c.node("a").State().SlotEnd
	if queue := c.node("a").State().Queue; end != opened+18 || !slices.Equal(queue, []*protocol.Claim{settled, good, better}) {
		t.Fatalf("the slot ends at %d, with queue %v", end, queue)
	}
	c.play(100)
	want := []delivery{{"a", "c", end, &protocol.Backing{Claim: better, Parent: c.index("b"), Depth: 1}}}
	if got := c.sent("a", "c", opened); !reflect.DeepEqual(got, want) || len(c.node("a").State().Queue) != 1 {
		t.Errorf("a sent %v, want %v; it holds %v", got, want, c.node("a").State().Queue)
	}
}

func TestABridgePassesNewsAtOnceToEveryone(t *testing.T) {
	c := newCluster(election.Unchecked, shapes.Groups("a relay", "relay b")).elect()
	relay, news := c.node("relay"), phantomClaim(2)
	load := relay.State().Relayed
	c.offer("a", "relay", news)
	c.offer("a", "relay", phantomClaim(1))
	passed := &protocol.Backing{Claim: news, Parent: c.index("a"), Depth: 1}
	want := []delivery{{"relay", "a", c.now, passed}, {"relay", "b", c.now, passed}}
	if !reflect.DeepEqual(c.inFlight, want) || relay.State().Relayed != load+1 || len(relay.State().Queue) > 0 {
		t.Errorf("sent %v, load %d, queue %v", c.inFlight, relay.State().Relayed-load, relay.State().Queue)
	}
}

func TestASilentBridgeIsFlagged(t *testing.T) {
	c := newCluster(election.Paper, shapes.Groups("a relay", "relay b"))
	c.tamper = func(l delivery) protocol.Message {
		if _, claim := l.message.(*protocol.Backing); claim && l.from == "relay" && l.to == "a" {
			return nil
		}
		return l.message
	}
	flaggedAt := func(by string) election.Tick {
		for c.grounds(by, "relay") == nil && c.now < 1000 {
			c.play(1)
		}
		return c.now
	}
	c.start(1)
	if at := flaggedAt("a"); at != 6*maxDelay || c.grounds("a", "relay")[0] != election.SilentBridge {
		t.Errorf("an early claim: flagged at tick %d", at)
	}
	c.play(100)
	c.tamper = func(delivery) protocol.Message { return nil }
	c.offer("relay", "b", phantomClaim(1))
	if at := flaggedAt("b"); at != 1000 {
		t.Errorf("flagged at tick %d for a claim that came from the bridge itself", at)
	}
}

func TestABridgeHasTwoDelaysToAnswer(t *testing.T) {
	c := newCluster(election.Paper, shapes.Groups("a b c", "a relay", "relay d")).elect()
	c.tamper = func(delivery) protocol.Message { return nil }
	c.offer("b", "a", phantomClaim(1))
	sent := c.node("a").State().SlotEnd
	c.play(int(sent-c.now) + 2*maxDelay - 1)
	early := c.grounds("a", "relay")
	c.play(1)
	if got := c.grounds("a", "relay"); early != nil || !slices.Equal(got, []election.Ground{election.SilentBridge}) {
		t.Errorf("flagged for %v a tick early, and for %v on time", early, got)
	}
}

func TestANewEpochVoidsClaimsAndKeepsFlags(t *testing.T) {
	c := newCluster(election.Hardened, room()).elect()
	old := c.node("a").Best()
	for _, accuser := range []string{"a", "b"} {
		c.offer("x", accuser, phantomClaim(1))
	}
	c.start(2)
	c.offer("b", "a", old)
	if best := c.node("a").Best(); best != nil {
		t.Errorf("a backs %+v", best)
	}
	c.play(300)
	if claim := c.claimOf("x"); claim.Epoch != 1 || c.claimOf("c").Epoch != 2 {
		t.Errorf("x stood with %+v, though only c may still endorse it", claim)
	}
}

func TestAClaimCarriesTheBestEndorsements(t *testing.T) {
	c := newCluster(election.Hardened, shapes.Groups("a b c d x"))
	ratings := map[string]float64{"a": 0.1, "b": 0.7, "c": 0.9, "d": 0.3}
	c.tamper = func(l delivery) protocol.Message {
		e, ok := l.message.(*protocol.Endorsement)
		if !ok || l.to != "x" {
			return l.message
		}
		rated := &protocol.Endorsement{Epoch: e.Epoch, By: e.By, Trust: ratings[l.from]}
		rated.Signature = plainKeys(e.By).Sign(rated.AppendContent(nil, c.index("x"), c.node("x").State().Figures))
		return rated
	}
	var announced []float64
	for _, l := range c.elect().sent("x", "a", 0) {
		if b, ok := l.message.(*protocol.Backing); ok && b.Claim.Candidate == c.index("x") {
			announced = append(announced, b.Claim.Trust)
		}
	}
	if !slices.Equal(announced, []float64{0.1, 0.7}) || c.node("a").Best() != c.claimOf("x") {
		t.Errorf("x announced a trust of %v, and a backs %+v", announced, c.node("a").Best())
	}
}
