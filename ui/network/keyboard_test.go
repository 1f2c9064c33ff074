package network

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/widgets"
)

// aimAt pans with the arrows until a place of the scene is under the sight, and presses Return.
func (s *sitting) aimAt(at draw.Point) {
	for range 1000 {
		key := fyne.KeyReturn
		switch off := at.Sub(s.canvas.View().Centre).Mul(s.canvas.View().Zoom); {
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
	s := sit(t)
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
	if got := strings.Join(s.model.plan.flags(), " "); got != "--cut=n1,n2@0 --kill=n2@0" {
		t.Errorf("the plan is %q, on %d nodes and %d links", got, s.Graph().Len(), s.Graph().Links())
	}
}

func TestSelectingFromAnotherViewBringsTheCanvasBack(t *testing.T) {
	s := sit(t)
	s.choose(sweeping)
	s.EditItems()[1].Action() // Ctrl+A
	if s.view != watching || s.d.Window.Canvas().Focused() != s.canvas {
		t.Errorf("the view is %d, and the focus is on a %T", s.view, s.d.Window.Canvas().Focused())
	}
}

func TestTheNodePageComesAndGoesWithItsNode(t *testing.T) {
	s := sit(t)
	s.Select(0)
	with := s.sidebar.SelectedIndex()
	if s.Select(); with != nodePage || s.sidebar.SelectedIndex() != electionPage {
		t.Errorf("the page is %d with a node, and %d without", with, s.sidebar.SelectedIndex())
	}
}
