package scenario

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
)

// Task is a task step as it stands before any command. Every attempt gets a copy of
// it, so attempts change neither each other nor the story.
type Task struct {
	Step Step

	lock    *lock // nil if anything may change
	scratch *Scratch
	edits   []action.Edit
	filming bool
	inputs  []string // the paths that the scenario's inputs were copied from
}

// Before returns the next step, which must be a task, and leaves it unplayed. The caller closes it.
func (p *Player) Before(ctx context.Context) (*Task, error) {
	if p.Done() || !p.Scenario.Steps[len(p.Played)].Task {
		return nil, p.stepError(errors.New("it is no task"))
	}
	t := &Task{Step: p.Scenario.Steps[len(p.Played)], filming: p.Filming, inputs: p.Scenario.InputPaths()}
	var err error
	if t.lock, err = t.Step.lock(); err != nil {
		return nil, p.stepError(err)
	}
	if t.scratch, err = p.Scratch.Copy(ctx); err != nil {
		return nil, p.stepError(err)
	}
	t.scratch.Env.Server.Clock().Pause()
	if t.edits, err = t.scratch.edit(t.Step); err != nil {
		return nil, errors.Join(p.stepError(err), t.Close())
	}
	return t, nil
}

// Close deletes the task's copy of the scratch.
func (t *Task) Close() error { return t.scratch.Close() }

// LimitGrowth sets how many bytes an attempt may add to its folder, its own files included.
// More gives [ErrScratchFull].
func (t *Task) LimitGrowth(bytes int64) error {
	if err := t.scratch.quota.measure(); err != nil {
		return err
	}
	t.scratch.quota.limit = t.scratch.quota.used + bytes
	return nil
}

// Try plays an attempt and judges it by the task's expect alone. The detail is worded for the
// student. An attempt that goes beyond the task's allow gives a [*LockedError] and is not run.
func (t *Task) Try(ctx context.Context, attempt Attempt) (_ Played, err error) {
	a, err := ParseLine(attempt.Run)
	if err != nil {
		return Played{}, err
	}
	if err := t.checkAllowed(a, attempt); err != nil {
		return Played{}, err
	}
	scratch, err := t.Scratch(ctx, attempt)
	if err != nil {
		return Played{}, err
	}
	defer func() {
		if unclosed := scratch.Close(); unclosed != nil {
			err = errors.Join(err, unclosed)
		}
	}()
	played := Played{Run: attempt.Run}
	if t.lock != nil {
		if played.Links, err = t.lock.addedLinks(ctx, t.scratch, scratch, a); err != nil {
			return Played{}, err
		}
	}
	setting := action.Setting{Action: a, Edits: t.edits, Task: t.Step.setting(t.scratch)}
	if played.Outcome, played.Film, err = scratch.run(ctx, setting, t.filming); err != nil {
		return Played{}, err
	}
	if broken := t.Step.Expect.Explain(played.Outcome.Result); len(broken) > 0 {
		played.Detail = strings.Join(broken, "; ") + "."
	} else {
		played.OK, played.Detail = true, played.Outcome.Result.View().Sentence
	}
	return played, nil
}

func (t *Task) checkAllowed(a action.Action, attempt Attempt) error {
	if t.lock == nil {
		return nil
	}
	if err := t.lock.checkLine(a); err != nil {
		return err
	}
	changed, err := t.changedBy(attempt)
	if err != nil {
		return err
	}
	for _, name := range changed.paths() {
		if err := t.lock.checkFile(t.scratch, a, name); err != nil {
			return err
		}
	}
	return nil
}

// changedBy returns the files of an attempt that the task does not have as they are, by their clean paths.
func (t *Task) changedBy(attempt Attempt) (Contents, error) {
	names := slices.Sorted(maps.Keys(attempt.Files))
	if err := allLocal(names); err != nil {
		return nil, err
	}
	changed := Contents{}
	for _, name := range names {
		if content := attempt.Files[name]; !t.scratch.holds(name, content) {
			changed[slashed(name)] = string(content)
		}
	}
	return changed, nil
}

// Scratch returns a copy of the task's scratch with an attempt's files in place and
// nothing run, for the student to work in. The caller closes it.
func (t *Task) Scratch(ctx context.Context, attempt Attempt) (*Scratch, error) {
	changed, err := t.changedBy(attempt)
	if err != nil {
		return nil, err
	}
	scratch, err := t.scratch.Copy(ctx)
	if err != nil {
		return nil, err
	}
	if err := scratch.write(changed, false); err != nil {
		return nil, errors.Join(fmt.Errorf("the attempt's files: %w", err), scratch.Close())
	}
	return scratch, nil
}

// IsAttempt tells a try at the task from a look around, such as an audit after mending a file. With allow, a try
// is a run of the task's command. Without, it is any command whose result has something that expect is about.
func (t *Task) IsAttempt(o command.Outcome) bool {
	if t.lock != nil {
		return reflect.TypeOf(o.Action) == reflect.TypeOf(t.lock.start)
	}
	return o.Result != nil && t.Step.Expect.concern(o.Result)
}
