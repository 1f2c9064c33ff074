package network

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/widgets"
)

// aimAt pans with the arrows until a place of the scene is under the sight, and presses Return.
func (s *user) aimAt(at draw.Point) {
	for range 1000 {
		key := fyne.KeyReturn
		switch off := at.Sub(s.stage.canvas.View().Centre).Mul(s.stage.canvas.View().Zoom); {
		case off.X > draw.Reach:
			key = fyne.KeyRight
		case off.X < -draw.Reach:
			key = fyne.KeyLeft
		case off.Y > draw.Reach:
			key = fyne.KeyDown
		case off.Y < -draw.Reach:
			key = fyne.KeyUp
		}
		if s.d.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key}); key == fyne.KeyReturn {
			return
		}
	}
	s.t.Fatal("the arrows do not lead there")
}

func TestTheKeysAloneDrawLinkAndDisturb(t *testing.T) {
	s := newUser(t)
	s.New()
	use := func(text string) {
		for _, o := range test.LaidOutObjects(s.Content()) {
			if button, ok := o.(*widgets.Button); ok && button.Text == text {
				button.TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
				return
			}
		}
	}
	a, b := draw.Point{}, draw.Point{X: 200}
	use("Node")
	s.aimAt(a)
	s.aimAt(b)
	use("Link")
	s.aimAt(b)
	s.aimAt(a)
	use("Cut")
	s.aimAt(draw.Point{X: 100})
	use("Kill")
	s.aimAt(b)
	if got := s.model.plan; len(got) != 2 || !got[0].repeats(disturbance{harm: cut, node: "n1", other: "n2"}) ||
		got[1].node != "n2" {
		t.Errorf("the plan is %v, on %d nodes and %d links", got, s.Editor.Graph().Len(), s.Editor.Graph().Links())
	}
}

func TestSelectingFromAnotherViewBringsTheCanvasBack(t *testing.T) {
	s := newUser(t)
	s.turnTo(&s.sweep.Page)
	s.EditItems()[1].Action() // Ctrl+A
	if s.Front() != &s.elect.Page || s.d.Window.Canvas().Focused() != s.stage.canvas {
		t.Errorf("the page is %s, and the focus is on a %T", s.Front().Name, s.d.Window.Canvas().Focused())
	}
}

func TestTheNodesSectionComesAndGoesWithIt(t *testing.T) {
	s := newUser(t)
	s.Editor.Select(0)
	with := s.node.content.Visible()
	s.Editor.Select()
	if !with || s.node.content.Visible() {
		t.Errorf("it is visible with a node: %v, and without: %v", with, s.node.content.Visible())
	}
}
