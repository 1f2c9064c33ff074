package scenario

import (
	"context"
	"errors"
	"fmt"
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

// Next plays the next step. For a task it runs the solution if solve is set,
// and else the line that the student starts from. After an error, which is a
// [*StepError] and stands for exit code 2, the step has not been played.
func (p *Player) Next(ctx context.Context, solve bool) (Played, error) {
	step := p.Scenario.Steps[len(p.Played)]
	played := Played{Run: step.Run, OK: true}
	if step.Task && solve {
		played.Run = step.Solution
	}
	if err := p.play(ctx, step, &played); err != nil {
		return Played{}, &StepError{Scenario: p.Scenario.Name, Step: len(p.Played) + 1, Err: err}
	}
	p.Played = append(p.Played, played)
	return played, nil
}

// Skip passes over a step that could not be played.
func (p *Player) Skip() { p.Played = append(p.Played, Played{}) }

func (p *Player) play(ctx context.Context, step Step, played *Played) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	edits := p.Scratch.editsOf(step)
	if err := errors.Join(p.Scratch.write(step.Write, false), p.Scratch.write(step.Rot, true)); err != nil || played.Run == "" {
		return err
	}
	a, err := ParseLine(played.Run)
	if err != nil {
		return err
	}
	if err := refuseKeyAsData(p.Scratch.Env.Files, command.LineOf(a)); err != nil {
		return err
	}
	clock := p.Scratch.Env.Server.Clock()
	clock.Resume()
	defer clock.Pause()
	if played.Outcome = command.Run(ctx, p.Scratch.Env, a); played.Outcome.Err != nil {
		return played.Outcome.Err
	}
	played.OK, played.Detail = step.Judge(played.Outcome.Result)
	if p.Filming {
		if played.Film, err = p.Scratch.film(ctx, played.Outcome, edits); err != nil {
			return err
		}
	}
	return p.Scratch.quota.check()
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
