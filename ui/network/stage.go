package network

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/ui/widgets"
)

// stageView is the network on its canvas, beside the drawing tools, between the strip of phases and a legend.
type stageView struct {
	tab     *Tab
	content fyne.CanvasObject
	canvas  *widgets.Canvas
	strip   *strip
	legend  *legend
	look    *lookBar

	analysing  bool
	describing bool // the status line has the node under the pointer
}

func newStage(t *Tab, canvas *widgets.Canvas) *stageView {
	s := &stageView{tab: t, canvas: canvas, strip: newStrip(), legend: newLegend()}
	s.look = newLookBar(t, s.legend)
	canvas.OnHovered = s.hovered
	palette := t.Editor.Palette()
	drawing := widgets.Flush(s.strip.picture, container.NewStack(canvas, t.Editor.Corner()), s.look.content)
	// The objects are in the order that Tab visits them.
	s.content = container.New(layout.NewBorderLayout(nil, nil, palette, nil), palette, drawing)
	return s
}

func (s *stageView) refresh() {
	m := s.tab.model
	s.catchUp()
	s.look.refresh()
	m.scene.Hint = s.tab.Editor.Hint()
	s.canvas.SetScene(m.scene)
	s.legend.show(legendKeys(m))
	s.strip.show(m)
	if hide := s.tab.Frame != nil && s.tab.Front() != &s.tab.elect.Page; hide != s.strip.picture.Hidden {
		s.strip.picture.Hidden = hide
		s.content.Refresh()
	}
}

// takeKeys gives the canvas the keyboard unless something else has it, so that Space pauses after any click.
func (s *stageView) takeKeys() {
	if s.tab.desk.Window.Canvas().Focused() == nil {
		s.canvas.Focus()
	}
}

// hovered describes a node in the status line, or takes the last description back.
func (s *stageView) hovered(node int) {
	if node != draw.None {
		s.tab.desk.Status(summaryOf(s.tab.model, int32(node)))
	} else if s.describing {
		s.tab.desk.Status("")
	}
	s.describing = node != draw.None
}

// catchUp replaces a stale analysis in the background. One job runs at a time, however fast the edits come.
func (s *stageView) catchUp() {
	m := s.tab.model
	if !m.stale || s.analysing {
		return
	}
	s.analysing = true
	stale, g, weights := m.analysis, m.network, m.settings.Weights
	var fresh *analysis
	s.tab.desk.Work("Scoring the nodes", func(context.Context, *action.Env) error {
		fresh = analyse(g, weights, func(election.NodeID) bool { return false })
		return nil
	}, func(error) {
		s.analysing = false
		if m.analysis == stale {
			m.analysis = fresh
			m.paint()
		}
		s.tab.refresh()
	})
}
