package homework

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
)

// childFlag is a child's only argument. A program that does not call [ChildMain] refuses it as an unknown flag.
const childFlag = "--mark-one-task"

// The parent writes a job to the child's standard input, and keeps that open. The child
// answers with two replies: one when the story has reached the task, and then the verdict.
type (
	job struct {
		Lesson  *scenario.Scenario
		Step    int
		Attempt scenario.Attempt
		Limits  Limits
		Dir     string // the child's temporary folder
	}
	reply struct {
		LessonError string // why the story did not reach the task
		Verdict     Verdict
	}
)

// ChildMain does the work of a child process and exits, if this is one, and otherwise returns at once.
// A program that calls [Check] or [Grade] calls it at the start of main, and a test in TestMain.
func ChildMain() {
	if len(os.Args) != 2 || os.Args[1] != childFlag {
		return
	}
	var j job
	if err := gob.NewDecoder(os.Stdin).Decode(&j); err != nil {
		os.Exit(2)
	}
	// The parent ends the child. If the parent dies first, the input ends, and nobody else is left to clean up.
	signal.Ignore(os.Interrupt, syscall.SIGHUP, syscall.SIGPIPE)
	go j.do(context.Background(), gob.NewEncoder(os.Stdout))
	_, _ = io.Copy(io.Discard, os.Stdin)
	for range 10 { // the job may be adding a file just now
		if os.RemoveAll(j.Dir) == nil {
			break
		}
	}
	os.Exit(2)
}

// do ignores a reply that cannot be sent, since then the parent is gone.
func (j job) do(ctx context.Context, replies *gob.Encoder) {
	task, err := j.reachTask(ctx)
	if err != nil {
		_ = replies.Encode(reply{LessonError: view.Explain(err, view.Terminal)})
		return
	}
	_ = replies.Encode(reply{})
	_ = replies.Encode(reply{Verdict: j.try(ctx, task)})
}

// reachTask closes nothing: the parent removes the temporary folder, as it must when it kills the child.
func (j job) reachTask(ctx context.Context) (*scenario.Task, error) {
	player, err := scenario.Start(ctx, action.NewEnv(nil), j.Lesson)
	if err != nil {
		return nil, err
	}
	if err := player.SkipTo(ctx, j.Step); err != nil {
		return nil, err
	}
	task, err := player.Before(ctx)
	if err != nil {
		return nil, err
	}
	return task, task.LimitGrowth(j.Limits.Disk)
}

// try returns as soon as a limit is passed, without waiting for the command to notice.
func (j job) try(ctx context.Context, task *scenario.Task) Verdict {
	verdicts := make(chan Verdict, 3)
	lesson := bytesIn(j.Dir) * 3 / 2 // the story's copy and the task's are there, and the attempt's will be
	go watchMemory(ctx, j.Limits.Memory, func() { verdicts <- j.Limits.tooHungry() })
	go watchDisk(ctx, j.Dir, lesson+j.Limits.Disk, func() { verdicts <- j.Limits.tooLarge() })
	go func() {
		switch played, err := task.Try(ctx, j.Attempt); {
		case errors.Is(err, scenario.ErrScratchFull):
			verdicts <- j.Limits.tooLarge()
		case err != nil:
			_, locked := errors.AsType[*scenario.LockedError](err)
			verdicts <- Verdict{Locked: locked, Detail: abridged(view.Explain(err, view.Terminal))}
		default:
			verdicts <- Verdict{Solved: played.OK, Detail: abridged(played.Detail)}
		}
	}()
	return <-verdicts
}

// abridged bounds a text that a stranger had a hand in.
func abridged(text string) string { return view.Cut(text, 1000) }
