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
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

var _ interface {
	desk.Tab
	desk.Extender
	desk.Editor
	desk.Pictured
} = (*Tab)(nil)

// user works the tab.
type user struct {
	*Tab
	t    *testing.T
	d    *desktest.Desk
	last command.Outcome
}

func newUser(t *testing.T) *user {
	d := desktest.New(t)
	s := &user{Tab: New(d.Desk), t: t, d: d}
	d.OnRun = func(o command.Outcome) { s.last = o }
	d.Window.SetContent(s.Content())
	d.Window.Resize(fyne.NewSize(1280, 640))
	t.Cleanup(s.Close)
	return s
}

func (s *user) press(b fyne.Tappable) {
	test.Tap(b)
	s.d.Settle()
}

func (s *user) sentence() string { return s.Front().Headline.Shown().Sentence }

func (s *user) placeOf(node int) fyne.Position {
	p := s.stage.canvas.View().ToScreen(s.model.scene.Nodes[node].At)
	return fyne.NewPos(float32(p.X), float32(p.Y))
}

func (s *user) drag(from, to fyne.Position) {
	s.stage.canvas.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to},
		Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y)})
	s.stage.canvas.DragEnd()
}

// runToEnd presses Run and Skip, and returns the label of the ringed node.
func (s *user) runToEnd() string {
	s.t.Helper()
	s.press(s.Front().Primary)
	s.press(s.elect.Transport.Skip)
	result, ok := s.last.Result.(*netcmd.ElectResult)
	if !ok || len(s.d.Errors) > 0 || s.sentence() != result.View().Sentence {
		s.t.Fatalf("the headline is %q; status: %q; errors: %v", s.sentence(), s.d.LastStatus, s.d.Errors)
	}
	if got := s.model.playback.sim.Messages(); got != result.Messages {
		s.t.Errorf("the playback had %d messages, and the command %d", got, result.Messages)
	}
	i := slices.IndexFunc(s.stage.canvas.Scene().Nodes, func(n draw.Node) bool { return n.Marks&draw.Ring != 0 })
	if i < 0 || !strings.Contains(s.sentence(), s.model.scene.Nodes[i].Label) {
		s.t.Fatalf("node %d has the ring, under the headline %q", i, s.sentence())
	}
	return s.model.scene.Nodes[i].Label
}

func TestTheSampleElectsWhileWatchedPausedAndStepped(t *testing.T) {
	s := newUser(t)
	s.press(s.Front().Primary)
	s.ran("net elect sample:rooms")
	s.elect.Drawer.Open("Curves")
	if s.elect.player.animation.Running() {
		t.Error("a hidden tab animates")
	}
	s.SetShown(true)
	playing := s.model.playback.sim
	s.d.Until(func() bool { return playing.Now() > 0 })
	s.press(s.elect.Transport.Toggle)
	paused := playing.Now()
	s.press(s.elect.Transport.Step)
	if playing.Now() != paused+1 || s.elect.player.animation.Running() || len(s.stage.canvas.Scene().Dots) == 0 {
		t.Errorf("a step from tick %d reached %d, showing %d messages", paused, playing.Now(), len(s.stage.canvas.Scene().Dots))
	}
	s.elect.Transport.Timeline.SetValue(s.model.playback.Timeline().Length() - 3)
	s.press(s.elect.Transport.Toggle)
	s.d.Until(func() bool { return !s.elect.player.animation.Running() })
	if want := s.last.Result.View(); s.sentence() != want.Sentence ||
		s.elect.panels.curves.charts[1].Data().Title != want.Charts[1].Title {
		t.Errorf("it ended with %q", s.sentence())
	}
}

// NetworkX gives Louisville the highest closeness in this network.
func TestKdlElectsItsCentre(t *testing.T) {
	s := newUser(t)
	s.Open(testenv.Corpus(t, "topologies/kdl.graphml"))
	s.d.Settle()
	if leader := s.runToEnd(); s.model.network.Len() != 754 || leader != "Louisville" {
		t.Errorf("%s leads %d nodes", leader, s.model.network.Len())
	}
}

