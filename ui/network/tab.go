// Package network is the Network tab: open or draw a network, watch it elect a leader, and
// attack the election. Start at [Tab].
//
// Package editor holds the network. The model holds its analysis, the planned disturbances and
// the playback of an election, and has no widgets. The stage draws the model, and the settings
// are what every election is held under. Each page runs one action and shows its result.
// Whatever the user does changes one of these, and then calls Tab.refresh.
package network

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/network/editor"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Tab is the Network tab. It is a [desk.Tab], [desk.Editor], [desk.Extender] and [desk.Pictured].
type Tab struct {
	*frame.Frame
	*editor.Opener
	*editor.Saver
	// Editor holds the network.
	Editor *editor.Editor

	desk     *desk.Desk
	model    *model
	stage    *stageView
	settings *settings
	plan     *planPanel
	node     *nodePanel

	elect   *electPage
	protect *protectPage
	compare *comparePage
	sweep   *sweepPage
}

// New returns the tab, showing a sample network.
func New(d *desk.Desk) *Tab {
	t, canvas := &Tab{desk: d}, widgets.NewCanvas()
	t.Editor = editor.New(d, canvas, editor.View{
		Opening: t.opening, Changed: t.edited, Needed: t.showStage,
		Opened:   func(info command.Outcome) { t.elect.show(info) },
		Figure:   func() picture.Figure { return t.stage.figure() },
		Aiming:   func() bool { return t.plan.armed != noHarm },
		Tapped:   func(at widgets.Spot) { t.plan.tapped(at) },
		TypedKey: func(key *fyne.KeyEvent) { t.elect.typedKey(key) },
	})
	t.Opener, t.Saver = t.Editor.Opener, t.Editor.Saver
	t.stage, t.settings, t.plan, t.node = newStage(t, canvas), newSettings(t), newPlanPanel(t), newNodePanel(t.Editor)
	t.elect, t.protect, t.compare, t.sweep = newElectPage(t), newProtectPage(t), newComparePage(t), newSweepPage(t)
	t.Frame = frame.New(d, t.Editor.SourceList(), &t.elect.Page, &t.protect.Page, &t.compare.Page, &t.sweep.Page)
	t.Editor.Start()
	return t
}

// Undo implements [desk.Editor].
func (t *Tab) Undo() { t.Editor.Undo() }

// Redo implements [desk.Editor].
func (t *Tab) Redo() { t.Editor.Redo() }

// EditItems implements [desk.Extender].
func (t *Tab) EditItems() []*fyne.MenuItem { return t.Editor.EditItems() }

// SetShown implements [desk.Tab]. An election waits while it cannot be seen.
func (t *Tab) SetShown(shown bool) {
	t.elect.player.shown = shown
	t.elect.player.animate()
}

// Close implements [desk.Tab].
func (t *Tab) Close() {
	t.SetShown(false)
	t.Editor.Close()
	t.dropResults()
	t.sweep.running.Abandon()
	t.stage.look.reset()
}

// Picture implements [desk.Pictured].
func (t *Tab) Picture() image.Image {
	switch t.Front() {
	case &t.compare.Page:
		return t.compare.picture()
	case &t.sweep.Page:
		return t.sweep.picture()
	}
	return t.stage.figure().Image()
}

// opening analyses a network in the background, and then adopts it.
func (t *Tab) opening() (prepare func(*topology.Graph), show func()) {
	settings := t.settings.config().Settings
	var m *model
	return func(g *topology.Graph) { m = newModel(g, settings) }, func() {
		t.dropResults()
		m.configure(t.settings.config().Settings)
		t.model = m
		t.stage.look.reset()
		t.TurnTo(&t.elect.Page)
	}
}

// edited follows an edit, or a new selection or tool.
func (t *Tab) edited() {
	m := t.model
	t.stage.hovered(draw.None) // what it said may no longer hold
	t.plan.armed = noHarm
	changed := m.network != t.Editor.Graph()
	if voided := m.follow(t.Editor.Graph(), t.Editor.Selection()); voided {
		t.dropResults()
	}
	m.arrange(t.Editor.Layout())
	if changed {
		t.compare.reset() // its pictures have the old places and labels
		t.protect.moved()
		t.showStage()
	}
	t.refresh()
}

// showStage turns to a page that has the network on its stage.
func (t *Tab) showStage() {
	if t.Front().Stage != t.stage.content {
		t.TurnTo(&t.elect.Page)
	}
}

// settingsChanged drops the results that were found under other settings or disturbances.
func (t *Tab) settingsChanged() {
	t.dropResults()
	t.model.configure(t.settings.config().Settings)
	t.refresh()
}

// dropResults lets go of what was found of the network, and of the work on it. A sweep has networks of its own.
func (t *Tab) dropResults() {
	t.elect.reset()
	t.protect.reset()
	t.compare.reset()
}

// problem says why no election can be held on the network, if none can.
func (t *Tab) problem() string {
	empty := view.When(t.model.network.Len() == 0, "The network has no nodes yet.")
	return cmp.Or(empty, t.settings.form.Problem(), t.node.problem())
}

// refresh makes every widget agree with the model.
func (t *Tab) refresh() {
	t.model.protect(t.Front() == &t.protect.Page)
	t.stage.refresh()
	t.node.show(t.model)
	t.plan.refresh()
	t.elect.refresh()
	t.protect.refresh()
	t.compare.refresh()
	t.sweep.refresh()
}

// turned follows the user to another page, where nothing is being aimed.
func (t *Tab) turned() {
	t.plan.armed = noHarm
	t.refresh()
}

// withSource calls then with a source that holds the network as it is, unless latest begins other work first.
func (t *Tab) withSource(latest *desk.Latest, then func(netcmd.Source)) {
	wanted := latest.Begin()
	t.WithFile(func(path string) {
		if wanted() {
			then(netcmd.Source{File: path, Weights: t.settings.weights})
		}
	})
}

// fileChanged reports whether an action has read g from the file on show, and found another network there.
// Its result must then not be put over the old drawing.
func (t *Tab) fileChanged(path string, g *topology.Graph) bool {
	return !t.Unsaved() && path == t.Editor.Source() && !sameVote(g, t.model.network)
}
