package homework

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/scenario"
)

// Verdict is what came of playing one attempt.
type Verdict struct {
	Solved  bool
	Stopped bool   // it passed a limit or crashed, so nobody knows whether it solves the task
	Locked  bool   // it changes what the task does not allow, so it was not played
	Detail  string // the result's sentence, or what is wrong
}

func stopped(why string) Verdict { return Verdict{Stopped: true, Detail: why} }

// Check plays an attempt at a step in a child process, within limits. Whatever the attempt
// does is told by the verdict. An error is the lesson's, the machine's or ctx's.
func Check(
	ctx context.Context, lesson *scenario.Scenario, step int, attempt scenario.Attempt, limits Limits,
) (_ Verdict, err error) {
	if limits.Time <= 0 || limits.Memory <= 0 || limits.Disk <= 0 {
		return Verdict{}, errors.New("the limits of time, memory and disk must be above 0")
	}
	dir, err := os.MkdirTemp("", "trustbench-marking-")
	if err != nil {
		return Verdict{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	c, err := startChild(ctx, dir)
	if err != nil {
		return Verdict{}, cmp.Or(ctx.Err(), fmt.Errorf("starting a process to mark in: %w", err))
	}
	defer c.end()

	ready, err := c.begin(job{Lesson: lesson, Step: step, Attempt: attempt, Limits: limits, Dir: dir})
	switch {
	case ctx.Err() != nil:
		return Verdict{}, ctx.Err()
	case err != nil:
		return Verdict{}, fmt.Errorf("%s: playing it up to step %d crashed: %s", lesson.Name, step, c.end())
	case ready.LessonError != "":
		return Verdict{}, errors.New(ready.LessonError)
	}

	timer := time.AfterFunc(limits.Time, c.kill)
	var last reply
	err = c.replies.Decode(&last)
	inTime := timer.Stop()
	switch {
	case ctx.Err() != nil:
		return Verdict{}, ctx.Err()
	case err == nil:
		return last.Verdict, nil
	case !inTime:
		return limits.tooSlow(), nil
	}
	return stopped("it crashed: " + c.end()), nil
}

// child is this program, started again to do one job.
type child struct {
	process *exec.Cmd
	kill    context.CancelFunc
	jobs    io.WriteCloser
	replies *gob.Decoder
	said    head // on its standard error
}

func startChild(ctx context.Context, dir string) (_ *child, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{}
	ctx, c.kill = context.WithCancel(ctx)
	defer func() {
		if err != nil {
			c.kill()
		}
	}()
	c.process = exec.CommandContext(ctx, program, childFlag)        //nolint:gosec // it is this program
	c.process.Env = append(os.Environ(), "TMPDIR="+dir, "TMP="+dir) // for Unix and for Windows
	c.process.Stderr = &c.said
	if c.jobs, err = c.process.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := c.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.replies = gob.NewDecoder(out)
	return c, c.process.Start()
}

// begin hands over the job, and waits until the child has played the story up to the task.
func (c *child) begin(j job) (ready reply, err error) {
	if err := gob.NewEncoder(c.jobs).Encode(j); err != nil {
		return reply{}, err
	}
	err = c.replies.Decode(&ready)
	return ready, err
}

// end kills the child if it still runs, waits for it, and returns its first complaint or how it ended.
func (c *child) end() string {
	c.kill()
	_ = c.process.Wait() // how it ended is in ProcessState; a second Wait only fails
	complaint, _, _ := strings.Cut(strings.TrimSpace(c.said.kept.String()), "\n")
	return cmp.Or(complaint, c.process.ProcessState.String())
}

// head keeps the start of what is written to it.
type head struct{ kept bytes.Buffer }

func (h *head) Write(p []byte) (int, error) {
	const most = 300
	h.kept.Write(p[:min(len(p), most-h.kept.Len())])
	return len(p), nil
}
