package network

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/frame"
)

func (s *user) index(id string) int {
	s.t.Helper()
	i, ok := s.model.network.Index(id)
	if !ok {
		s.t.Fatalf("there is no node %s", id)
	}
	return int(i)
}

func (s *user) turnTo(p *frame.Page) {
	s.TurnTo(p)
	s.d.Settle()
}

// harm arms a tool, and clicks a node or the middle of a link.
func (s *user) harm(with harm, ends ...string) {
	s.press(s.plan.buttons[with])
	a, b := s.placeOf(s.index(ends[0])), s.placeOf(s.index(ends[len(ends)-1]))
	test.TapAt(s.stage.canvas, fyne.NewPos((a.X+b.X)/2, (a.Y+b.Y)/2))
	s.d.Settle()
}

func (s *user) show(line string) {
	s.t.Helper()
	o := commandtest.Run(s.t.Context(), s.d.Env, strings.Fields(line))
	must(s.t, o.Err)
	s.Show(o)
	s.d.Settle()
	if want := o.Result.View().Sentence; s.sentence() != want || len(s.d.Errors) > 0 {
		s.t.Fatalf("%s is shown as %q, want %q; errors: %v", line, s.sentence(), want, s.d.Errors)
	}
}

// ran checks that the last action was the one that a line gives, and that the page in front holds it.
func (s *user) ran(line string) {
	s.t.Helper()
	want, err := command.Parse(strings.Fields(line))
	must(s.t, err)
	if elect, ok := want.(*netcmd.Elect); ok {
		elect.Record = true // which no line can say
	}
	if !reflect.DeepEqual(s.last.Action, want) || s.Outcome().Action != s.last.Action || len(s.d.Errors) > 0 {
		s.t.Fatalf("it ran %+v and shows %+v, want %s; errors: %v", s.last.Action, s.Outcome().Action, line, s.d.Errors)
	}
}

func (s *user) explains(label string) bool {
	return slices.ContainsFunc(s.stage.legend.keys, func(key draw.Node) bool { return key.Label == label })
}

// state is all that can be seen of the election at its present tick.
func (s *user) state() string {
	state := fmt.Sprint(s.model.now(), s.model.playback.sim.Messages(), len(s.model.playback.Log()), s.model.scene)
	for i := range int32(s.model.network.Len()) {
		state += allegianceOf(s.model, i) + queueOf(s.model, i)
	}
	return state
}

func TestScrubbingShowsWhatSteppingShowed(t *testing.T) {
	s := newUser(t)
	s.harm(capture, "r1")
	s.press(s.Front().Primary)
	states := []string{s.state()}
	for range 45 {
		s.model.playback.Step()
		s.model.paint()
		states = append(states, s.state())
	}
	for _, tick := range []int{31, 2, 45, 0, 40} {
		if s.elect.Transport.Timeline.SetValue(float64(tick)); s.state() != states[tick] || s.elect.player.playing {
			t.Errorf("scrubbed to tick %d:\n%s\nwant\n%s", tick, s.state(), states[tick])
		}
	}
	if s.press(s.elect.Transport.Back); s.state() != states[39] {
		t.Errorf("a step back from tick 40 reached %d", s.model.now())
	}
}

func TestAfterKillsAndCutsByClickEachPartAgrees(t *testing.T) {
	s := newUser(t)
	s.press(s.Front().Primary)
	s.elect.Transport.Timeline.SetValue(50)
	s.harm(kill, "r1")
	if s.model.now() != 50 || !s.elect.player.playing || !s.explains("Cut vertex") ||
		s.model.scene.Nodes[s.index("r3")].Marks != draw.Corners {
		t.Fatalf("the run goes on from tick %d, with the legend %v", s.model.now(), s.stage.legend.keys)
	}
	s.elect.Transport.Timeline.SetValue(60)
	s.harm(cut, "a3", "r3")
	s.harm(cut, "a4", "r3")
	s.ran("net elect --rules=hardened --kill=r1@50 --cut=a3,r3@60 --cut=a4,r3@60 -- sample:rooms")
	s.press(s.elect.Transport.Skip)
	parts := s.last.Result.(*netcmd.ElectResult).Components
	for _, part := range parts {
		if part.Agreement != 1 || *part.Leader != *part.Expected ||
			s.model.scene.Nodes[s.index(*part.Leader)].Marks&draw.Ring == 0 {
			t.Errorf("a part ends as %+v", part)
		}
	}
	if len(parts) != 2 || len(s.plan.list.Objects) != 3 {
		t.Fatalf("%d parts, and %d rows of disturbances", len(parts), len(s.plan.list.Objects))
	}
	if verdict := s.elect.Headline.Shown().Verdict; verdict != view.Bad {
		t.Errorf("two leaders are %q", verdict)
	}
	s.press(s.plan.list.Objects[0].(*fyne.Container).Objects[1].(fyne.Tappable))
	s.ran("net elect --rules=hardened --cut=a3,r3@60 --cut=a4,r3@60 -- sample:rooms")
}

