package desk

// Latest keeps only the latest of one kind of background work, which may take
// several jobs in a row.
type Latest struct {
	Job   *Job // the one in progress, which is cancelled with the work
	count int
}

// Begin abandons the earlier work. The function it returns reports whether
// the new one is still wanted.
func (l *Latest) Begin() (wanted func() bool) {
	l.Abandon()
	mine := l.count
	return func() bool { return l.count == mine }
}

// Abandon cancels the work, if there is any.
func (l *Latest) Abandon() {
	l.Job.Cancel()
	l.Job = nil
	l.count++
}
