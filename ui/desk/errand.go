package desk

// Errand keeps only the latest of one kind of background work, which may take
// several jobs in a row.
type Errand struct {
	Job   *Job // the one in progress, which is cancelled with the errand
	count int
}

// Begin abandons the earlier errand. The function it returns reports whether
// the new one is still wanted.
func (e *Errand) Begin() (wanted func() bool) {
	e.Abandon()
	mine := e.count
	return func() bool { return e.count == mine }
}

// Abandon cancels the errand, if there is one.
func (e *Errand) Abandon() {
	e.Job.Cancel()
	e.Job = nil
	e.count++
}