func TestACaptureInMidRunCountsFromItsTick(t *testing.T) {
	s := newUser(t)
	s.press(s.Front().Primary)
	s.elect.Transport.Timeline.SetValue(20)
	s.plan.attack.Type("alter")
	s.harm(capture, "r1")
	s.ran("net elect --rules=hardened --attack=r1=alter@20 -- sample:rooms")
	s.press(s.elect.Transport.Skip)
	r1 := &s.model.scene.Nodes[s.index("r1")]
	if r1.Marks&draw.Alarm == 0 || r1.Marks&draw.Warning == 0 || !s.explains("Attacker") || !s.explains("Flagged") {
		t.Errorf("the attacker ends as %+v, with the legend %v", r1, s.stage.legend.keys)
	}
	if s.elect.Transport.Timeline.SetValue(19); r1.Shape != draw.Diamond || r1.Marks != 0 {
		t.Errorf("before its capture it is %+v", r1)
	}
}

func TestAPhantomLeaderIsToldOnEveryPage(t *testing.T) {
	s := newUser(t)
	s.show("net elect sample:rooms --rules paper --attack r1=phantom")
	s.Editor.Select(int32(s.index("c3")))
	if !strings.Contains(s.node.standing.Text, "does not exist") || !s.explains("Backs the attacker") || s.explains("Leader") {
		t.Errorf("the inspector says %q, and the legend %v", s.node.standing.Text, s.stage.legend.keys)
	}
	s.elect.Drawer.Open("Messages")
	s.elect.panels.messages.table.Filter("C3 claim phantom")
	log := s.elect.panels.messages.table.Data()
	if rows, _ := s.elect.panels.messages.table.Length(); rows == 0 || rows > log.Len/10 {
		t.Errorf("the filter passed %d of %d messages", rows, log.Len)
	}
	s.elect.Drawer.Open("Bridge load")
	if loads := s.elect.panels.bridges.table.Data(); log.Len == 0 || loads.Len != 3 || loads.Shown(0)[1] == "0" {
		t.Errorf("%d messages, and %d bridges", log.Len, loads.Len)
	}
	s.settings.rules.Type("Hardened")
	if leader := s.runToEnd(); leader != "a2" {
		t.Errorf("under the hardened rules %s leads", leader)
	}
	s.ran("net elect --rules=hardened --attack=r1=phantom -- sample:rooms")
}

func TestDisturbancesOutlastEditsUnlessTheirNodeGoes(t *testing.T) {
	s := newUser(t)
	s.show("net elect sample:rooms --kill r1@200 --kill r3@400")
	s.Editor.Select(int32(s.index("r1")))
	s.stage.canvas.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDelete})
	if got := s.model.plan; !slices.Equal(got, plan{{harm: kill, node: "r3", at: 400}}) || s.model.playback != nil {
		t.Errorf("the plan is %v", got)
	}
}

func TestCompareShowsWhichRulesAnAttackBeats(t *testing.T) {
	s := newUser(t)
	s.turnTo(&s.compare.Page)
	s.harm(capture, "r1") // which goes to the drawing, and comes back
	s.ran("net compare sample:rooms --attack r1=phantom")
	if want := "Against this attack, the vote is stolen when unchecked, stolen under the paper's rules, and held when hardened."; s.sentence() != want {
		t.Fatalf("the headline is %q; errors: %v", s.sentence(), s.d.Errors)
	}
	for i, want := range []draw.Colour{draw.Red, draw.Red, draw.Blue} {
		if got := s.compare.columns.columns[i].canvas.Scene().Nodes[s.index("c3")].Colour; got != want {
			t.Errorf("in column %d c3 has colour %d, want %d", i, got, want)
		}
	}
	s.settings.form.Field("Seed").Type("2")
	if s.Outcome().Result != nil {
		t.Error("the comparison outlived its seed")
	}
	s.show("net compare sample:chain --seed 3")
	if s.last.Action.(*netcmd.Compare).Seed != 1 || s.Picture() == nil {
		t.Error("a comparison from elsewhere was held again, or has no picture")
	}
}

func TestTheNodesToProtectFollowTheControls(t *testing.T) {
	s := newUser(t)
	s.show("net rank sample:chain --rules paper --attack alter --seed 3")
	s.protect.form.Field("Try").Type("drop")
	s.d.Settle()
	s.ran("net rank --rules=paper --seed=3 --attack=drop -- sample:chain")
	first := s.last.Result.(*netcmd.RankResult).Nodes[0]
	if row := s.protect.table.Data().Shown(0); row[0] != first.ID ||
		s.model.scene.Nodes[s.index(first.ID)].Marks&draw.Corners == 0 {
		t.Errorf("the first row is %v, want the cut vertex %s", row, first.ID)
	}
}

