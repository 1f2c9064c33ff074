// Package network is the Network tab: open or draw a network, watch it elect a
// leader, and attack the election.
//
// Package editor holds the network. The model (model.go) holds its analysis, the
// planned disturbances and the playback of an election, and has no widgets.
// [Tab] shows them: every action of the user's changes the model, and then calls
// refresh. The commands are run from run.go, and time is moved in play.go.
package network

import (
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/network/editor"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Tab is the Network tab. It is a [desk.Tab], [desk.Editor], [desk.Extender] and [desk.Pictured].
type Tab struct {
	*editor.Editor

	desk  *desk.Desk
	model *model

	view           mode
	armed          harm        // what the next click on the canvas does
	running        desk.Latest // the command that Run began
	seeking        desk.Latest // a playback on its way to a tick
	protecting     desk.Latest
	sweeping       desk.Latest
	animation      *desk.Animation
	playing, shown bool
	analysing      bool
	describing     bool      // the status line has the node under the pointer
	refreshed      time.Time // when the words and charts last were

	content    fyne.CanvasObject
	parts      [sweeping + 1]parts // by view
	toolbar    *toolbar
	headline   *widgets.Headline
	canvas     *widgets.Canvas
	legend     *legend
	timeline   *timeline
	sidebar    *container.AppTabs
	inspector  *inspector
	settings   *settings
	panels     *panels
	comparison *comparison
	sweep      *sweep
}

// parts is what a view puts in the three places of the frame.
type parts struct{ main, side, below fyne.CanvasObject }

// The pages of the sidebar.
const (
	electionPage = iota
	nodePage
)

// New returns the tab, showing a sample network.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, headline: widgets.NewHeadline(d.Window, ""), legend: newLegend(), canvas: widgets.NewCanvas()}
	t.animation = d.NewAnimation(desk.FrameInterval, t.frame)
	t.canvas.OnHovered = t.hovered
	t.Editor = editor.New(d, t.canvas, editor.View{
		Opening: t.opening, Changed: t.changed, Needed: func() { t.choose(watching) }, Aiming: t.aiming, Tapped: t.tapped, TypedKey: t.typedKey,
	})
	t.settings, t.inspector, t.panels = newSettings(t), newInspector(t.Alter), newPanels(t)
	t.toolbar, t.timeline = newToolbar(t), newTimeline(t)
	t.comparison, t.sweep = newComparison(), newSweep(t)
	t.recall()
	t.content = t.layOut()
	t.Start()
	return t
}

func (t *Tab) layOut() fyne.CanvasObject {
	t.sidebar = container.NewAppTabs(
		container.NewTabItem("Election", container.NewVScroll(container.NewPadded(t.settings.content))),
		container.NewTabItem("Node", container.NewVScroll(t.inspector.content)),
	)
	side := widgets.Turnable(t.sidebar)
	stage := container.NewBorder(nil, t.timeline.content, t.legend.content, nil, container.NewStack(t.canvas, t.Corner()))
	t.parts = [...]parts{
		watching:  {stage, side, t.panels.content},
		comparing: {t.comparison.content(), side, t.comparison.table},
		sweeping:  {t.sweep.content(), t.sweep.form, t.sweep.table},
	}
	return widgets.Frame{
		Toolbar: t.toolbar.content, Headline: t.headline, MainShare: 0.69,
		Main:      container.NewStack(stage, t.comparison.content(), t.sweep.content()),
		Inspector: container.NewStack(side, t.sweep.form),
		Below:     container.NewStack(t.panels.content, t.comparison.table, t.sweep.table),
	}.Build()
}

// Content implements [desk.Tab].
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Pages implements [desk.Tab].
func (t *Tab) Pages() *container.AppTabs {
	if t.view == sweeping {
		return t.sweep.pages
	}
	return t.sidebar
}

// Primary implements [desk.Tab]: it presses Run.
func (t *Tab) Primary() { t.toolbar.run.Press() }

// SetShown implements [desk.Tab]. An election waits while it cannot be seen.
func (t *Tab) SetShown(shown bool) {
	t.shown = shown
	t.animate()
}

// Close implements [desk.Tab].
func (t *Tab) Close() {
	t.SetShown(false)
	t.Editor.Close()
	t.abandon()
}

// abandon stops the work on results that are no longer wanted.
func (t *Tab) abandon() {
	t.running.Abandon()
	t.seeking.Abandon()
	t.protecting.Abandon()
	t.sweeping.Abandon()
}

// Picture implements [desk.Pictured].
func (t *Tab) Picture() image.Image {
	switch {
	case t.view == comparing && t.comparison.verdict != nil:
		return t.comparison.picture()
	case t.view == sweeping && t.sweep.result != nil:
		return t.sweep.picture()
	}
	return t.canvas.Picture()
}

// opening analyses a network in the background, and then adopts it.
func (t *Tab) opening() (prepare func(*topology.Graph), show func()) {
	settings := t.settings.config().Settings
	var m *model
	return func(g *topology.Graph) { m = newModel(g, settings) }, func() { t.adopt(m) }
}

// adopt shows another network.
func (t *Tab) adopt(m *model) {
	t.abandon()
	t.comparison.clear()
	m.configure(t.settings.config().Settings)
	t.model, t.view, t.armed, t.playing = m, watching, noHarm, false
	t.panels.protect.losses = nil
}

// changed follows an edit, or a new selection or tool. A new selection is explained at once.
func (t *Tab) changed() {
	m := t.model
	t.hovered(draw.None) // what it said may no longer hold
	if m.network != t.Graph() {
		t.comparison.clear()
		t.view = watching
	}
	was, had := m.selectedNode()
	m.follow(t.Graph(), t.Selection())
	if now, has := m.selectedNode(); has && (!had || now != was) {
		t.sidebar.SelectIndex(nodePage)
	} else if had && m.selected.Empty() {
		t.sidebar.SelectIndex(electionPage)
	}
	t.armed = noHarm
	t.refresh()
}

// settingsChanged drops the results that were found under other settings.
func (t *Tab) settingsChanged() {
	t.abandon()
	t.comparison.clear()
	t.model.configure(t.settings.config().Settings)
	t.refresh()
}

// choose turns to a view. Compare answers at once, since it has no form to fill in.
func (t *Tab) choose(v mode) {
	t.view, t.armed = v, noHarm
	t.refresh()
	if v == comparing {
		t.sidebar.SelectIndex(electionPage)
		if t.comparison.verdict == nil {
			t.Primary()
		}
	}
}

// hovered describes a node in the status line, or takes the last description back.
func (t *Tab) hovered(node int) {
	if node != draw.None {
		t.desk.Status(summaryOf(t.model, int32(node)))
	} else if t.describing {
		t.desk.Status("")
	}
	t.describing = node != draw.None
}

func (t *Tab) typedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace {
		t.timeline.pause.Press()
	}
}
