package queuecmd

import (
	"context"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// picture returns the machine as a run has left it.
func picture(state func() stage.State) []view.Stage {
	return []view.Stage{{
		Title: "The queue at the end of the run", Legend: stage.Legend,
		Scene: func(context.Context) (scene.Scene, error) {
			return stage.Still(state()).Whole().MapText(view.Printable), nil
		},
	}}
}
