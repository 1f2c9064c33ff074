package editor

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

// Undo implements [desk.Editor].
func (e *Editor) Undo() {
	e.travel(e.doc.undo, lang.L("Undone: %s."), lang.L("There is nothing to undo."))
}

// Redo implements [desk.Editor].
func (e *Editor) Redo() {
	e.travel(e.doc.redo, lang.L("Redone: %s."), lang.L("There is nothing to redo."))
}

func (e *Editor) travel(move func() (string, error), report, nothing string) {
	name, err := move()
	e.edited(err)
	if name == "" {
		e.desk.Status(nothing)
		return
	}
	if name == arrangeEdit { // the two drawings need not be anywhere near each other
		e.canvas.Fit()
	}
	e.desk.Status(fmt.Sprintf(report, lang.L(name)))
}

// arrange lays the whole network out afresh, as one edit.
func (e *Editor) arrange() {
	was := e.Graph()
	var arranged *topology.Graph
	e.desk.Work(lang.L("Arranging the network"), func(ctx context.Context, _ *action.Env) (err error) {
		arranged, err = layout.Arrange(ctx, was)
		return err
	}, func(err error) {
		if err == nil && e.Graph() == was {
			e.do(rearrange(was, arranged))
			e.canvas.Fit()
		}
	})
}
