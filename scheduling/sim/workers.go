package sim

import (
	"iter"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A Job is a request on a worker.
type Job struct {
	scheduling.Start[Attempt]
	Place        int // counts from 0; no other running job has it
	Since, Until time.Duration
}

// workers are the jobs that are running.
type workers struct {
	jobs     []Job // by place
	free     []int // places
	finishes agenda[int]
}

// vacant returns the job that the next start is written into.
func (w *workers) vacant() *Job {
	if len(w.free) == 0 {
		w.free, w.jobs = append(w.free, len(w.jobs)), append(w.jobs, Job{Place: len(w.jobs)})
	}
	return &w.jobs[w.free[len(w.free)-1]]
}

// begin runs the job that [workers.vacant] returned.
func (w *workers) begin(job *Job, now time.Duration) {
	job.Since, job.Until = now, after(now, job.Value.Service)
	w.free = w.free[:len(w.free)-1]
	w.finishes.add(job.Until, job.Place)
}

// finish ends the job that is due first.
func (w *workers) finish() scheduling.Worker {
	place := w.finishes.takeEarliest()
	w.free = append(w.free, place)
	return w.jobs[place].Worker
}

// Running yields the requests that are being served, in no order.
func (s *Simulator) Running() iter.Seq[Job] {
	return func(yield func(Job) bool) {
		for _, due := range s.workers.finishes {
			if !yield(s.workers.jobs[due.what]) {
				return
			}
		}
	}
}
