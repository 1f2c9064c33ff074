package stage

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// show is an election on a sample, with the scene that it is painted on.
type show struct {
	*testing.T
	graph  *topology.Graph
	config sim.Config
	scene  *draw.Scene
}

func newShow(t *testing.T, sample string, rules election.Rules) *show {
	s := &show{T: t, graph: must(assets.Sample(sample)), config: sim.DefaultConfig()}
	s.config.Rules, s.scene = rules, picture.Sketch(s.graph)
	return s
}

func (s *show) node(id string) election.NodeID {
	i, ok := s.graph.Index(id)
	if !ok {
		s.Fatalf("there is no node %s", id)
	}
	return i
}

func (s *show) capture(id string, kind attack.Kind) {
	s.config.Attacks = append(s.config.Attacks, sim.Attack{Node: s.node(id), Kind: kind})
}

// watch steps from start to end, and calls see with each moment painted.
func (s *show) watch(see func(*Replay), selected ...election.NodeID) *Replay {
	r := must(must(Record(s.Context(), s.graph, s.config, nil)).At(s.Context(), 0))
	for ; ; r.Step() {
		r.Paint(s.scene, selected)
		if see(r); r.Sim().Done() {
			return r
		}
	}
}

// outcome comes from a run of its own.
func (s *show) outcome() election.Outcome {
	run := must(sim.New(s.graph, s.config))
	if err := run.Run(s.Context(), nil); err != nil {
		s.Fatal(err)
	}
	return run.Outcome()
}

func (s *show) ringed() (nodes []election.NodeID) {
	for i, n := range s.scene.Nodes {
		if n.Marks&draw.Ring != 0 {
			nodes = append(nodes, election.NodeID(i))
		}
	}
	return nodes
}

func TestAMomentLooksTheSamePlayedOrJumpedTo(t *testing.T) {
	for _, kind := range []attack.Kind{attack.Alter, attack.Censor} {
		s := newShow(t, "rooms", election.Hardened)
		s.config.Attacks = []sim.Attack{{Node: s.node("r1"), Kind: kind, At: 20}}
		s.config.Kills = []sim.Kill{{Node: s.node("c3"), At: 5000}}
		s.watch(func(played *Replay) {
			if now := played.Sim().Now(); now%7 == 0 {
				jumped, fresh := must(played.At(t.Context(), now)), picture.Sketch(s.graph)
				jumped.Paint(fresh, nil)
				if fmt.Sprint(fresh) != fmt.Sprint(s.scene) || !reflect.DeepEqual(jumped.Status(), played.Status()) {
					t.Fatalf("%s, tick %d: jumped to\n%v\nplayed\n%v", kind, now, fresh, s.scene)
				}
			}
		})
	}
}

func TestAColourHasOneMeaningAndRedIsTheAttackers(t *testing.T) {
	s := newShow(t, "rooms", election.Paper)
	s.capture("r1", attack.Alter)
	means := map[draw.Colour]election.NodeID{Hostile: s.node("r1")}
	s.watch(func(r *Replay) {
		for i, n := range s.scene.Nodes {
			backs := r.Sim().Backs(election.NodeID(i))
			if n.Colour == draw.Neutral || n.Marks&draw.Alarm != 0 {
				continue
			}
			if meant, seen := means[n.Colour]; seen && meant != backs {
				t.Fatalf("at tick %d colour %d stands for %d, and before for %d", r.Sim().Now(), n.Colour, backs, meant)
			}
			means[n.Colour] = backs
		}
	})
	if len(means) < 4 {
		t.Errorf("only these colours were seen: %v", means)
	}
}

func TestOneNameGoesIntoACapturedRelayAndAnotherComesOut(t *testing.T) {
	s := newShow(t, "rooms", election.Paper)
	s.capture("r1", attack.Alter)
	var in, out bool
	end := s.watch(func(r *Replay) {
		if drawn := len(s.scene.Dots) + len(s.scene.Pills); drawn != r.Sim().Flying() {
			t.Fatalf("%d messages are drawn, of %d", drawn, r.Sim().Flying())
		}
		for _, p := range s.scene.Pills {
			if !s.graph.Linked(p.From, p.To) || p.Along < 0 || p.Along > 1 {
				t.Fatalf("a pill is off its link: %+v", p)
			}
			in = in || p.To == s.node("r1") && p.Words == "a2 leads" && p.Colour != Hostile
			out = out || p.From == s.node("r1") && p.Words == "r1 leads" && p.Colour == Hostile
		}
	})
	if status := end.Status(); !in || !out || !status.Broken || status.Misled != 20 || status.Honest != 20 {
		t.Errorf("a2 went in: %v; r1 came out: %v; it ends as %+v", in, out, status)
	}
}