func TestASweepIsShownRepeatedAndSaved(t *testing.T) {
	s := newUser(t)
	dir := t.TempDir()
	s.show("net sweep radio --nodes 20,40 --runs 2 --degree 6 --attack inflate --rules paper --seed 5 --out " + filepath.Join(dir, "command.csv"))
	s.press(s.Front().Primary)
	s.ran("net sweep radio --nodes=20,40 --runs=2 --degree=6 --attack=inflate --rules=paper --seed=5")
	s.sweep.saveTo(filepath.Join(dir, "window.csv"))
	s.d.Settle()
	want, err := os.ReadFile(filepath.Join(dir, "command.csv"))
	must(t, err)
	if got, err := os.ReadFile(filepath.Join(dir, "window.csv")); err != nil || string(got) != string(want) {
		t.Errorf("saved %q, %v; want %q", got, err, want)
	}
}

func TestASweepsFieldsAreMarkedJustWhenTheCommandWouldRefuse(t *testing.T) {
	s := newUser(t)
	s.turnTo(&s.sweep.Page)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	sizes := func(count int) (text string) {
		for i := range count {
			text += fmt.Sprint(",", 20+i)
		}
		return text[1:]
	}
	for _, c := range [][4]string{
		{"radio", "20", "1000", "19"}, {"radio", "20", "1001", "6"}, {"radio", "20", "0", "6"}, {"radio", "20,40", "1", "20"},
		{"radio", "20,lots", "1", "6"}, {"ring", "1000001", "1", "6"}, {"ring", "1", "1", "6"}, {"ring", "20", "1", "50"},
		{"ring", sizes(100), "1", "6"}, {"ring", sizes(101), "1", "6"},
	} {
		s.sweep.form.Field("Sizes").Type(c[1])
		s.sweep.form.Field("Runs of each").Type(c[2])
		s.sweep.form.Field("Mean degree").Type(c[3])
		s.sweep.form.Field("Networks").Type(c[0])
		err := commandtest.Run(stopped, s.d.Env,
			[]string{"net", "sweep", c[0], "--nodes=" + c[1], "--runs=" + c[2], "--degree=" + c[3]}).Err
		if refused := err != nil && !errors.Is(err, context.Canceled); s.Front().Primary.Disabled() != refused {
			t.Errorf("%.20q: Run disabled: %v; the command says %v", c, s.Front().Primary.Disabled(), err)
		}
	}
}

func TestGeneratedAndConvertedNetworksAreShown(t *testing.T) {
	s := newUser(t)
	dir := t.TempDir()
	if s.show("net generate ring --nodes 9 --out " + filepath.Join(dir, "ring.graphml")); s.model.network.Links() != 9 {
		t.Errorf("the ring has %d links", s.model.network.Links())
	}
	if s.show("net convert sample:rooms --out " + filepath.Join(dir, "rooms.svg")); s.model.network.Len() != 21 {
		t.Errorf("the rooms have %d nodes", s.model.network.Len())
	}
}

func TestOverTCPTheHeadlineIsOfTheRealRun(t *testing.T) {
	s := newUser(t)
	s.elect.tcp.Type("true")
	s.press(s.Front().Primary)
	s.ran("net elect --rules=hardened --transport=tcp -- sample:rooms")
	if want := s.last.Result.View().Sentence; s.sentence() != want || s.model.scene.Nodes[s.index("a2")].Marks&draw.Ring == 0 {
		t.Errorf("the headline is %q, want %q", s.sentence(), want)
	}
}

func TestRunKeepsTheRatingsOfAResultThatWasShown(t *testing.T) {
	s := newUser(t)
	s.show("net elect sample:rooms --ratings " + writeFile(t, filepath.Join(t.TempDir(), "ratings.csv"), "id,trust\nc3,1\n"))
	if leader := s.runToEnd(); leader != "c3" {
		t.Errorf("%s leads", leader)
	}
}

func TestTheNodesToProtectAreThoseOfTheNetworkOnShow(t *testing.T) {
	s := newUser(t)
	s.show("net elect " + writeFile(t, filepath.Join(t.TempDir(), "ring.csv"), "source,target\np,q\nq,r\nr,s\ns,t\nt,u\nu,p\n"))
	s.harm(kill, "u")
	s.press(s.elect.Transport.Skip)
	s.turnTo(&s.protect.Page)
	if got := s.sentence(); !strings.HasPrefix(got, "Protect r first: its loss cuts off 2 nodes.") {
		t.Errorf("the headline is %q after %q", got, s.last.Action)
	}
}
