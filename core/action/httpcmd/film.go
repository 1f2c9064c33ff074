package httpcmd

import (
	"context"
	"maps"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/security/stage"
)

// Film implements [action.Filmed]. The original of a copy is in sight from the start.
func (d *Delivery) Film(context.Context, action.Setting) (film.Film, error) {
	story, earlier := d.Story()
	story.Scheme = demo.Scheme(d.Sent.Draft.Scheme).Label()
	return story.Film(earlier), nil
}

// Film implements [action.Filmed]. One drill is played, and several fill a scoreboard.
func (r *DrillReport) Film(_ context.Context, step action.Setting) (film.Film, error) {
	if r.Audit != nil { // which no scenario can run
		return view.Still(step.Action.Title(), r.View()), nil
	}
	if story := r.Drills[0].Story; len(r.Drills) == 1 && len(story.Events) > 0 {
		story.Scheme = r.Schemes[0].Label()
		return story.Film(0), nil
	}
	return r.scoreboard().Film(), nil
}

// Film implements [action.Filmed].
func (b *WindowBounds) Film(context.Context, action.Setting) (film.Film, error) {
	return stage.Sizing{Sizing: b.sizing(), MemoryInWords: ByteSize(b.Memory).String()}.Film(), nil
}

// Film implements [action.Filmed].
func (r *LoadReport) Film(context.Context, action.Setting) (film.Film, error) {
	statuses := make(map[int]int)
	maps.Copy(statuses, r.Statuses)
	if r.Errors > 0 {
		statuses[0] = r.Errors
	}
	return stage.Load{Clients: r.Connections, Server: r.server, Seconds: r.ElapsedS, Statuses: statuses}.Film(), nil
}