func TestOnlyARefusedMessageBursts(t *testing.T) {
	for rules, want := range map[election.Rules]bool{election.Hardened: true, election.Unchecked: false} {
		s, burst := newShow(t, "rooms", rules), false
		s.capture("r1", attack.Phantom)
		s.watch(func(*Replay) {
			for _, b := range s.scene.Bursts {
				if burst = true; b.From != s.node("r1") {
					t.Errorf("a message from %s bursts", s.graph.Node(b.From).ID)
				}
			}
		})
		if burst != want {
			t.Errorf("under the %s rules a message bursts: %v", rules, burst)
		}
	}
}

func TestAnArcRunsDownUntilItsNodeSends(t *testing.T) {
	s := newShow(t, "rooms", election.Paper)
	node, last, slots := s.node("b3"), float32(0), 0
	s.watch(func(r *Replay) {
		arc, sent := s.scene.Nodes[node].Arc, false
		for d := range r.Sim().InFlight() {
			sent = sent || d.From == node && d.Kind() == sim.KindClaim && d.Sent == r.Sim().Now()
		}
		switch {
		case arc > last && arc < 0.9, arc > 1, arc == last && arc > 0,
			sent && last > 0.1, arc == 0 && last > 0 && !sent:
			t.Fatalf("at tick %d the arc goes from %v to %v; sent: %v", r.Sim().Now(), last, arc, sent)
		case arc > last:
			slots++
		}
		last = arc
	})
	if slots == 0 {
		t.Error("no slot was seen")
	}
}

func TestBundlesClimbToTheOfficerWhoseRingMovesToTheLeader(t *testing.T) {
	s := newShow(t, "chain", election.Hardened)
	want := s.outcome().Components[0]
	if want.Officer == want.Leader {
		t.Fatal("the sample no longer has a hand-over to another node")
	}
	var (
		story   []string
		phases  []sim.Phase
		records int
	)
	end := s.watch(func(r *Replay) {
		phases = append(phases, r.Strip().Phase)
		story = append(story, fmt.Sprint(s.ringed()))
		for _, ring := range s.scene.Rings {
			story[len(story)-1] = fmt.Sprint(ring.From, " to ", ring.To)
		}
		for _, p := range s.scene.Pills {
			if p.Hollow && len(s.scene.Routes) > 0 && p.To == want.Officer {
				records++
			}
		}
		if routes := len(s.scene.Routes); routes != 0 && routes != s.graph.Len()-1 {
			t.Fatalf("a tree of %d nodes has %d arrows", s.graph.Len(), routes)
		}
	})
	wantStory := fmt.Sprintf("[] [%d] %[1]d to %d [%[2]d]", want.Officer, want.Leader)
	if got := strings.Join(slices.Compact(story), " "); got != wantStory || records == 0 {
		t.Errorf("the ring goes %s, want %s; bundles seen: %d", got, wantStory, records)
	}
	if got := slices.Compact(phases); !slices.Equal(got, end.Strip().Phases()) {
		t.Errorf("the phases were %v", got)
	}
	for _, neighbour := range s.graph.Neighbours(want.Officer) {
		if from, at := end.Heard(neighbour); !s.graph.Linked(from, neighbour) || at <= end.Timeline().Events[0].At {
			t.Errorf("node %d heard of the leader from %d at tick %d, with %v",
				neighbour, from, at, end.Timeline().Events)
		}
	}
}

