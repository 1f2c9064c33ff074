package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/film"
)

// Player goes through a scenario one step at a time, in a scratch folder and
// workspace and with an embedded server that are all its own. The server's clock
// stands still between steps, so no request goes stale while a teacher talks.
type Player struct {
	Scenario *Scenario
	Scratch  *Scratch
	Played   []Played // one for each step so far
	Filming  bool     // each step that runs a command gets its film
}

// Played is what came of one step.
type Played struct {
	Run    string `json:"run"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"` // the result's sentence, or what was expected instead

	Outcome command.Outcome `json:"-"` // empty for a step that runs nothing
	Film    *film.Film      `json:"-"` // nil too unless the player is filming
	Chosen  int             `json:"-"` // the choice that a student made, from 1; 0 if none
	Links   [][2]string     `json:"-"` // those that an attempt added to its task's network, by the ids of their ends
}

// StepError is why a step could not be played.
type StepError struct {
	Scenario string
	Step     int // counted from 1
	Err      error
}

func (e *StepError) Error() string { return fmt.Sprintf("%s: step %d: %v", e.Scenario, e.Step, e.Err) }
func (e *StepError) Unwrap() error { return e.Err }

// Start lays out the scenario's files. Of the user's Env, the steps get only
// the clock and the progress report.
func Start(ctx context.Context, user *action.Env, scenario *Scenario) (*Player, error) {
	if _, err := scenario.Survey(ctx, user); err != nil {
		return nil, err
	}
	base := action.NewEnv(nil)
	base.Now, base.Progress = user.Now, user.Progress
	base.Server.Clock().Pause()
	scratch, err := newScratch(*base)
	if err != nil {
		return nil, err
	}
	p := &Player{Scenario: scenario, Scratch: scratch}
	if err := scratch.fill(ctx, user.Files, scenario); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", scenario.Name, err), p.Close())
	}
	return p, nil
}

// Close stops the server and deletes the scratch folder.
func (p *Player) Close() error { return p.Scratch.Close() }

// Done reports whether every step has been played.
func (p *Player) Done() bool { return len(p.Played) == len(p.Scenario.Steps) }

// Next plays the next step. For a task it runs the solution if solve is set and there
// is one, and else the line that the student starts from. After an error, which is a
// [*StepError] and stands for exit code 2, the step has not been played.
func (p *Player) Next(ctx context.Context, solve bool) (Played, error) {
	played, err := p.play(ctx, p.Scenario.Steps[len(p.Played)], solve)
	if err != nil {
		return Played{}, p.stepError(err)
	}
	p.Played = append(p.Played, played)
	return played, nil
}

func (p *Player) stepError(err error) error {
	return &StepError{Scenario: p.Scenario.Name, Step: len(p.Played) + 1, Err: err}
}

// Skip passes over a step that could not be played.
func (p *Player) Skip() { p.Played = append(p.Played, Played{}) }

// SkipTo brings the scratch to where it stands before a step, counted from 1, with no
// task solved. On the way it runs only the commands that leave something behind.
func (p *Player) SkipTo(ctx context.Context, number int) error {
	for len(p.Played) < number-1 {
		step := p.Scenario.Steps[len(p.Played)]
		if onlyComputes(step.Run) {
			step.Run = ""
		}
		if _, err := p.play(ctx, step, false); err != nil {
			return p.stepError(err)
		}
		p.Skip()
	}
	return nil
}

// onlyComputes reports whether a line changes no file, and belongs to a lab that has no ledger or server.
func onlyComputes(run string) bool {
	a, err := ParseLine(run)
	if err != nil {
		return false
	}
	line := command.LineOf(a)
	writes := slices.ContainsFunc(line.Fields, func(f command.Field) bool { return f.Path == command.PathOut })
	return !writes && (line.Lab() == "net" || line.Lab() == "queue")
}

func (p *Player) play(ctx context.Context, step Step, solve bool) (Played, error) {
	if err := ctx.Err(); err != nil {
		return Played{}, err
	}
	solving := solve && step.Solution != ""
	played := Played{Run: step.Run, OK: !step.Task}
	if solving {
		played.Run = step.Solution
	}
	edits, err := p.Scratch.edit(step)
	if err != nil || played.Run == "" {
		return played, err
	}
	a, err := ParseLine(played.Run)
	if err != nil {
		return played, err
	}
	setting := action.Setting{Action: a, Edits: edits}
	if solving {
		setting.Task = step.setting(p.Scratch)
		if err := step.checkSolution(ctx, p.Scratch, a); err != nil {
			return played, fmt.Errorf("allow forbids the solution: %w", err)
		}
	}
	if played.Outcome, played.Film, err = p.Scratch.run(ctx, setting, p.Filming); err != nil {
		return played, err
	}
	played.OK, played.Detail = step.Judge(played.Outcome.Result)
	if p.Scenario.Packed && !step.Task { // the expect that let it say no has been taken out
		played.OK = true
	}
	return played, nil
}

// edit applies a step's write and rot, and returns what they did.
func (s *Scratch) edit(step Step) ([]action.Edit, error) {
	edits := s.editsOf(step)
	return edits, errors.Join(s.write(step.Write, false), s.write(step.Rot, true))
}

// run runs a setting's action with the server's clock going.
func (s *Scratch) run(
	ctx context.Context, step action.Setting, filming bool,
) (o command.Outcome, made *film.Film, err error) {
	a := step.Action
	if err := refuseKeyAsData(s.Env.Files, command.LineOf(a)); err != nil {
		return o, nil, err
	}
	clock := s.Env.Server.Clock()
	clock.Resume()
	defer clock.Pause()
	env := *s.Env
	env.Filming = filming
	o = command.Run(ctx, &env, a)
	if o.Err != nil {
		return o, nil, o.Err
	}
	if filming {
		if made, err = s.film(ctx, o, step); err != nil {
			return o, nil, err
		}
	}
	return o, made, s.quota.check()
}

// Judge says whether a result passes the step, and why. A check that said no
// passes only where the step expects something of it.
func (s Step) Judge(result action.Result) (ok bool, detail string) {
	if broken := s.Expect.Check(result); len(broken) > 0 {
		return false, strings.Join(broken, "; ")
	}
	v := result.View()
	return !v.Failed || len(s.Expect) > 0, v.Sentence
}
