package editor

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// views turns between the two views of a network that has positions: the map, and a [Layout].
type views struct {
	editor *Editor
	pills  *widgets.Pills
	laying desk.Latest
}

func newViews(e *Editor) *views {
	v := &views{editor: e}
	v.pills = widgets.NewPills(func(i int) {
		if i == 0 {
			v.showMap()
		} else {
			v.showLayout()
		}
	})
	return v
}

// Views returns the choice between Map and Layout. It hides itself if no node has a position.
func (e *Editor) Views() fyne.CanvasObject { return e.views.pills }

// Layout returns the layout that is on show, or nil if the map is.
func (e *Editor) Layout() *Layout {
	if e.doc.onLayout {
		return e.doc.layout
	}
	return nil
}

func (v *views) show() {
	e, chosen := v.editor, 0
	if e.doc.onLayout {
		chosen = 1
	}
	v.pills.Set([]string{"Map", "Layout"}, chosen)
	widgets.SetVisible(v.pills, e.doc.onLayout || e.Graph().Placed() > 0)
}

func (v *views) showMap() {
	v.laying.Abandon()
	if v.editor.doc.onLayout {
		v.turn(false)
	}
}

func (v *views) showLayout() {
	switch doc := v.editor.doc; {
	case doc.onLayout:
	case doc.layout.suits(doc.graph):
		v.turn(true)
	default:
		v.layOut()
	}
}

// layOut makes a new layout in the background, and shows it.
func (v *views) layOut() {
	e := v.editor
	doc, g, wanted := e.doc, e.Graph(), v.laying.Begin()
	var arranged *Layout
	v.laying.Job = e.desk.Work("Laying the network out", func(ctx context.Context, _ *action.Env) (err error) {
		arranged, err = layOut(ctx, g)
		return err
	}, func(err error) {
		if err == nil && wanted() && e.doc == doc {
			doc.layout = arranged
			v.turn(true)
			e.desk.Status("The layout follows the links alone. Moving a node here leaves its position as it is.")
		}
	})
}

func (v *views) turn(toLayout bool) {
	e := v.editor
	e.doc.onLayout = toLayout
	if toLayout && e.tool.places() {
		e.tool = moveTool
	}
	e.changed()
	e.canvas.Fit()
}
