package attack_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

const topologies = 40

// steals counts the topologies on which a lone attacker steals or splits the
// vote. It is never the rightful leader, and never at a cut vertex.
func steals(rules election.Rules, kind attack.Kind) (count int) {
	for seed := range uint64(topologies) {
		g, c := varied(seed, 30), sim.DefaultConfig()
		c.Rules, c.Seed = rules, seed
		members, cutOff := slices.Clone(g.Components()[0]), metrics.CutOff(g)
		rightful := c.Winner(election.Profiles(g, c.Weights), members)
		members = slices.DeleteFunc(members, func(id election.NodeID) bool { return id == rightful || cutOff[id] > 0 })
		c.Attacks = []sim.Attack{{Node: pick(rand.New(rand.NewPCG(seed, 0)), members...), Kind: kind}}
		if finish(g, c).Outcome().Components[0].Verdict.Broken() {
			count++
		}
	}
	return count
}

func TestWhichAttacksBeatThePapersRules(t *testing.T) {
	for kind, want := range map[attack.Kind]int{
		attack.FalseRole: 0, attack.InventNeighbours: topologies, attack.Inflate: topologies, attack.Alter: topologies,
		attack.Phantom: topologies, attack.Equivocate: topologies, attack.Stall: topologies,
	} {
		if got := steals(election.Paper, kind); got != want {
			t.Errorf("%v stole or split %d of %d votes, want %d", kind, got, topologies, want)
		}
	}
}

func TestAFalseRoleBeatsOnlyUncheckedRules(t *testing.T) {
	if got := steals(election.Unchecked, attack.FalseRole); got != topologies {
		t.Errorf("it stole %d of %d votes", got, topologies)
	}
}

// twoRooms are joined by the relays r and s, so no node is a cut vertex.
const twoRooms = "abcde vwxyz ar rv bs sw"

func TestTheHardenedRulesFlagEachLieOnItsOwnGround(t *testing.T) {
	g := cliques(twoRooms)
	for kind, want := range map[attack.Kind]election.Ground{
		attack.FalseRole: election.WrongReport, attack.InventNeighbours: election.WrongReport,
		attack.Inflate: election.InvalidClaim, attack.Alter: election.InvalidClaim, attack.Phantom: election.InvalidClaim,
		attack.Equivocate: election.InvalidClaim, attack.Stall: election.InvalidClaim,
		attack.Drop: election.SilentBridge, attack.Crash: election.LateReport, attack.HideLinks: election.OmittedAccuser,
	} {
		o := elect(g, election.Hardened, kind, "r").Outcome()
		other := func(f election.Flag) bool { return f.Node != index(g, 'r') || f.Why != want }
		if len(o.Flags) == 0 || slices.ContainsFunc(o.Flags, other) || o.Components[0].Verdict.Broken() {
			t.Errorf("%v: want r flagged because %v, got %+v", kind, want, o)
		}
	}
}

func TestALateClaimIsStillTaken(t *testing.T) {
	g := trusting(cliques("abcde ef af"), "c", 1)
	for _, rules := range []election.Rules{election.Hardened, election.Paper, election.Unchecked} {
		s := elect(g, rules, attack.Late, "c")
		o := s.Outcome()
		agreed := slices.IndexFunc(s.Curve(), func(at sim.Sample) bool { return at.Consensus == 1 })
		if s.Curve()[agreed].Tick >= o.LastChange {
			t.Errorf("%v: the others had not agreed before the claim came: %v", rules, s.Curve())
		}
		if c := o.Components[0]; c.Leader != index(g, 'c') || c.Verdict != election.Held || len(o.Flags) > 0 {
			t.Errorf("%v: got %+v, want c to lead", rules, o)
		}
	}
}

func TestStallingKeepsOnlyAnUnsignedVoteFromEnding(t *testing.T) {
	for rules, want := range map[election.Rules]bool{election.Unchecked: false, election.Paper: false, election.Hardened: true} {
		if o := elect(cliques(twoRooms), rules, attack.Stall, "c").Outcome(); o.Settled != want {
			t.Errorf("%v: settled is %v at tick %d", rules, o.Settled, o.Ticks)
		}
	}
}

func TestAPhantomLeaderHasAName(t *testing.T) {
	g := cliques(twoRooms)
	c := elect(g, election.Paper, attack.Phantom, "r").Outcome().Components[0]
	if got := election.Name(g, c.Leader); got != "phantom 1 of r" || c.Agreement != 1 || c.Verdict != election.Stolen {
		t.Errorf("%q leads: %+v", got, c)
	}
}

func TestEquivocationDividesTheRoomsUnderThePapersRules(t *testing.T) {
	g := cliques("abcde vwxyz ar rv")
	s := elect(g, election.Paper, attack.Equivocate, "r")
	if s.Backs(index(g, 'c')) == s.Backs(index(g, 'x')) || s.Outcome().Components[0].Agreement != 0.5 {
		t.Errorf("got %+v", s.Outcome())
	}
}

func TestKindsAreReadByName(t *testing.T) {
	for _, want := range attack.Kinds() {
		var got attack.Kind
		if err := got.UnmarshalText([]byte(strings.ToUpper(string(must(want.MarshalText()))))); err != nil || got != want || want.Summary() == "" {
			t.Errorf("%v was read as %v, %v", want, got, err)
		}
	}
	if err := new(attack.Kind).UnmarshalText([]byte("sybil")); err == nil || !strings.Contains(err.Error(), "name-accomplice, mixed") {
		t.Errorf("an unknown attack gave %v", err)
	}
}
