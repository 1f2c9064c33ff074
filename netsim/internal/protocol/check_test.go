package protocol_test

import (
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
)

// room is four linked nodes, x among them, and a node that x cannot hear.
func room() *topology.Graph { return shapes.Groups("a b c x", "a b far") }

// spoilReport has x send, in place of one report, a copy that it has edited and signed.
func (c *cluster) spoilReport(round protocol.Round, edit func(r *protocol.Report, before election.Figures)) {
	before := map[string]election.Figures{}
	c.tamper = func(l delivery) protocol.Message {
		r, ok := l.message.(*protocol.Report)
		if !ok || l.from != "x" {
			return l.message
		}
		if r.Round != round {
			before[l.to] = r.Figures
			return r
		}
		spoilt := *r
		spoilt.Card, spoilt.Heard = slices.Clone(r.Card), slices.Clone(r.Heard)
		edit(&spoilt, before[l.to])
		spoilt.Signature = plainKeys(r.Author).Sign(spoilt.AppendContent(nil))
		return &spoilt
	}
}

// statement returns what a node has said in a round.
func (c *cluster) statement(id string, round protocol.Round) *protocol.Statement {
	for _, l := range c.log {
		if r, ok := l.message.(*protocol.Report); ok && l.from == id && r.Round == round {
			return &r.Statement
		}
	}
	return nil
}

func TestWhichRulesCatchABadReport(t *testing.T) {
	type heard = []*protocol.Statement
	wrong, omitted := []election.Ground{election.WrongReport}, []election.Ground{election.OmittedAccuser}
	for name, test := range map[string]struct {
		round    protocol.Round
		evidence func(*cluster, heard) heard
		want     []election.Ground
	}{
		"nothing changed":               {protocol.RoundRole, func(_ *cluster, h heard) heard { return h }, nil},
		"the accuser's card left out":   {protocol.RoundClustering, func(_ *cluster, h heard) heard { return h[1:] }, omitted},
		"the accuser's report left out": {protocol.RoundCentrality, func(_ *cluster, h heard) heard { return h[1:] }, omitted},
		"a report cited twice":          {protocol.RoundRole, func(_ *cluster, h heard) heard { return append(h, h[2]) }, wrong},
		"a stranger's card": {protocol.RoundClustering, func(c *cluster, h heard) heard {
			return append(h, c.statement("far", protocol.RoundCard))
		}, wrong},
		"a stranger's report": {protocol.RoundRole, func(c *cluster, h heard) heard {
			return append(h, c.statement("far", protocol.RoundClustering))
		}, wrong},
		"a report of another round": {protocol.RoundRole, func(c *cluster, h heard) heard {
			return append(h[:2], c.statement("c", protocol.RoundRole))
		}, wrong},
		"an altered copy of a report": {protocol.RoundRole, func(_ *cluster, h heard) heard {
			altered := *h[2]
			altered.Figures.X *= 10
			return append(h[:2], &altered)
		}, wrong},
	} {
		for rules, want := range map[election.Rules][]election.Ground{election.Hardened: test.want, election.Paper: nil} {
			c := newCluster(rules, room())
			c.spoilReport(test.round, func(r *protocol.Report, before election.Figures) {
				r.Heard = test.evidence(c, r.Heard)
				r.Figures = c.protocol.Derive(r.Round, before, r.Heard)
			})
			c.start(1)
			c.play(int(test.round)) // the paper's rules would notice later that x forgot its own story
			if got := c.grounds("a", "x"); !slices.Equal(got, want) {
				t.Errorf("%s, %v: flagged for %v, want %v", name, rules, got, want)
			}
		}
	}
}

func TestAWrongReportCountsAsMissing(t *testing.T) {
	// a's x1 is 5, and those of b, c, far and x are 5, 4, 3 and 4.
	for rules, want := range map[election.Rules]int64{election.Hardened: 17, election.Paper: 17, election.Unchecked: 1017} {
		c := newCluster(rules, room())
		c.spoilReport(protocol.RoundClustering, func(r *protocol.Report, _ election.Figures) { r.Figures.X = 1000 })
		c.elect()
		flagged := slices.Contains(c.grounds("a", "x"), election.WrongReport)
		if got := c.statement("a", protocol.RoundRole).Figures.X; got != want || flagged != (rules != election.Unchecked) {
			t.Errorf("%v: x2 is %d, want %d; flagged: %v", rules, got, want, flagged)
		}
	}
}

