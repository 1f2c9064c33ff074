package desk

import (
	"context"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/core/action"
)

// Job is work going on in the background.
type Job struct {
	cancel context.CancelFunc
	ended  chan struct{}

	mu          sync.Mutex
	what        string
	done, total int64
	waits       int // for the workspace's lock, that have lasted a second
}

// Cancel asks the job to stop. Its callback still comes. A nil Job has nothing to stop.
func (j *Job) Cancel() {
	if j != nil {
		j.cancel()
	}
}

// Progress returns what the job is doing, and how far it is. total is 0 where unknown.
func (j *Job) Progress() (what string, done, total int64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.waits > 0 {
		return "Waiting for other work on the workspace", 0, 0
	}
	return j.what, j.done, j.total
}

func (j *Job) setProgress(what string, done, total int64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.what, j.done, j.total = what, done, total
}

func (j *Job) setWaiting(waiting bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if waiting {
		j.waits++
	} else {
		j.waits--
	}
}

// Work is [Run] for long work that is no command, such as a layout. work
// runs on a goroutine of its own and must touch no widget.
func (d *Desk) Work(what string, work func(context.Context, *action.Env) error, done func(error)) *Job {
	ctx, cancel := context.WithCancel(context.Background())
	job := &Job{cancel: cancel, ended: make(chan struct{}), what: what}
	env := *d.Env
	env.Progress, env.Waiting = job.setProgress, job.setWaiting
	declined := false
	env.Confirm = func(question string) bool {
		declined = !d.askFromJob(ctx, question)
		return !declined
	}
	env.Passphrase = func(isNew bool) (string, error) { return d.passphraseFromJob(ctx, isNew) }
	d.jobs = append(d.jobs, job)
	d.OnJobs()
	go func() {
		err := work(ctx, env.WithContext(ctx))
		if declined && err != nil { // the user's own no is not a failure
			err = context.Canceled
		}
		cancel()
		close(job.ended)
		d.Do(func() {
			if !slices.Contains(d.jobs, job) {
				return // the desk was closed meanwhile
			}
			d.jobs = slices.DeleteFunc(d.jobs, func(j *Job) bool { return j == job })
			d.OnJobs()
			d.report(err)
			done(err)
		})
	}()
	return job
}

// Jobs returns the work that is going on, oldest first.
func (d *Desk) Jobs() []*Job { return d.jobs }

// Close cancels all work and waits for it to end. No callback comes afterwards.
func (d *Desk) Close() {
	jobs := d.jobs
	d.jobs = nil
	for _, job := range jobs {
		job.Cancel()
	}
	for _, job := range jobs {
		<-job.ended
	}
}
