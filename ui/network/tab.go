// Package network is the Network tab: open or draw a network, and watch it
// elect a leader.
//
// The model (model.go) holds the document with its edits, the scene and the
// playback of an election, and has no widgets. [Tab] shows it: every action of
// the user's changes the model and then calls refresh.
package network

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

const firstSample = "rooms"

// Tab is the Network tab. It is a [desk.Tab], [desk.Opener], [desk.Editor] and [desk.Pictured].
type Tab struct {
	desk  *desk.Desk
	model *model
	tool  tool

	opening, running errand
	animation        *desk.Animation
	playing, shown   bool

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
	t.inspector = newInspector(t.alter)
	t.panels = newPanels(t.reveal)
	t.canvas = t.newCanvas()
	t.toolbar = newToolbar(t)
	t.content = widgets.Frame{
		Toolbar:   t.toolbar.content,
		Headline:  t.headline,
		Main:      container.NewBorder(nil, t.legend.content, nil, nil, container.NewStack(t.canvas, t.toolbar.corner)),
		Inspector: container.NewPadded(container.NewVBox(t.inspector.content, t.settings.content)),
		Below:     t.panels.content,
		MainShare: 0.7,
	}.Build()

	sample, err := assets.Sample(firstSample)
	if err != nil {
		d.Fail(err)
		sample = new(topology.Graph)
	}
	t.adopt(newModel(sample, netcmd.SamplePrefix+firstSample, election.DefaultWeights()))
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
	t.opening.abandon()
	t.running.abandon()
}

// Picture implements [desk.Pictured].
func (t *Tab) Picture() image.Image { return t.canvas.Picture() }

// adopt shows another network.
func (t *Tab) adopt(m *model) {
	t.running.abandon()
	t.settings.disturb(nil)
	m.setWeights(t.settings.config().Weights)
	t.model, t.tool, t.playing = m, moveTool, false
	if m.graph().Len() == 0 {
		t.tool = nodeTool
	}
	t.refresh()
	t.canvas.Fit()
}

// refresh makes every widget agree with the model.
func (t *Tab) refresh() {
	m := t.model
	t.playing = t.playing && m.playback != nil && !m.playback.done()
	t.animate()
	m.scene.Hint = lang.L("Choose Add node, then click here to place the first node.")
	if t.tool == nodeTool {
		m.scene.Hint = lang.L("Click to place a node. Drag from a node to link it.")
	}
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
			m.doc.title(), action.Count(g.Len(), "node"), action.Count(g.Links(), "link")))
	}
}

// errand keeps only the latest of one kind of background work, which may take
// several jobs in a row.
type errand struct {
	job   *desk.Job
	count int
}

// begin abandons the earlier errand. The function it returns reports whether
// the new one is still wanted.
func (e *errand) begin() (wanted func() bool) {
	e.abandon()
	mine := e.count
	return func() bool { return e.count == mine }
}

func (e *errand) abandon() {
	e.job.Cancel()
	e.job = nil
	e.count++
}
