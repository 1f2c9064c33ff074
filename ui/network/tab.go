// Package network is the Network tab: open or draw a network, and watch it
// elect a leader.
//
// The model (model.go) holds the scene and the playback of an election, and has
// no widgets; package editor holds the network itself.
// [Tab] shows them: every action of
// the user's changes the model and then calls refresh.
package network

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/network/editor"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Tab is the Network tab. It is a [desk.Tab], [desk.Opener], [desk.Editor] and [desk.Pictured].
type Tab struct {
	*editor.Editor

	desk  *desk.Desk
	model *model

	running        desk.Errand
	animation      *desk.Animation
	playing, shown bool

	content   fyne.CanvasObject
	toolbar   *toolbar
	headline  *widgets.Headline
	canvas    *widgets.Canvas
	legend    *legend
	inspector *inspector
	settings  *settings
	panels    *panels
}

// New returns the tab, showing a sample network.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, headline: widgets.NewHeadline(d.Window, ""), legend: newLegend()}
	t.animation = d.NewAnimation(desk.FrameInterval, t.frame)
	t.settings = newSettings(d.Prefs, t.settingsChanged)
	t.panels = newPanels(func(node int32) { t.Reveal(node) })
	t.canvas = widgets.NewCanvas()
	t.canvas.OnHovered = t.hovered
	t.Editor = editor.New(d, t.canvas, editor.View{Opening: t.opening, Changed: t.changed, TypedKey: t.typedKey})
	t.inspector = newInspector(t.Alter)
	t.toolbar = newToolbar(t)
	t.content = widgets.Frame{
		Toolbar:   t.toolbar.content,
		Headline:  t.headline,
		Main:      container.NewBorder(nil, t.legend.content, nil, nil, container.NewStack(t.canvas, t.Corner())),
		Inspector: container.NewPadded(container.NewVBox(t.inspector.content, t.settings.content)),
		Below:     t.panels.content,
		MainShare: 0.7,
	}.Build()

	t.Start()
	return t
}

// Content implements [desk.Tab].
func (t *Tab) Content() fyne.CanvasObject { return t.content }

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
	t.running.Abandon()
}

// Picture implements [desk.Pictured].
func (t *Tab) Picture() image.Image { return t.canvas.Picture() }

// opening analyses a network in the background, and then adopts it.
func (t *Tab) opening() (prepare func(*topology.Graph), show func()) {
	weights := t.settings.config().Weights
	var m *model
	return func(g *topology.Graph) { m = newModel(g, weights) }, func() { t.adopt(m) }
}

// changed follows an edit, or a new selection or tool.
func (t *Tab) changed() {
	t.model.follow(t.Graph(), t.Selection())
	t.refresh()
}

func (t *Tab) hovered(node int) {
	if node != draw.None {
		t.desk.Status(summaryOf(t.model, int32(node)))
	}
}

func (t *Tab) typedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace {
		t.toolbar.pause.Press()
	}
}

// adopt shows another network.
func (t *Tab) adopt(m *model) {
	t.running.Abandon()
	t.settings.disturb(nil)
	m.setWeights(t.settings.config().Weights)
	t.model, t.playing = m, false
}

// refresh makes every widget agree with the model.
func (t *Tab) refresh() {
	m := t.model
	t.playing = t.playing && m.playback != nil && !m.playback.done()
	t.animate()
	m.scene.Hint = t.Hint()
	t.canvas.SetScene(m.scene)
	t.settings.showRules()
	t.refreshLive()
	t.toolbar.show(t)
}

// refreshLive updates the words and charts that change as an election goes on.
func (t *Tab) refreshLive() {
	m := t.model
	settings := t.settings.config().Settings
	t.inspector.show(m, settings)
	t.panels.showRanking(m, settings)
	t.legend.show(m)
	t.panels.showCurves(m.playback)
	switch g, p := m.graph(), m.playback; {
	case p != nil && p.done():
		t.headline.Set(p.view)
	case p != nil:
		t.headline.Say(progressOf(p))
	case g.Len() == 0:
		t.headline.Say(lang.L("Draw a network, or open a file."))
	default:
		t.headline.Say(fmt.Sprintf(lang.L("%s has %s and %s. Press Run to elect a leader."),
			t.Title(), action.Count(g.Len(), "node"), action.Count(g.Links(), "link")))
	}
}