func TestSilencesPassQuicklyAndTheRunStaysTheSame(t *testing.T) {
	s := newShow(t, "rooms", election.Hardened)
	s.capture("r1", attack.HoldBack)
	s.config.MaxHops = 100_000
	want, r := s.outcome(), must(must(Record(t.Context(), s.graph, s.config, nil)).At(t.Context(), 0))
	seconds, called := 0.0, false
	for ; !r.Sim().Done(); seconds += 0.03 {
		r.Advance(0.03*r.Pace(), func() bool { return false })
		r.Paint(s.scene, nil)
		called = called || slices.ContainsFunc(s.scene.Pills, func(p draw.Pill) bool { return p.Short == "call" })
		if _, silent := r.Timeline().SilenceAt(r.Sim().Now()); silent && r.Sim().Flying() > 0 {
			t.Fatalf("tick %d is not silent", r.Sim().Now())
		}
	}
	if got := r.Sim().Outcome(); got.Ticks != want.Ticks || got.Messages != want.Messages || want.Ticks < 1e6 {
		t.Errorf("played, it takes %d ticks and %d messages, and run %d and %d",
			got.Ticks, got.Messages, want.Ticks, want.Messages)
	}
	if length := r.Timeline().Length(); seconds > 60 || length > 400 || !called {
		t.Errorf("it plays for %.0f seconds, on a timeline of %v; the call was seen: %v", seconds, length, called)
	}
}

func TestATimelineKeepsOrderAndCanBeInverted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var line Timeline
		for _, ticks := range rapid.SliceOf(rapid.Int64Range(1, 1e6)).Draw(t, "silences") {
			from := line.End + election.Tick(ticks%90)
			line.End = from + election.Tick(ticks)
			line.addSilence(Silence{From: from, To: line.End})
		}
		time := float64(rapid.Int64Range(0, int64(line.End)).Draw(t, "tick"))
		if at := line.Position(time); math.Round(line.Time(at)) != time || line.Position(time+1) <= at {
			t.Fatalf("tick %v is at %v, which is tick %v", time, at, line.Time(at))
		}
	})
}

func TestALargeNetworkHasPillsOnlyNearTheSelection(t *testing.T) {
	g := must(generate.Spec{Kind: generate.Rooms, Nodes: mostForSlots + 1, Seed: 1}.Graph())
	s, pills := &show{T: t, graph: g, config: sim.DefaultConfig()}, 0
	s.scene = picture.Sketch(s.graph)
	near := append([]election.NodeID{7}, s.graph.Neighbours(7)...)
	end := s.watch(func(*Replay) {
		for _, p := range s.scene.Pills {
			if pills++; !slices.Contains(near, p.From) || !slices.Contains(near, p.To) {
				t.Fatalf("a pill goes from %d to %d", p.From, p.To)
			}
		}
	}, 7)
	log := end.Log()
	if pills == 0 || len(log) != LogLength || log[0].Due != end.Sim().Now() || log[LogLength-1].Due >= log[0].Due {
		t.Errorf("%d pills were seen, and the log has %d messages", pills, len(log))
	}
}

func TestTheStripNamesThePhasesOfItsRulesAtAnyWidth(t *testing.T) {
	for _, width := range []float64{1000, 300} {
		var svg strings.Builder
		style := draw.Style{Palette: draw.Light(), TextSize: 13}
		strip := Strip{Rules: election.Paper}.Scene(draw.Point{X: width, Y: 30}, style)
		if err := new(scene.Renderer).WriteSVG(&svg, strip); err != nil {
			t.Fatal(err)
		}
		if got := svg.String(); !strings.Contains(got, ">Work out roles<") || !strings.Contains(got, ">Vote<") ||
			strings.Contains(got, "Hand over") {
			t.Errorf("at a width of %v the strip is %s", width, got)
		}
	}
}

func TestAnyAttackEndsOnTheStageAsInARunOfItsOwn(t *testing.T) {
	for _, kind := range attack.Kinds() {
		for _, id := range []string{"b6", "r1", "a2"} { // the vote's winner, a cut vertex, and neither
			s := newShow(t, "chain", election.Hardened)
			s.capture(id, kind)
			want, handedOver := s.outcome().Components[0], false
			end := s.watch(func(r *Replay) {
				handedOver = handedOver || slices.Contains(r.Status().Chosen, want.Leader)
			})
			if !slices.Equal(s.ringed(), []election.NodeID{want.Leader}) ||
				end.Status().Broken != want.Verdict.Broken() {
				t.Errorf("%s=%s: %v have the ring, and the outcome is %+v", id, kind, s.ringed(), want)
			}
			if want.Leader != want.Officer && want.Verdict == election.Held && !handedOver {
				t.Errorf("%s=%s: the hand-over from %d to %d was not seen", id, kind, want.Officer, want.Leader)
			}
		}
	}
}
