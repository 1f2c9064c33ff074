package network

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

var _ interface {
	desk.Tab
	desk.Extender
	desk.Editor
	desk.Pictured
	desk.Comparer
} = (*Tab)(nil)

// sitting is a user at the tab.
type sitting struct {
	*Tab
	t    *testing.T
	d    *desktest.Desk
	last command.Outcome
}

func sit(t *testing.T) *sitting {
	d := desktest.New(t)
	s := &sitting{Tab: New(d.Desk), t: t, d: d}
	d.OnRun = func(o command.Outcome) { s.last = o }
	d.Window.SetContent(s.Content())
	d.Window.Resize(fyne.NewSize(1280, 640))
	t.Cleanup(s.Close)
	return s
}

func (s *sitting) press(b fyne.Tappable) {
	test.Tap(b)
	s.d.Settle()
}

func (s *sitting) placeOf(node int) fyne.Position {
	p := s.canvas.View().ToScreen(s.model.scene.Nodes[node].At)
	return fyne.NewPos(float32(p.X), float32(p.Y))
}

func (s *sitting) drag(from, to fyne.Position) {
	s.canvas.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}, Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y)})
	s.canvas.DragEnd()
}

// elect presses Run and Finish, and returns the label of the ringed node.
func (s *sitting) elect() string {
	s.t.Helper()
	s.press(s.toolbar.run)
	s.press(s.timeline.finish)
	result, ok := s.last.Result.(*netcmd.ElectResult)
	if !ok || len(s.d.Errors) > 0 || s.headline.Text() != result.View().Sentence {
		s.t.Fatalf("the headline is %q; status: %q; errors: %v", s.headline.Text(), s.d.LastStatus, s.d.Errors)
	}
	if got := s.model.playback.sim.Messages(); got != result.Messages {
		s.t.Errorf("the playback had %d messages, and the command %d", got, result.Messages)
	}
	i := slices.IndexFunc(s.canvas.Scene().Nodes, func(n draw.Node) bool { return n.Marks&draw.Ring != 0 })
	if i < 0 || !strings.Contains(s.headline.Text(), s.model.scene.Nodes[i].Label) {
		s.t.Fatalf("node %d has the ring, under the headline %q", i, s.headline.Text())
	}
	return s.model.scene.Nodes[i].Label
}

func TestTheSampleElectsWhileWatchedPausedAndStepped(t *testing.T) {
	s := sit(t)
	s.press(s.toolbar.run)
	if got := shell.Join(s.last.Args); got != "net elect --rules=hardened -- sample:rooms" {
		t.Errorf("Run ran %s", got)
	}
	if s.animation.Running() {
		t.Error("a hidden tab animates")
	}
	s.SetShown(true)
	playing := s.model.playback.sim
	s.d.Until(func() bool { return playing.Now() > 0 })
	s.press(s.timeline.pause)
	paused := playing.Now()
	s.press(s.timeline.step)
	if playing.Now() != paused+1 || s.animation.Running() || len(s.canvas.Scene().Dots) == 0 {
		t.Errorf("a step from tick %d reached %d, showing %d messages", paused, playing.Now(), len(s.canvas.Scene().Dots))
	}
	s.timeline.speeds.SetSelected("8×")
	s.press(s.timeline.pause)
	s.d.Until(func() bool { return !s.animation.Running() })
	if want := s.last.Result.View(); s.headline.Text() != want.Sentence || s.panels.curves.charts[1].Data().Title != want.Charts[1].Title {
		t.Errorf("it ended with %q", s.headline.Text())
	}
}

func TestKdlElectsTheWinnerOfTheCentralComputation(t *testing.T) {
	s := sit(t)
	s.Open(testenv.Corpus(t, "topologies/kdl.graphml"))
	s.d.Settle()
	g := s.model.network
	winner := election.DefaultSettings().Winner(s.model.profiles, s.model.ranking)
	if leader := s.elect(); g.Len() != 754 || leader != g.Node(winner).Name() {
		t.Errorf("%s leads %d nodes", leader, g.Len())
	}
}

