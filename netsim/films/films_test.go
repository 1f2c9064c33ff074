package films

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/protect"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/netsim/topology/harden"
)

// camp is two rooms of four, and a relay between them.
const camp = `a1 -- {a2 a3 a4}; a2 -- {a3 a4}; a3 -- a4; b1 -- {b2 b3 b4}; b2 -- {b3 b4}; b3 -- b4; a1 -- r -- b1;`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func networkOf(t *testing.T, g *topology.Graph) *Network {
	return NewNetwork(g, must(picture.Scene(t.Context(), g)))
}

func read(t *testing.T, dot string) *Network {
	return networkOf(t, must(format.Read("net.dot", strings.NewReader("graph {"+dot+"}"))))
}

func (n *Network) node(id string) int32 {
	node, _ := n.graph.Index(id)
	return node
}

func vote(t *testing.T, n *Network, config sim.Config) film.Film {
	return must(Election{Network: n, Config: config, Centre: election.Nobody}.Film(t.Context()))
}

func frameAt(f film.Film, at time.Duration) film.Frame {
	return f.Frame(at, film.Look{Room: scene.Pt(film.Width, film.Height), Palette: scene.Light()})
}

// svgOf has a frame's words as text.
func svgOf(t *testing.T, frame film.Frame) string {
	var out bytes.Buffer
	if err := new(scene.Renderer).WriteSVG(&out, frame.Scene); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheSetUpIsTheSameHoweverTheVoteEnds(t *testing.T) {
	n, config := read(t, camp), sim.DefaultConfig()
	config.Attacks = []sim.Attack{{Node: n.node("r"), Kind: attack.Alter}}
	hardened := vote(t, n, config)
	config.Rules = election.Paper
	paper := vote(t, n, config)

	before, other := frameAt(paper, 0), frameAt(hardened, 0)
	if svgOf(t, before) != svgOf(t, other) || before.Clock != other.Clock {
		t.Error("the set-up depends on the outcome")
	}
	if !strings.Contains(svgOf(t, before), ">captured<") {
		t.Error("the set-up does not say who is captured")
	}
	if end := svgOf(t, frameAt(paper, paper.Length)); !strings.Contains(end, ">8 for r<") {
		t.Error("the last frame does not show that all the honest nodes back the relay")
	}
	if _, found := hardened.Find(film.Moment{Mark: "refusal"}); !found {
		t.Errorf("no refusal among %v", hardened.Marks)
	}
}

func TestTheLastFrameHasTheSimulatorsVotes(t *testing.T) {
	n, config := read(t, camp), sim.DefaultConfig()
	config.Kills = []sim.Kill{{Node: n.node("r"), At: 200}}
	f, s := vote(t, n, config), must(sim.New(n.graph, config))
	if err := s.Run(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	spots := frameAt(f, f.Length).Spots
	for a := range int32(n.graph.Len()) {
		for b := range a {
			if s.Alive(a) && s.Alive(b) && (s.Backs(a) == s.Backs(b)) != (spots[a].Colour == spots[b].Colour) {
				t.Errorf("the colours of %s and %s do not follow their votes", spots[a].Name, spots[b].Name)
			}
		}
	}
	loss, _ := f.Find(film.Moment{Mark: "loss"})
	if clock := frameAt(f, f.When(200)).Clock; loss != f.When(200) || !strings.HasPrefix(clock, "tick 200 ") {
		t.Errorf("the loss is at %v, and tick 200 at %v, where the clock says %q", loss, f.When(200), clock)
	}
}

func TestALinkThatIsAddedMovesNoNodeAndStandsOut(t *testing.T) {
	before, after := read(t, camp), read(t, "b3 -- a3;"+camp) // its nodes are in another order too
	after.Follow(before)
	was, now := frameAt(before.Parts(), 0), frameAt(after.Parts(), 0)
	for _, spot := range was.Spots {
		if moved, _ := now.Spot(spot.Name); moved.Box.Middle() != spot.Box.Middle() {
			t.Errorf("%s has moved from %v to %v", spot.Name, spot.Box, moved.Box)
		}
	}
	bold := slices.DeleteFunc(slices.Clone(after.plain.Links), func(l draw.Link) bool { return !l.Bold })
	if len(bold) != 1 || after.name(bold[0].From)+after.name(bold[0].To) != "b3a3" {
		t.Errorf("the bold links are %v", bold)
	}
}

func TestEveryFilmOfAnAwkwardNetworkStaysInItsRoom(t *testing.T) {
	for name, n := range map[string]*Network{
		"empty": networkOf(t, new(topology.Builder).Graph()), "lone": read(t, "a"), "apart": read(t, "a; b; c -- d"),
		"heaped": read(t, `a [pos="1,1"]; b [pos="1,1"]; a -- b`), "upright": read(t, `a [pos="0,0"]; b [pos="0,9"]`),
	} {
		t.Run(name, func(t *testing.T) {
			config := sim.DefaultConfig()
			for _, f := range []film.Film{
				vote(t, n, config), n.Parts(), n.Roles(election.Profiles(n.graph, config.Weights)),
				n.Ranking(must(protect.Rank(t.Context(), n.graph, config, protect.Search{Nodes: 1})), config),
				must(n.Plan(must(harden.Propose(t.Context(), n.graph, harden.Options{By: harden.ByCount})))),
			} {
				for _, at := range []time.Duration{f.Length, 0, f.Length / 2} {
					frame := frameAt(f, at)
					if len(frame.Spots) != n.graph.Len() || strings.Contains(svgOf(t, frame), "NaN") {
						t.Fatalf("at %v the spots are %v, or a place is no number", at, frame.Spots)
					}
					for _, spot := range frame.Spots {
						if room := (scene.Rect{Max: frame.Scene.Size}); room.Sides(spot.Box.Min)|room.Sides(spot.Box.Max) != 0 {
							t.Errorf("%v is out of the room", spot)
						}
					}
				}
			}
		})
	}
}

func TestALargeElectionHasFewShotsAndCanBeCancelled(t *testing.T) {
	g := must(generate.Spec{Kind: generate.Radio, Nodes: 1000, Seed: 1}.Graph())
	e := Election{Network: networkOf(t, g), Config: sim.DefaultConfig(), Centre: election.Nobody}
	if shots := len(must(e.shoot(t.Context())).shots); shots*(g.Len()+g.Links()) > 1_100_000 {
		t.Errorf("%d shots", shots)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := e.Film(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled film gave %v", err)
	}
}

func TestTheWayAcrossIsTheDiameter(t *testing.T) {
	n := read(t, camp)
	path := longestPath(n.graph)
	if len(path) != 5 { // from inside one room, by its door, the relay and the other door
		t.Fatalf("the path is %v", path)
	}
	for i := range path[1:] {
		if !n.graph.Linked(path[i], path[i+1]) {
			t.Errorf("%v is no path", path)
		}
	}
}
