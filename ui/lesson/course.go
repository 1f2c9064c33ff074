package lesson

import (
	"context"
	"errors"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/film"
)

// A Course is a scenario as far as it has been played, and what the student has done in it.
type Course struct {
	*scenario.Scenario
	player *scenario.Player  // touched only by the job that plays a step
	first  *scenario.Scratch // a copy from before the first step
	played []*step
	next   *step // whose job has not ended well yet
	work   *homework.HandIn
}

// A step has been played. The user may try things in its copy of the scratch folder.
type step struct {
	scenario.Step
	scenario.Played
	scratch *scenario.Scratch
	task    *task // nil unless it is one
	seen    bool  // its result has been on the stage
}

// Begin lays out a scenario's files, and fetches what the student has done in it before. It touches no widget.
func Begin(ctx context.Context, user *action.Env, s *scenario.Scenario) (c *Course, err error) {
	c = &Course{Scenario: s}
	if c.player, err = scenario.Start(ctx, user, s); err != nil {
		return nil, err
	}
	if c.work, err = savedWork(ctx, user, s); err != nil {
		return nil, errors.Join(err, c.player.Close())
	}
	c.player.Filming = true
	if c.first, err = c.player.Scratch.Copy(ctx); err != nil {
		return nil, errors.Join(err, c.player.Close())
	}
	return c, nil
}

// Env returns where the lesson's tabs work until a step has been played.
func (c *Course) Env() *action.Env { return c.first.Env }

func (c *Course) close() error {
	errs := []error{c.first.Close(), c.player.Close()}
	for _, s := range append(c.played, c.next) {
		if s != nil && s.scratch != nil {
			errs = append(errs, s.scratch.Close())
		}
		if s != nil && s.task != nil {
			errs = append(errs, s.task.Close())
		}
	}
	return errors.Join(errs...)
}

// playNext plays one more step into c.next, in the background. After an error it goes on from where it was.
// earlier is the student's attempt from another day, if the step is a task.
func (c *Course) playNext(ctx context.Context, env *action.Env, earlier scenario.Attempt) (err error) {
	i := len(c.played)
	if c.next == nil {
		c.next = &step{Step: c.Steps[i]}
	}
	s := c.next
	c.player.Scratch.Env.Progress = env.Progress
	if s.Task && s.task == nil {
		before, err := c.player.Before(ctx)
		if err != nil {
			return err
		}
		s.task = newTask(before)
	}
	if len(c.player.Played) == i {
		if _, err = c.player.Next(ctx, false); err != nil {
			return err
		}
	}
	s.Played = c.player.Played[i]
	if s.Task && earlier.Run != "" {
		if played, err := s.task.Try(ctx, earlier); err == nil { // or else the student starts afresh
			s.task.own = &played
			s.task.adopt(&played)
		}
	}
	s.scratch, err = c.player.Scratch.Copy(ctx)
	return err
}

// keepNext takes the step that [Course.playNext] has played.
func (c *Course) keepNext() {
	s := c.next
	c.played, c.next = append(c.played, s), nil
	s.Chosen = c.work.Choices[len(c.played)]
	s.seen = s.Chosen != 0
}

// latest returns the last step up to one that ran a command, or nil.
func (c *Course) latest(upTo int) *step {
	for i := min(upTo, len(c.played)-1); i >= 0; i-- {
		if c.played[i].Outcome.Result != nil {
			return c.played[i]
		}
	}
	return nil
}

// shown returns what the step's stage plays: for a task, the last try.
func (s *step) shown() scenario.Played {
	if s.task != nil && s.task.last != nil {
		return *s.task.last
	}
	return s.Played
}

// isOpenTask reports whether the step is a task to work on, which it is once its question, if any, has been put.
func (s *step) isOpenTask() bool { return s.Task && (s.seen || !s.IsQuestion()) }

func (s *step) pauses() []film.Moment {
	if s.Task {
		return nil // an attempt has moments of its own
	}
	return s.PauseAt
}

// Seen returns the steps whose results have been shown, with the student's own attempt at each task.
func (c *Course) Seen() (seen []scenario.Played) {
	for _, s := range c.played {
		switch {
		case s.task != nil && s.task.own != nil:
			own := *s.task.own
			own.Chosen = s.Chosen
			seen = append(seen, own)
		case s.seen || s.Task:
			seen = append(seen, s.Played)
		default:
			return seen
		}
	}
	return seen
}
