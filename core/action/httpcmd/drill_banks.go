package httpcmd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/stage"
)

func (d *Drill) attackBanks(ctx context.Context, env *action.Env) (*DrillReport, error) {
	protocols, err := d.protocols(env)
	if err != nil {
		return nil, err
	}
	all := drill.Common()
	if d.Scheme == AllSchemes || protocols[0].Webhook != nil || slices.Contains(d.Only, drill.ChangedHeader) {
		all = drill.All()
	}
	drills, err := drill.Named(all, d.Only...)
	if err != nil {
		return nil, err
	}
	if d.Redis != "" && env.Sandboxed() {
		return nil, fmt.Errorf("cannot use Redis: %w", action.ErrNoSockets)
	}
	report := &DrillReport{offered: len(all), inRedis: d.Redis != "", inScenario: env.Sandboxed()}
	begin := drillProgress(env, len(drills)*len(protocols))
	for _, protocol := range protocols {
		outcomes, err := drill.Banks{Protocol: protocol, Redis: d.Redis, Dial: env.Sockets.Dial}.Run(ctx, drills, begin)
		if err != nil {
			return nil, err
		}
		report.Schemes = append(report.Schemes, protocol.Name.Short())
		report.Drills = append(report.Drills, outcomes...)
	}
	return report, nil
}

func (d *Drill) protocols(env *action.Env) (protocols []demo.Protocol, err error) {
	schemes := []demo.Scheme{d.Scheme}
	if d.Scheme == AllSchemes {
		schemes = demo.Compared()
	}
	for _, scheme := range schemes {
		protocol, err := scheme.Load(env.Files)
		if err != nil {
			return nil, err
		}
		protocols = append(protocols, protocol)
	}
	return protocols, nil
}

// Scoreboard lays out the outcomes of some drills under some schemes, and leaves out any other.
func Scoreboard(drills []drill.Drill, schemes []demo.Scheme, outcomes []drill.Outcome) *stage.Scoreboard {
	board := &stage.Scoreboard{Title: "Which scheme loses which drill", Scores: make(map[stage.Cell]stage.Score)}
	for _, d := range drills {
		board.Attacks = append(board.Attacks, d.Title)
	}
	for _, scheme := range schemes {
		board.Schemes = append(board.Schemes, scheme.Label())
	}
	results := map[drill.Verdict]stage.Outcome{drill.AcceptedAgain: stage.Ran, drill.Refused: stage.Refused}
	for _, o := range outcomes {
		row := slices.IndexFunc(drills, func(d drill.Drill) bool { return d.Name == o.Name })
		if column := slices.Index(schemes, o.Scheme); row >= 0 && column >= 0 {
			score := stage.Score{Outcome: results[o.Verdict], Words: bankResult(o), Why: o.Why}
			board.Scores[stage.Cell{Attack: row, Scheme: column}] = score
		}
	}
	return board
}

func (r *DrillReport) scoreboard() *stage.Scoreboard {
	var drills []drill.Drill
	for _, o := range r.under(r.Schemes[0]) {
		drills = append(drills, drill.Drill{Name: o.Name, Title: o.Title})
	}
	return Scoreboard(drills, r.Schemes, r.Drills)
}

// bankPictures has the scoreboard of several schemes. Of one scheme it has each drill that
// was lost or, if none was, the first.
func (r *DrillReport) bankPictures() (pictures []view.Stage) {
	add := func(title, legend string, draw func() scene.Scene) {
		pictures = append(pictures, view.Stage{Title: title, Legend: legend,
			Scene: func(context.Context) (scene.Scene, error) { return draw(), nil }})
	}
	if len(r.Schemes) > 1 {
		board := r.scoreboard()
		add(board.Title, stage.ScoreboardLegend, board.Whole)
		return pictures
	}
	shown := r.lost()
	if len(shown) == 0 && len(r.Drills[0].Story.Events) > 0 {
		shown = r.Drills[:1]
	}
	for _, o := range shown {
		add(o.Story.Title, stage.Legend, func() scene.Scene { return stage.NewDiagram(o.Story).Whole() })
	}
	return pictures
}

func (r *DrillReport) lost() []drill.Outcome {
	return slices.DeleteFunc(slices.Clone(r.Drills), func(o drill.Outcome) bool {
		return o.Verdict != drill.AcceptedAgain
	})
}

// reasons has a row for each reason for which a scheme lost, with the drills that it cost.
func (r *DrillReport) reasons() view.Table {
	type reason struct {
		scheme demo.Scheme
		why    string
	}
	var rows []reason
	drills := make(map[reason][]string)
	for _, o := range r.lost() {
		row := reason{o.Scheme, o.Why}
		if drills[row] == nil {
			rows = append(rows, row)
		}
		drills[row] = append(drills[row], o.Name)
	}
	columns := []view.Column{view.Words("Scheme"), view.Words("Why"), view.Words("Drills")}
	return view.NewTable("Why they were lost", columns, rows, func(row reason) []view.Cell {
		names := strings.Join(drills[row], ", ")
		if n := len(drills[row]); n > 4 {
			names = view.Count(n, "drill")
		}
		return []view.Cell{view.Text(string(row.scheme)), view.Text(row.why), view.Text(names)}
	})
}

// comparisonSentence counts drills, since eight sums of money would say less.
func (r *DrillReport) comparisonSentence() string {
	var held, lost []string
	for _, scheme := range r.Schemes {
		if _, drills := r.loss(scheme); drills == 0 {
			held = append(held, string(scheme))
		} else {
			lost = append(lost, string(scheme))
		}
	}
	drills := view.Count(len(r.Drills)/len(r.Schemes), "drill")
	switch {
	case len(lost) == 0:
		return fmt.Sprintf("In %s the bank lost nothing under any scheme.", drills)
	case len(lost) < len(held):
		return fmt.Sprintf("In %s the bank lost money under %s, and nothing under the other %d.",
			drills, english.WordSeries(lost, "and"), len(held))
	case len(held) == 0:
		return fmt.Sprintf("In %s the bank lost money under every scheme.", drills)
	}
	return fmt.Sprintf("In %s the bank lost nothing under %s, and money under the other %d.",
		drills, english.WordSeries(held, "and"), len(lost))
}
