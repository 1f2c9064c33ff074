package queuecmd

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/plan"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// Film implements [action.Filmed]. It ends with Table 1 beside the counts, if the two compare.
func (r *PaperResult) Film(ctx context.Context, _ action.Setting) (film.Film, error) {
	setup := r.Experiment.Setup()
	recording, err := stage.RecordExperiment(ctx, setup)
	if err != nil {
		return film.Film{}, err
	}
	notes := map[int]string{}
	for class, counts := range scheduling.Table1() {
		notes[class] = view.When(setup.IsPaper(), "Table 1: "+view.Figure(counts.Served))
	}
	return recording.Film(notes), nil
}

// Film implements [action.Filmed].
func (r *SimResult) Film(ctx context.Context, _ action.Setting) (film.Film, error) {
	givens, err := r.load.givens(ctx, r.Seed)
	if err != nil {
		return film.Film{}, err
	}
	recording, err := stage.Record(ctx, r.load.Load, r.Simulator.Settings(), r.Seed, givens)
	if err != nil {
		return film.Film{}, err
	}
	return recording.Film(nil), nil
}

// Film implements [action.Filmed]. It plays the first seed under each policy.
func (r *CompareResult) Film(ctx context.Context, _ action.Setting) (film.Film, error) {
	givens, err := r.load.givens(ctx, r.trial.Seed)
	if err != nil {
		return film.Film{}, err
	}
	var rows []stage.Row
	for _, policy := range scheduling.Policies() {
		row := stage.Row{Name: string(policy), Title: stage.Title(policy), Shares: map[string]float64{}}
		settings := r.trial.Settings
		settings.Policy = policy
		if row.Recording, err = stage.Record(ctx, r.load.Load, settings, r.trial.Seed, givens); err != nil {
			return film.Film{}, err
		}
		for class, figures := range r.Policies[policy].Classes {
			if share := figures.Share(); share != nil {
				row.Shares[class] = share.Mean
			}
		}
		rows = append(rows, row)
	}
	return stage.Rows(rows, "mean of "+view.Count(r.Runs, "seed")), nil
}

// Film implements [action.Filmed]. It plays the first seed with the counts of workers nearest to the answer.
// Those would give the answer away, so it opens on the machine with the fewest that are allowed.
func (r *PlanResult) Film(ctx context.Context, _ action.Setting) (film.Film, error) {
	tried := r.nearest()
	if len(tried) == 0 {
		return view.Still("Workers for a goal", r.View()), nil
	}
	givens, err := r.load.givens(ctx, r.trial.Seed)
	if err != nil {
		return film.Film{}, err
	}
	load, settings := r.load.Load, r.trial.Settings
	var rows []stage.Row
	for _, t := range tried {
		title := view.Count(t.Workers, "worker")
		verdict, colour := "misses the goal", scene.Red
		if t.Sure {
			verdict, colour = "meets the goal", scene.Green
		} else if t.Meets {
			verdict, colour = "a close call", scene.Orange
		}
		row := stage.Row{Name: title, Title: title, Verdict: []string{r.decisive(t), verdict}, Colour: colour}
		settings.Workers = t.Workers
		if row.Recording, err = stage.Record(ctx, load, settings, r.trial.Seed, givens); err != nil {
			return film.Film{}, err
		}
		rows = append(rows, row)
	}
	settings.Workers = r.Rows[0].Workers
	opening, err := stage.SetUp(load, settings, r.trial.Seed, givens)
	if err != nil {
		return film.Film{}, err
	}
	made := stage.Rows(rows, fmt.Sprintf("seed %d; goal %s", r.trial.Seed, r.Goal))
	playing := made.Frame
	made.Frame = func(at time.Duration, look film.Look) film.Frame {
		if at <= 0 {
			return opening.Frame(0, look)
		}
		return playing(at, look)
	}
	return made, nil
}

// decisive gives a row's figure for the first target that it misses, or else for the first of all.
func (r *PlanResult) decisive(row plan.Row) string {
	targets := r.Goal.Targets()
	missed := func(t plan.Target) bool { return row.Figures[t.Name] == nil || !t.MetBy(row.Figures[t.Name].Mean) }
	target := targets[max(slices.IndexFunc(targets, missed), 0)]
	switch figure := row.Figures[target.Name]; {
	case figure == nil:
		return "too few served"
	case target.IsShare():
		return target.Name + " " + finePercent(figure.Mean)
	default:
		return target.Name + " " + stage.ThreeDigits(figure.Mean) + " ms"
	}
}

// nearest returns up to three counts that were run to their end: the answer and those just below it.
func (r *PlanResult) nearest() []plan.Row {
	rows := slices.DeleteFunc(slices.Clone(r.Rows), func(row plan.Row) bool {
		return row.ServedShare == nil || r.Workers != nil && row.Workers > *r.Workers
	})
	return rows[max(len(rows)-3, 0):]
}

// givens returns what a film says of the load beforehand. A trace's rates are its means.
func (l Load) givens(ctx context.Context, seed uint64) (stage.Givens, error) {
	service := time.Duration(l.Summary.Service.Mean * float64(time.Millisecond))
	g := stage.Givens{Span: l.Span, Rates: l.rates, Service: service, Surge: l.surge}
	if g.Rates != nil {
		return g, nil
	}
	source, err := l.Source(seed)
	if err != nil {
		return g, err
	}
	g.Rates = make([]float64, len(l.Classes))
	for arrival, ok := source.Next(); ok && ctx.Err() == nil; arrival, ok = source.Next() {
		g.Rates[arrival.Class] += 1 / max(l.Span, time.Millisecond).Seconds()
	}
	return g, ctx.Err()
}
