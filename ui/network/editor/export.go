package editor

import (
	"context"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
)

func (e *Editor) export(extension string) {
	e.desk.ChooseTarget("Export the network", e.suggestedName(extension), e.exportTo)
}

// exportTo writes a copy of what is on show.
func (e *Editor) exportTo(target string) {
	e.unlessLosing(target, func(target string) {
		if g := e.Graph(); netcmd.IsPicture(target) && g.Placed() < g.Len() {
			e.drawTo(target)
		} else {
			e.convertTo(target)
		}
	})
}

func (e *Editor) convertTo(target string) {
	doc := e.doc
	e.withSnapshot(func(path string) {
		e.desk.RunLineAside([]string{"net", "convert", "--force", "--out=" + target, "--", path}, func(o command.Outcome) {
			if o.Err == nil {
				e.replaced(doc, target)
				view := o.Result.View()
				e.desk.Status(strings.Join(append([]string{view.Sentence}, view.Notes...), " "))
			}
		})
	})
}

// drawTo writes a picture with the made-up positions that are on show. No file
// holds those, so net convert would make up others.
func (e *Editor) drawTo(target string) {
	g := e.Graph()
	e.desk.Work("Drawing the network", func(ctx context.Context, env *action.Env) error {
		return writeFile(ctx, env, target, g)
	}, func(err error) {
		if err == nil {
			e.desk.Status(fmt.Sprintf("Saved %s.", target))
		}
	})
}
