package scheduling

// Overall returns the counts and waits of all classes together.
func (q *Queue[T]) Overall() (Counts, Waits) {
	var sum Counts
	merged := newWaits()
	for class := range q.lines {
		c := q.Counts(class)
		sum.Arrived += c.Arrived
		sum.Served += c.Served
		sum.TimedOut += c.TimedOut
		sum.Rejected += c.Rejected
		sum.Cancelled += c.Cancelled
		sum.Left += c.Left
		_ = merged.sketch.MergeWith(q.lines[class].waits.sketch) // fails only if their accuracies differ
	}
	return sum, merged.summary()
}
