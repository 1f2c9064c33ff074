package network

import (
	"context"
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	graphlayout "github.com/trustbench/trustbench/netsim/topology/layout"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (t *Tab) newCanvas() *widgets.Canvas {
	c := widgets.NewCanvas()
	c.OnTapped = func(at widgets.Spot) { t.edited(t.model.click(t.tool, at)) }
	c.OnDragStarted = t.startDrag
	c.OnHovered = func(node int) {
		if node != draw.None {
			t.desk.Status(summaryOf(t.model, int32(node)))
		}
	}
	c.OnTypedKey = func(e *fyne.KeyEvent) {
		switch e.Name {
		case fyne.KeyDelete, fyne.KeyBackspace:
			t.edited(t.model.deleteSelected())
		case fyne.KeyEscape:
			t.model.choose(draw.None, draw.None)
			t.use(moveTool)
		case fyne.KeySpace:
			t.toolbar.pause.Press()
		}
	}
	return c
}

// newCorner stacks the buttons that change the view in the canvas's upper right.
func newCorner(t *Tab, arrange *widgets.Button) fyne.CanvasObject {
	column := container.NewVBox(
		widgets.NewButton(t.desk.Status, "", theme.ZoomInIcon(), lang.L("Zoom in (+, or the wheel)"), func() { t.canvas.Zoom(math.Sqrt2) }),
		widgets.NewButton(t.desk.Status, "", theme.ZoomOutIcon(), lang.L("Zoom out (-, or the wheel)"), func() { t.canvas.Zoom(1 / math.Sqrt2) }),
		widgets.NewButton(t.desk.Status, "", theme.ZoomFitIcon(), lang.L("Fit the whole network (0)"), t.canvas.Fit),
		arrange,
	)
	return container.NewPadded(container.NewHBox(layout.NewSpacer(), column))
}

func (t *Tab) use(with tool) {
	t.tool = with
	t.refresh()
}

// edited shows the network after an edit.
func (t *Tab) edited(err error) {
	if err != nil {
		t.desk.Fail(err)
	}
	t.refresh()
}

func (t *Tab) startDrag(from widgets.Spot) widgets.Drag {
	if from.Node == draw.None || t.tool == deleteTool {
		return nil
	}
	t.model.choose(from.Node, draw.None)
	t.refresh()
	m, scene, with := t.model, t.model.scene, t.tool
	return func(to widgets.Spot, done bool) {
		switch {
		case t.model.scene != scene: // a key changed the network in mid-drag
		case done:
			t.edited(m.drop(with, from.Node, to))
		default:
			m.drag(with, from.Node, to)
			t.canvas.Refresh()
		}
	}
}

// reveal selects a node and brings it into sight.
func (t *Tab) reveal(node int32) {
	t.model.choose(int(node), draw.None)
	t.refresh()
	t.canvas.Reveal(int(node))
}

func (t *Tab) alter(name string, change func(*topology.Node)) {
	t.edited(t.model.alter(name, change))
}

// Undo implements [desk.Editor].
func (t *Tab) Undo() {
	t.travel(t.model.undo, lang.L("Undone: %s."), lang.L("There is nothing to undo."))
}

// Redo implements [desk.Editor].
func (t *Tab) Redo() {
	t.travel(t.model.redo, lang.L("Redone: %s."), lang.L("There is nothing to redo."))
}

func (t *Tab) travel(move func() (string, error), report, nothing string) {
	name, err := move()
	t.edited(err)
	if name == "" {
		t.desk.Status(nothing)
		return
	}
	if name == arrangeEdit { // the two drawings need not be anywhere near each other
		t.canvas.Fit()
	}
	t.desk.Status(fmt.Sprintf(report, lang.L(name)))
}

// arrange lays the whole network out afresh, as one edit.
func (t *Tab) arrange() {
	was := t.model.graph()
	var arranged *topology.Graph
	t.desk.Work(lang.L("Arranging the network"), func(ctx context.Context, _ *action.Env) (err error) {
		arranged, err = graphlayout.Arrange(ctx, was)
		return err
	}, func(err error) {
		if err == nil && t.model.graph() == was {
			t.edited(t.model.do(rearrange(was, arranged)))
			t.canvas.Fit()
		}
	})
}