func writeFile(t *testing.T, path, content string) string {
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

const triangle = `{"nodes":[{"id":"a","trust":1},{"id":"b"},{"id":"c"}],
"links":[{"source":"a","target":"b"},{"source":"b","target":"c"},{"source":"c","target":"a"}]}`

func TestRunFollowsAFileThatChangedOnDisk(t *testing.T) {
	s := sit(t)
	path := writeFile(t, filepath.Join(t.TempDir(), "net.json"), triangle)
	s.Open(path)
	s.d.Settle()
	if s.model.scene.Spacing == 0 || s.Unsaved() {
		t.Error("a file without positions should be laid out, and not count as changed")
	}
	writeFile(t, path, strings.ReplaceAll(triangle, `"a"`, `"z"`))
	if leader := s.elect(); leader != "z" {
		t.Errorf("%s leads", leader)
	}
}

func TestAWrongValueIsNeverUsed(t *testing.T) {
	s := sit(t)
	test.TapAt(s.canvas, s.placeOf(0))
	was := s.model.network.Node(0).Trust
	for _, field := range []*widgets.Field{s.inspector.trust, s.settings.loss} {
		field.Entry.SetText("")
		test.Type(field.Entry, "1.5")
		if trust := s.model.network.Node(0).Trust; trust != was || !s.toolbar.run.Disabled() {
			t.Errorf("trust is %v; Run disabled: %v", trust, s.toolbar.run.Disabled())
		}
		if field.Entry.SetText("0.5"); s.toolbar.run.Disabled() {
			t.Error("Run stays disabled after the correction")
		}
	}
}

func TestAResultFromElsewhereSetsTheControlsSoThatRunRepeatsIt(t *testing.T) {
	s := sit(t)
	shown := command.RunLine(t.Context(), s.d.Env, strings.Fields(
		"net elect sample:rooms --rules paper --tolerate 0 --loss 0.1 --seed 7 --weights trust=0.9 --kill r1@40"))
	must(t, shown.Err)
	s.Show(shown)
	s.d.Settle()
	want := shown.Result.View().Sentence
	killed, _ := s.model.network.Index("r1")
	if s.headline.Text() != want || s.last.Args != nil || s.model.scene.Nodes[killed].Marks != draw.Cross {
		t.Fatalf("shown as %q, after running %v", s.headline.Text(), s.last.Args)
	}
	s.turnTo(s.panels.ranking)
	for i, want := range shown.Result.(*netcmd.ElectResult).Ranking {
		row := []string{view.Figure(want.Rank), want.ID, want.Role.String(), view.Figure(want.Score)}
		if got := s.panels.ranking.table.Data().Shown(i); !slices.Equal(got[:len(row)], row) {
			t.Errorf("after the kill the ranking has %v, want %v", got, row)
		}
	}
	s.elect()
	again := s.last.Result.(*netcmd.ElectResult)
	if first := shown.Result.(*netcmd.ElectResult); again.Config.Settings != first.Config.Settings || again.Messages != first.Messages {
		t.Errorf("Run ran %v", s.last.Args)
	}

	info := command.RunLine(t.Context(), s.d.Env, []string{"net", "info", "sample:rooms"})
	s.Show(info)
	s.d.Settle()
	if s.headline.Text() != info.Result.View().Sentence || s.model.playback != nil || len(s.electFlags(election.Hardened)) != 1 {
		t.Errorf("shown as %q, with flags %v", s.headline.Text(), s.electFlags(election.Hardened))
	}
}

func TestAnElectionSurvivesAMoveButNotANewRating(t *testing.T) {
	s := sit(t)
	s.elect()
	s.drag(s.placeOf(0), fyne.NewPos(30, 30))
	if s.model.playback == nil || !s.Unsaved() {
		t.Fatal("the move ended the election, or was lost")
	}
	s.Alter("change trust", func(n *topology.Node) { n.Trust = 0.123 })
	if s.model.playback != nil {
		t.Error("the election outlived the rating that it rested on")
	}
}

func TestADrawingElectsItsMostTrustedNode(t *testing.T) {
	s := sit(t)
	s.New()
	if s.Primary(); !s.toolbar.run.Disabled() || s.d.LastStatus == "" {
		t.Error("Run should say why an empty network cannot elect")
	}
	test.TapAt(s.canvas, fyne.NewPos(100, 100))
	test.TapAt(s.canvas, fyne.NewPos(300, 100))
	s.drag(s.placeOf(0), s.placeOf(1))
	s.drag(s.placeOf(1), fyne.NewPos(200, 250))
	s.drag(s.placeOf(2), s.placeOf(0))
	s.inspector.trust.Entry.SetText("0,9")
	s.inspector.label.Entry.SetText("gate <&>")
	if leader := s.elect(); leader != "gate <&>" || !s.Unsaved() || s.model.network.Links() != 3 {
		t.Fatalf("%q leads over %d links; unsaved: %v", leader, s.model.network.Links(), s.Unsaved())
	}
}