func writeFile(t *testing.T, path, content string) string {
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

const triangle = `{"nodes":[{"id":"a","trust":1},{"id":"b"},{"id":"c"}],
"links":[{"source":"a","target":"b"},{"source":"b","target":"c"},{"source":"c","target":"a"}]}`

func TestRunFollowsAFileThatChangedOnDisk(t *testing.T) {
	s := newUser(t)
	path := writeFile(t, filepath.Join(t.TempDir(), "net.json"), triangle)
	s.Open(path)
	s.d.Settle()
	if s.model.scene.Spacing == 0 || s.Unsaved() {
		t.Error("a file without positions should be laid out, and not count as changed")
	}
	writeFile(t, path, strings.ReplaceAll(triangle, `"a"`, `"z"`))
	if leader := s.runToEnd(); leader != "z" {
		t.Errorf("%s leads", leader)
	}
}

func TestAWrongValueIsNeverUsed(t *testing.T) {
	s := newUser(t)
	test.TapAt(s.stage.canvas, s.placeOf(0))
	was := s.model.network.Node(0).Trust
	for _, field := range []*form.Field{s.node.trust, s.settings.form.Field("Loss")} {
		field.Entry.SetText("")
		test.Type(field.Entry, "1.5")
		if trust := s.model.network.Node(0).Trust; trust != was || !s.Front().Primary.Disabled() {
			t.Errorf("trust is %v; Run disabled: %v", trust, s.Front().Primary.Disabled())
		}
		if field.Entry.SetText("0.5"); s.Front().Primary.Disabled() {
			t.Error("Run stays disabled after the correction")
		}
	}
}

func TestAResultFromElsewhereSetsTheControlsSoThatRunRepeatsIt(t *testing.T) {
	s := newUser(t)
	shown := commandtest.Run(t.Context(), s.d.Env, strings.Fields(
		"net elect sample:rooms --rules paper --tolerate 0 --loss 0.1 --seed 7 --weights trust=0.9 --kill r1@40"))
	must(t, shown.Err)
	s.Show(shown)
	s.d.Settle()
	want := shown.Result.View().Sentence
	killed, _ := s.model.network.Index("r1")
	if s.sentence() != want || s.last.Action != nil || s.model.scene.Nodes[killed].Marks != draw.Cross {
		t.Fatalf("shown as %q, after running %v", s.sentence(), s.last.Action)
	}
	s.elect.Drawer.Open("Ranking")
	for i, want := range shown.Result.(*netcmd.ElectResult).Ranking {
		row := []string{view.Figure(want.Rank), want.ID, want.Role.String(), netcmd.Score(want.Score).String()}
		if got := s.elect.panels.ranking.table.Data().Shown(i); !slices.Equal(got[:len(row)], row) {
			t.Errorf("after the kill the ranking has %v, want %v", got, row)
		}
	}
	s.runToEnd()
	again := s.last.Result.(*netcmd.ElectResult)
	if first := shown.Result.(*netcmd.ElectResult); again.Config.Settings != first.Config.Settings ||
		again.Messages != first.Messages {
		t.Errorf("Run ran %v", s.last.Action)
	}

	info := commandtest.Run(t.Context(), s.d.Env, []string{"net", "info", "sample:rooms"})
	s.Show(info)
	s.d.Settle()
	if s.sentence() != info.Result.View().Sentence || s.model.playback != nil || len(s.model.plan) > 0 ||
		s.settings.trials.Loss > 0 {
		t.Errorf("shown as %q, with %+v", s.sentence(), s.settings.trials)
	}
}

func TestAnElectionSurvivesAMoveButNotANewRating(t *testing.T) {
	s := newUser(t)
	s.runToEnd()
	s.drag(s.placeOf(0), fyne.NewPos(30, 30))
	if s.model.playback == nil || !s.Unsaved() {
		t.Fatal("the move ended the election, or was lost")
	}
	s.node.trust.Type("0.123")
	if s.model.playback != nil {
		t.Error("the election outlived the rating that it rested on")
	}
}

func TestADrawingElectsItsMostTrustedNode(t *testing.T) {
	s := newUser(t)
	s.New()
	if s.Primary(); !s.Front().Primary.Disabled() || s.d.LastStatus == "" {
		t.Error("Run should say why an empty network cannot elect")
	}
	test.TapAt(s.stage.canvas, fyne.NewPos(100, 100))
	test.TapAt(s.stage.canvas, fyne.NewPos(300, 100))
	s.drag(s.placeOf(0), s.placeOf(1))
	s.drag(s.placeOf(1), fyne.NewPos(200, 250))
	s.drag(s.placeOf(2), s.placeOf(0))
	s.node.trust.Entry.SetText("0,9")
	s.node.label.Entry.SetText("gate <&>")
	if leader := s.runToEnd(); leader != "gate <&>" || !s.Unsaved() || s.model.network.Links() != 3 {
		t.Fatalf("%q leads over %d links; unsaved: %v", leader, s.model.network.Links(), s.Unsaved())
	}
}

func TestInputsOutliveTheTabUnlessTheyAreWrong(t *testing.T) {
	s := newUser(t)
	s.settings.rules.Type("Paper's")
	s.settings.form.Field("Loss").Type("0,25")
	s.settings.form.Field("Seed").Type("7")
	s.settings.form.Field("Seed").Type("7x")
	s.sweep.form.Field("Sizes").Type("20, 40")
	s.sweep.form.Field("Networks").Type("ring")

	s.Tab = New(s.d.Desk)
	t.Cleanup(s.Close)
	s.turnTo(&s.sweep.Page)
	s.press(s.sweep.Primary)
	s.ran("net sweep ring --nodes 20,40 --rules paper --loss 0.25 --seed 7")
}

func TestTheSourceListOpensASampleAndNamesWhatIsOnShow(t *testing.T) {
	s := newUser(t)
	list := s.Editor.SourceList().(*widgets.Select)
	list.SetSelected("Sample: chain")
	s.d.Settle()
	s.runToEnd()
	s.ran("net elect sample:chain")
	s.Open(writeFile(t, filepath.Join(t.TempDir(), "net.json"), triangle))
	s.d.Settle()
	list.SetSelected("Generate…")
	if list.Selected != "net.json" || s.d.Window.Canvas().Overlays().Top() == nil {
		t.Errorf("the list shows %q of %q", list.Selected, list.Options)
	}
}

func TestNoPagePutsAChangedFilesResultOverTheOldDrawing(t *testing.T) {
	for name, press := range map[string]func(*user){
		"rank":    func(s *user) { s.turnTo(&s.protect.Page) },
		"harden":  func(s *user) { s.protect.turnToLinks() },
		"compare": func(s *user) { s.turnTo(&s.compare.Page) },
	} {
		s := newUser(t)
		path := writeFile(t, filepath.Join(t.TempDir(), "net.dot"), "graph {a--b--c--d}")
		s.Open(path)
		s.d.Settle()
		writeFile(t, path, "graph {a--b--c--d--a}")
		press(s)
		s.d.Settle()
		if links := s.model.network.Links(); links != 4 || s.Front().Headline.Outcome().Result == nil {
			t.Errorf("after %s the drawing has %d links, under %q", name, links, s.sentence())
		}
	}
}