func TestALinkCountsOnlyIfBothEndsListIt(t *testing.T) {
	c := newCluster(election.Hardened, room())
	c.spoilReport(protocol.RoundCard, func(r *protocol.Report, _ election.Figures) { r.Card = r.Card[1:] })
	c.elect()
	if got := c.grounds("a", "x"); !slices.Equal(got, []election.Ground{election.OmittedAccuser}) || c.node("a").State().Figures.Degree != 3 {
		t.Errorf("a flagged %v and worked out %+v", got, c.node("a").State().Figures)
	}
	// Of c's neighbours, a and b are linked, and b and x.
	if got := c.node("c").State().Figures.Clustering; got != 666_666 {
		t.Errorf("c's clustering is %d", got)
	}
}

func TestHardenedRefusesAForgedClaim(t *testing.T) {
	type endorsements = []*protocol.Endorsement
	endorse := func(c *protocol.Claim, by election.NodeID, signer plainKeys) *protocol.Endorsement {
		e := &protocol.Endorsement{Epoch: c.Epoch, By: by, Trust: 1}
		e.Signature = signer.Sign(e.AppendContent(nil, c.Candidate, c.Figures))
		return e
	}
	const x, stranger = 3, 99
	for name, test := range map[string]struct {
		forge func(*protocol.Claim) endorsements
		valid bool
	}{
		"two real endorsers": {func(c *protocol.Claim) endorsements { return endorsements{endorse(c, 0, 0), endorse(c, 1, 1)} }, true},
		"the old ratings":    {func(c *protocol.Claim) endorsements { return c.Endorsements }, false},
		"one endorser":       {func(c *protocol.Claim) endorsements { return endorsements{endorse(c, 0, 0)} }, false},
		"one endorser twice": {func(c *protocol.Claim) endorsements { return endorsements{endorse(c, 0, 0), endorse(c, 0, 0)} }, false},
		"self-endorsed":      {func(c *protocol.Claim) endorsements { return endorsements{endorse(c, 0, 0), endorse(c, x, x)} }, false},
		"signed for another": {func(c *protocol.Claim) endorsements { return endorsements{endorse(c, 0, 0), endorse(c, 1, x)} }, false},
		"not in the roster": {func(c *protocol.Claim) endorsements {
			return endorsements{endorse(c, 0, 0), endorse(c, stranger, stranger)}
		}, false},
		"figures that nobody endorsed": {func(c *protocol.Claim) endorsements {
			defer func() { c.Figures.Degree++ }()
			return endorsements{endorse(c, 0, 0), endorse(c, 1, 1)}
		}, false},
		"a score that does not follow": {func(c *protocol.Claim) endorsements {
			c.Rank.Score++
			return endorsements{endorse(c, 0, 0), endorse(c, 1, 1)}
		}, false},
	} {
		c := newCluster(election.Hardened, room()).elect()
		claim := *c.claimOf("x")
		claim.Trust, claim.Rank.Score = 1, c.protocol.Weights.Terms(1, 0.5, claim.Figures).Score()
		claim.Endorsements = test.forge(&claim)
		claim.Signature = plainKeys(x).Sign(claim.AppendContent(nil))
		c.offer("x", "a", &claim)
		c.play(100)
		won, flagged := c.node("far").Best() == &claim, slices.Contains(c.grounds("a", "x"), election.InvalidClaim)
		if won != test.valid || flagged == test.valid {
			t.Errorf("%s: won %v, flagged %v", name, won, flagged)
		}
	}
}

func TestWhichRulesBelieveAnAlteredClaim(t *testing.T) {
	for rules, want := range map[election.Rules][2]bool{
		election.Hardened: {false, false}, election.Paper: {true, false}, election.Unchecked: {true, true},
	} {
		for i, alter := range []func(*protocol.Claim){
			func(c *protocol.Claim) { c.Trust = 1 },
			func(c *protocol.Claim) { c.Figures.X *= 100 },
		} {
			c := newCluster(rules, room()).elect()
			claim := *c.claimOf("x")
			alter(&claim)
			claim.Rank.Score = c.protocol.Weights.Terms(claim.Trust, 0.5, claim.Figures).Score()
			c.offer("x", "a", &claim)
			if got := c.node("a").Best() == &claim; got != want[i] {
				t.Errorf("%v: alteration %d believed: %v", rules, i, got)
			}
		}
	}
}
